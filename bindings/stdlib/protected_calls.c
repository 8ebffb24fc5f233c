#include "bindings/stdlib/protected_calls.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/guard.h"

static int call_protected(lua_State *L) {
    seg_watchdog_poll(&seg_get_runtime(L)->vm->watchdog);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int handle_error(lua_State *L) {
    if (seg_is_aborting(seg_get_runtime(L)->vm)) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int call_with_handler(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_error, 1);
    lua_replace(L, 2);
    return call_protected(L);
}

static lua_State *check_coroutine(lua_State *L) {
    luaL_argexpected(L, lua_isthread(L, 1), 1, "coroutine");
    return lua_tothread(L, 1);
}

/* Replaces the arguments with the results and returns the result count. On failure, leaves the
 * error on top of the stack and returns -1. */
static int resume_thread(lua_State *L, lua_State *thread, int argument_count) {
    if (!lua_checkstack(thread, argument_count)) {
        lua_pushliteral(L, "too many arguments to resume");
        return -1;
    }
    lua_xmove(L, thread, argument_count);
    int result_count;
    if (seg_resume_coroutine(thread, L, argument_count, &result_count) > LUA_YIELD) {
        lua_xmove(thread, L, 1);
        return -1;
    }
    if (!lua_checkstack(L, result_count + 1)) {
        lua_pop(thread, result_count);
        lua_pushliteral(L, "too many results to resume");
        return -1;
    }
    lua_xmove(thread, L, result_count);
    return result_count;
}

static int resume_coroutine(lua_State *L) {
    int result_count = resume_thread(L, check_coroutine(L), lua_gettop(L) - 1);
    lua_pushboolean(L, result_count >= 0);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int resume_wrapped_coroutine(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    bool was_alive = lua_status(thread) <= LUA_YIELD;
    int result_count = resume_thread(L, thread, lua_gettop(L));
    if (result_count >= 0) return result_count;
    if (was_alive && lua_status(thread) > LUA_YIELD && !seg_is_aborting(seg_get_runtime(L)->vm) &&
        seg_close_coroutine(thread, L) != LUA_OK)
        lua_xmove(thread, L, 1);
    if (lua_type(L, -1) == LUA_TSTRING) {
        luaL_where(L, 1);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

static int wrap_coroutine(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, resume_wrapped_coroutine, 1);
    return 1;
}

static int close_coroutine(lua_State *L) {
    lua_State *thread = check_coroutine(L);
    if (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &(lua_Debug){}))
        return luaL_error(L, "cannot close a %s coroutine", thread == L ? "running" : "normal");
    bool is_closed = seg_close_coroutine(thread, L) == LUA_OK;
    lua_pushboolean(L, is_closed);
    if (!is_closed) lua_xmove(thread, L, 1);
    return is_closed ? 1 : 2;
}

void seg_open_protected_calls(lua_State *L) {
    static const luaL_Reg COROUTINE_FUNCTIONS[] = {{"resume", resume_coroutine},
                                                   {"wrap", wrap_coroutine},
                                                   {"close", close_coroutine},
                                                   {nullptr, nullptr}};
    seg_wrap_function(L, LUA_GNAME, "pcall", call_protected);
    seg_wrap_function(L, LUA_GNAME, "xpcall", call_with_handler);
    lua_pushglobaltable(L);
    seg_add_functions(L, "coroutine", COROUTINE_FUNCTIONS);
    lua_pop(L, 1);
}
