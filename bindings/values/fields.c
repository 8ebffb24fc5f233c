#include "bindings/values/fields.h"

#include "bindings/values/keys.h"
#include "bindings/vm/errors.h"

bool seg_push_field(lua_State *L, int table_index, const char *key) {
    if (lua_getfield(L, table_index, key) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

bool seg_get_boolean_field(lua_State *L, int table_index, const char *key) {
    lua_getfield(L, table_index, key);
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

double seg_get_number_field(lua_State *L, int table_index, const char *key, double default_value) {
    lua_getfield(L, table_index, key);
    double value = luaL_optnumber(L, -1, default_value);
    lua_pop(L, 1);
    return value;
}

int seg_get_option_field(lua_State *L, int table_index, const char *key, int default_index,
                         const char *const *options) {
    lua_getfield(L, table_index, key);
    int option = seg_check_option(L, -1, default_index, options);
    lua_pop(L, 1);
    return option;
}

void seg_read_names_field(lua_State *L, int table_index, const char *key, seg_string_list *names) {
    seg_env *env = &seg_get_runtime(L)->env;
    int type = lua_getfield(L, table_index, key), field_index = lua_gettop(L);
    if (type == LUA_TSTRING)
        seg_raise_unless(L, seg_string_list_append(env, names, seg_check_name(L, field_index)));
    for (int i = 1; type == LUA_TTABLE && lua_rawgeti(L, field_index, i) != LUA_TNIL;
         i++, lua_pop(L, 1))
        seg_raise_unless(L, seg_string_list_append(env, names, seg_check_name(L, -1)));
    lua_settop(L, field_index - 1);
}

void seg_read_size_field(lua_State *L, int table_index, const char *key, int *width, int *height) {
    if (!seg_push_field(L, table_index, key)) return;
    lua_rawgeti(L, -1, 1);
    lua_rawgeti(L, -2, 2);
    *width = seg_check_integer_in_range(L, -2, "width", 1, SEG_MAX_FRAMEBUFFER_DIMENSION);
    *height = seg_check_integer_in_range(L, -1, "height", 1, SEG_MAX_FRAMEBUFFER_DIMENSION);
    lua_pop(L, 3);
}

void seg_for_each_entry(lua_State *L, int table_index, const char *key, seg_entry_reader read_entry,
                        void *user) {
    if (!seg_push_field(L, table_index, key)) return;
    int entries_index = lua_gettop(L), names_index = entries_index + 1;
    /* Keys are sorted, so that lists and hints are identical in every run. */
    lua_Integer count = seg_push_keys(L, entries_index, 0);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, names_index)) {
        lua_rawgeti(L, names_index, i);
        const char *name = seg_check_name(L, -1);
        lua_getfield(L, entries_index, name);
        read_entry(L, name, lua_gettop(L), user);
    }
    lua_settop(L, entries_index - 1);
}
