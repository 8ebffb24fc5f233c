#include "bindings/game/inspect.h"

#include "bindings/game/reload.h"

#include "bindings/screens/screen.h"
#include "bindings/stdlib/finalizers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"

static int get_object_id(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)seg_get_object_id(L, 1));
    return 1;
}

static int copy_table(lua_State *L) {
    lua_Integer max_count = luaL_optinteger(L, 2, LUA_MAXINTEGER), count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
        if (++count > max_count) return 0;
    lua_Integer item_count =
        (lua_Integer)lua_rawlen(L, 1) < count ? (lua_Integer)lua_rawlen(L, 1) : count;
    lua_createtable(L, (int)item_count, (int)(count - item_count));
    seg_copy_fields(L, 1);
    lua_pushinteger(L, count);
    return 2;
}

static int replace_values(lua_State *L) {
    lua_Integer remaining_count = lua_tointeger(L, 3);
    bool has_replaced = false;
    for (lua_pushnil(L); remaining_count-- > 0 && lua_next(L, 1);) {
        if (lua_type(L, -1) >= LUA_TTABLE && lua_rawget(L, 2) != LUA_TNIL) {
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -2);
            lua_rawset(L, 1);
            has_replaced = true;
        }
        lua_pop(L, 1);
    }
    lua_pushboolean(L, has_replaced);
    return 1;
}

static int get_metatable(lua_State *L) {
    if (!lua_getmetatable(L, 1)) lua_pushnil(L);
    return 1;
}

static int set_metatable(lua_State *L) {
    lua_settop(L, 2);
    seg_set_metatable(L, 1);
    return 0;
}

static int get_source_file(lua_State *L) {
    if (lua_iscfunction(L, 1)) return 0;
    lua_Debug info;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &info);
    lua_pushstring(L, info.source[0] == '@' ? info.source + 1 : "");
    return 1;
}

static int get_upvalue(lua_State *L) {
    int index = (int)lua_tointeger(L, 2);
    const char *name = lua_getupvalue(L, 1, index);
    if (!name) return 0;
    lua_pushstring(L, name);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, lua_upvalueid(L, 1, index));
    return 3;
}

static int set_upvalue(lua_State *L) {
    lua_settop(L, 3);
    lua_setupvalue(L, 1, (int)lua_tointeger(L, 2));
    return 0;
}

static int join_upvalue(lua_State *L) {
    lua_upvaluejoin(L, 1, (int)lua_tointeger(L, 2), 3, (int)lua_tointeger(L, 4));
    return 0;
}

typedef struct clock_snapshot {
    seg_random_state random;
    uint64_t tick;
} clock_snapshot;

static int swap_clock_snapshot(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    clock_snapshot snapshot = {*runtime->vm->stdlib.random_state, runtime->flow.tick};
    const char *new_snapshot = lua_tostring(L, 1);
    lua_pushlstring(L, (const char *)&snapshot, sizeof snapshot);
    if (!new_snapshot) return 1;
    memcpy(&snapshot, new_snapshot, sizeof snapshot);
    *runtime->vm->stdlib.random_state = snapshot.random;
    runtime->flow.tick = snapshot.tick;
    return 1;
}

static int compile_file(lua_State *L) {
    /* Prepended to the file's first line, so that line numbers do not change. */
    static const char PROLOGUE[] = "local segue_name_, segue_locals_ <close> = ...; ";
    const char *path = lua_tostring(L, 1);
    bool should_reject_empty = lua_toboolean(L, 2);
    seg_push_file(L, path);
    size_t size = lua_rawlen(L, -1);
    const char *source = seg_skip_byte_order_mark(lua_tostring(L, -1), &size);
    if (should_reject_empty && strspn(source, " \t\r\n") == size) {
        lua_pushfstring(L, "%s:1: the file is empty (possibly an incomplete write)", path);
        return lua_error(L);
    }
    lua_pushstring(L, PROLOGUE);
    lua_pushlstring(L, source, size);
    lua_concat(L, 2);
    const char *prefixed_source = lua_tostring(L, -1),
               *chunk_name = lua_pushfstring(L, "@%s", path);
    /* On failure, compile the unmodified source: it gives the correct error message, or it loads if
     * the prologue exceeded the limit on local variables. */
    if (luaL_loadbufferx(L, prefixed_source, sizeof PROLOGUE - 1 + size, chunk_name, "t") != LUA_OK)
        seg_push_chunk(L, path, source, size);
    return 1;
}

static int list_locals(lua_State *L) {
    constexpr int PROLOGUE_LOCAL_COUNT = 2;
    lua_Debug frame;
    bool has_error = !lua_isnoneornil(L, 2);
    if (has_error || !lua_getstack(L, 1, &frame)) return 0;
    lua_Integer count = 0;
    for (int i = PROLOGUE_LOCAL_COUNT + 1;; i++, lua_settop(L, 1)) {
        const char *name = lua_getlocal(L, &frame, i);
        if (!name || name[0] == '(') return 0;
        if (!lua_istable(L, -1) && !lua_isfunction(L, -1)) continue;
        lua_pushstring(L, name);
        lua_rawseti(L, 1, ++count);
        lua_rawseti(L, 1, ++count);
    }
}

static int get_roots(lua_State *L) {
    const seg_flow *flow = &seg_get_runtime(L)->flow;
    seg_push_slot(L, SEG_SLOT_MODULES);
    lua_newtable(L);
    for (size_t i = 0; i < flow->screens.count; i++) {
        seg_push_screen_self(L, flow->screens.items[i]);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    return 2;
}

void seg_open_inspect(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"getObjectId", get_object_id},  {"copy", copy_table},
        {"replace", replace_values},     {"getMetatable", get_metatable},
        {"setMetatable", set_metatable}, {"getSourceFile", get_source_file},
        {"getUpvalue", get_upvalue},     {"setUpvalue", set_upvalue},
        {"joinUpvalue", join_upvalue},   {"swapClockSnapshot", swap_clock_snapshot},
        {"compile", compile_file},       {"listLocals", list_locals},
        {"getRoots", get_roots},         {nullptr, nullptr}};
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    luaL_newlib(L, FUNCTIONS);
    lua_getglobal(L, "next");
    lua_setfield(L, -2, "next");
    lua_setfield(L, -2, "inspect");
    lua_pop(L, 1);
}
