#include "bindings/stdlib/finalizers.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"

static const seg_userdata_type SENTINEL_TYPE = {"Sentinel", sizeof(seg_userdata_type *)};

/* Registry keys. SENTINELS_KEY maps each table to its sentinel, and QUEUE_KEY lists the unreachable
 * tables. */
static const char SENTINELS_KEY, QUEUE_KEY;

static int queue_table(lua_State *L) {
    constexpr int TABLE_INDEX = 2;
    lua_getiuservalue(L, 1, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &SENTINELS_KEY);
    lua_pushvalue(L, TABLE_INDEX);
    lua_pushnil(L);
    lua_rawset(L, -3);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &QUEUE_KEY);
    lua_pushvalue(L, TABLE_INDEX);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    seg_get_runtime(L)->vm->stdlib.has_finalizers = true;
    return 0;
}

static void add_sentinel(lua_State *L, int table_index) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &SENTINELS_KEY);
    lua_pushvalue(L, table_index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pushvalue(L, table_index);
        seg_new_object(L, &SENTINEL_TYPE, 1);
        lua_pushvalue(L, table_index);
        lua_setiuservalue(L, -2, 1);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
}

/* The string "__gc" is at `gc_key_index`. That field is removed while the metatable is set, so that
 * Lua does not mark the table for finalization. */
static void set_metatable_with_sentinel(lua_State *L, int table_index, int gc_key_index) {
    int metatable_index = lua_gettop(L);
    lua_pushvalue(L, gc_key_index);
    if (lua_isnil(L, metatable_index) || lua_rawget(L, metatable_index) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_setmetatable(L, table_index);
        return;
    }
    lua_pushvalue(L, gc_key_index);
    lua_insert(L, -2);
    lua_pushvalue(L, gc_key_index);
    lua_pushnil(L);
    lua_rawset(L, metatable_index);
    lua_pushvalue(L, metatable_index);
    lua_setmetatable(L, table_index);
    lua_rawset(L, metatable_index);
    lua_pop(L, 1);
    add_sentinel(L, table_index);
}

void seg_set_metatable(lua_State *L, int table_index) {
    table_index = lua_absindex(L, table_index);
    lua_pushliteral(L, "__gc");
    lua_insert(L, -2);
    set_metatable_with_sentinel(L, table_index, lua_gettop(L) - 1);
    lua_pop(L, 1);
}

static int set_metatable(lua_State *L) {
    int type = lua_type(L, 2);
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, type == LUA_TNIL || type == LUA_TTABLE, 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return luaL_error(L, "cannot change a protected metatable");
    lua_settop(L, 2);
    set_metatable_with_sentinel(L, 1, lua_upvalueindex(1));
    return 1;
}

static int run_queued_finalizers(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &QUEUE_KEY);
    int queue_index = lua_gettop(L);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &QUEUE_KEY);
    runtime->vm->stdlib.has_finalizers = false;
    for (lua_Integer i = 1; lua_rawgeti(L, queue_index, i) != LUA_TNIL;
         i++, lua_settop(L, queue_index)) {
        if (luaL_getmetafield(L, -1, "__gc") == LUA_TNIL) continue;
        lua_insert(L, -2);
        if (lua_pcall(L, 1, 0, 0) == LUA_OK) continue;
        if (seg_is_aborting(runtime->vm)) return lua_error(L);
        if (lua_type(L, -1) == LUA_TSTRING)
            seg_log(&runtime->env, SEGUE_LOG_WARNING, "%s (in a __gc metamethod)",
                    lua_tostring(L, -1));
        else
            seg_log(&runtime->env, SEGUE_LOG_WARNING,
                    "error value is not a string, got %s (in a __gc metamethod)",
                    luaL_typename(L, -1));
    }
    return 0;
}

void seg_run_finalizers(lua_State *L) {
    if (!seg_get_runtime(L)->vm->stdlib.has_finalizers) return;
    lua_pushcfunction(L, run_queued_finalizers);
    lua_call(L, 0, 0);
}

void seg_run_finalizers_between_ticks(segue_runtime *runtime) {
    if (runtime->vm->stdlib.has_finalizers &&
        !seg_call_protected(runtime, run_queued_finalizers, nullptr))
        seg_error_state_halt(&runtime->error_state);
}

void seg_open_finalizers(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {{"__gc", queue_table}, {nullptr, nullptr}};
    seg_define_type(L, &SENTINEL_TYPE, nullptr, METAMETHODS);
    lua_newtable(L);
    seg_set_weak_mode(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &SENTINELS_KEY);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &QUEUE_KEY);
    lua_pushliteral(L, "__gc");
    lua_pushcclosure(L, set_metatable, 1);
    lua_setglobal(L, "setmetatable");
}
