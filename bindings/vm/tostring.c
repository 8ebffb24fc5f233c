#include "bindings/vm/tostring.h"

#include "bindings/vm/arguments.h"

#include <stdio.h>

/* Ids assigned while drawing start here, so that drawing cannot shift the ids of the game logic. */
constexpr lua_Integer DRAW_ID_BASE = 0x40000000;

static bool is_object(lua_State *L, int index) { return lua_type(L, index) >= LUA_TTABLE; }

static bool push_existing_id(lua_State *L, seg_registry_slot slot, int index) {
    seg_push_slot(L, slot);
    lua_pushvalue(L, index);
    return lua_rawget(L, -2) != LUA_TNIL;
}

static lua_Integer get_or_assign_id(lua_State *L, int index) {
    segue_runtime *runtime = seg_get_runtime(L);
    bool is_drawing = runtime->is_composing;
    int top = lua_gettop(L);
    bool has_id = push_existing_id(L, SEG_SLOT_TOSTRING_IDS, index) ||
                  (is_drawing && push_existing_id(L, SEG_SLOT_DRAW_TOSTRING_IDS, index));
    lua_Integer id =
        has_id ? lua_tointeger(L, -1)
               : ++runtime->vm->tostring.id_counts[is_drawing] + is_drawing * DRAW_ID_BASE;
    if (!has_id) {
        lua_copy(L, index, -1);
        lua_pushinteger(L, id);
        lua_rawset(L, -3);
    }
    lua_settop(L, top);
    return id;
}

const char *seg_push_tostring(lua_State *L, int index) {
    if (!is_object(L, index)) return luaL_tolstring(L, index, nullptr);
    int top = lua_gettop(L);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, nullptr);
    }
    char id_text[32];
    snprintf(id_text, sizeof id_text, "0x%08llx", (unsigned long long)get_or_assign_id(L, index));
    bool has_type_name = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    lua_pushfstring(L, "%s: %s", has_type_name ? lua_tostring(L, -1) : luaL_typename(L, index),
                    id_text);
    lua_rotate(L, top + 1, 1);
    lua_settop(L, top + 1);
    return lua_tostring(L, -1);
}

static int convert_to_string(lua_State *L) {
    luaL_checkany(L, 1);
    seg_push_tostring(L, 1);
    return 1;
}

static void push_as_address(lua_State *L, lua_Integer id) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the pointer is only printed */
    lua_pushlightuserdata(L, (void *)(uintptr_t)id);
}

static void replace_object_arguments(lua_State *L) {
    const char *cursor = luaL_checkstring(L, 1);
    for (int index = 2; index <= lua_gettop(L) && (cursor = strchr(cursor, '%'));
         cursor += *cursor != '\0') {
        cursor += 1 + strspn(cursor + 1, "-+ #0123456789.");
        if (*cursor == '%') continue;
        if (is_object(L, index) && (*cursor == 's' || *cursor == 'p')) {
            if (*cursor == 's')
                seg_push_tostring(L, index);
            else
                push_as_address(L, get_or_assign_id(L, index));
            lua_replace(L, index);
        }
        index++;
    }
}

static int format_string(lua_State *L) {
    for (int index = lua_gettop(L); index > 1; index--) {
        if (!is_object(L, index)) continue;
        replace_object_arguments(L);
        break;
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void seg_open_tostring(lua_State *L) {
    seg_set_slot_weak_mode(L, SEG_SLOT_TOSTRING_IDS, "k");
    seg_set_slot_weak_mode(L, SEG_SLOT_DRAW_TOSTRING_IDS, "k");
    lua_register(L, "tostring", convert_to_string);
    seg_wrap_function(L, "string", "format", format_string);
}
