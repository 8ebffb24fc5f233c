#include "bindings/vm/registry.h"

#include "bindings/vm/arguments.h"

/* The stack slots that luaL_unref needs. */
constexpr int UNREF_SLOTS = 4;

seg_script_ref seg_ref_value(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return 0;
    lua_pushvalue(L, index);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

void seg_push_value(lua_State *L, seg_script_ref value) {
    if (value)
        lua_rawgeti(L, LUA_REGISTRYINDEX, value);
    else
        lua_pushnil(L);
}

void seg_unref_value(void *runtime, seg_script_ref value) {
    lua_State *L = ((segue_runtime *)runtime)->vm->L;
    if (lua_checkstack(L, UNREF_SLOTS)) luaL_unref(L, LUA_REGISTRYINDEX, value);
}

void seg_push_registry_table(lua_State *L, const void *key, const char *mode) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    if (mode) seg_set_weak_mode(L, mode);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}
