/* Starts the game for a tool, as for a test, and passes serializable values to and from its Lua
 * state. */
#include "bindings/devtools/tool_context.h"

#include "bindings/api/create.h"
#include "bindings/devtools/session.h"
#include "bindings/values/host_value.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"

#include <stdio.h>

constexpr int MAX_WARNINGS = 100;

typedef struct remote_call {
    const char *function_name;
    const segue_value *argument, *result;
    seg_script_ref result_ref; /* keeps the memory of `result` alive */
} remote_call;

void seg_stop_remote_game(seg_tool_context *context) {
    (void)segue_destroy(context->game_runtime); /* fails only if not idle */
    context->game_runtime = nullptr;
}

static void on_game_log(void *user, segue_log_level level, const char *message) {
    seg_tool_context *context = user;
    if (level == SEGUE_LOG_ERROR)
        snprintf(context->last_error, sizeof context->last_error, "%s", message);
    /* A log callback cannot fail, so a warning is dropped if memory runs out. */
    if (level == SEGUE_LOG_WARNING && context->warnings.count < MAX_WARNINGS)
        (void)seg_string_list_append(&context->runtime->env, &context->warnings, message);
}

static int open_modules(lua_State *L) {
    seg_open_driver(L);
    seg_open_probe(L);
    return 0;
}

static int start_game(lua_State *L) {
    seg_tool_context *context = seg_get_tool_context(L);
    segue_config config = context->setup->config;
    config.seed = (uint64_t)luaL_checkinteger(L, 1);
    config.saves = nullptr;
    config.log = on_game_log;
    config.log_user = context;
    seg_stop_remote_game(context);
    if (seg_create_empty_runtime(&config, &context->game_runtime) != SEGUE_OK)
        return luaL_error(L, "cannot create a runtime for '%s': %s", context->runtime->config.game,
                          context->last_error);
    context->game_runtime->vm->test_session = &context->session;
    context->game_runtime->error_state.is_collecting = true;
    if (seg_start_game(context->game_runtime, &config) == SEGUE_OK &&
        seg_call_protected(context->game_runtime, open_modules, nullptr))
        return 0;
    lua_pushstring(L, context->game_runtime->env.error);
    seg_stop_remote_game(context);
    return 1;
}

static int serve_call(lua_State *L) {
    remote_call *call = lua_touserdata(L, 1);
    seg_disable_timeout(L);
    seg_push_host_value(L, call->argument);
    seg_call_built_in(L, "tools.remote_driver", call->function_name, 1, 1);
    call->result = seg_convert_to_host_value(L, -1, true);
    call->result_ref = seg_ref_value(L, -1);
    return 0;
}

static int call_remote(lua_State *L) {
    segue_runtime *game_runtime = seg_get_tool_context(L)->game_runtime;
    luaL_argcheck(L, game_runtime, 1, "no game is running; call startGame first");
    lua_settop(L, 2);
    remote_call call = {.function_name = seg_check_name(L, 1)};
    call.argument = seg_convert_to_host_value(L, 2, false);
    if (!seg_call_protected(game_runtime, serve_call, &call))
        return luaL_error(L, "%s", game_runtime->env.error);
    seg_push_host_value(L, call.result);
    seg_unref_value(game_runtime, call.result_ref);
    return 1;
}

static int drain_warnings(lua_State *L) {
    return seg_drain_names(L, &seg_get_tool_context(L)->warnings);
}

const luaL_Reg SEG_REMOTE_GAME_FUNCTIONS[] = {{"startGame", start_game},
                                              {"callRemote", call_remote},
                                              {"drainWarnings", drain_warnings},
                                              {nullptr, nullptr}};
