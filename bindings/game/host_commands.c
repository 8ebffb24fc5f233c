#include "bindings/game/host_commands.h"

#include "bindings/values/host_value.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/protect.h"

static int dispatch_command(lua_State *L) {
    const seg_host_command *command = lua_touserdata(L, 1);
    lua_createtable(L, 0, 4);
    lua_pushstring(L, command->operation);
    lua_setfield(L, -2, "op");
    lua_pushstring(L, command->name);
    lua_setfield(L, -2, "name");
    seg_push_host_value(L, command->value);
    lua_setfield(L, -2, "value");
    seg_push_host_value(L, command->transition);
    lua_setfield(L, -2, "transition");
    if (command->screen) {
        lua_pushinteger(L, (lua_Integer)command->screen);
        lua_setfield(L, -2, "screen");
    }
    seg_call_built_in(L, "core.host", "runCommand", 1, 0);
    return 0;
}

segue_status seg_run_host_command(segue_runtime *runtime, const char *function_name,
                                  seg_host_command command) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (runtime->is_composing || runtime->env.in_host_callback) {
        seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL,
                             "%s: must not be called from a draw, log or store callback",
                             function_name);
        return SEGUE_ERROR_CALL;
    }
    if (runtime->player.is_replaying) return SEGUE_OK;
    if (!runtime->is_busy) seg_invalidate_cursors(runtime);
    if (seg_call_protected(runtime, dispatch_command, &command)) return SEGUE_OK;
    if (runtime->env.status == SEGUE_ERROR_GAME)
        seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL, "%s: %s", function_name,
                             runtime->env.error);
    return runtime->env.status;
}

static int replay_serialized_command(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, 1));
    seg_call_built_in(L, "core.host", "replayCommand", 1, 0);
    return 0;
}

bool seg_replay_host_command(segue_runtime *runtime, const char *text) {
    seg_invalidate_cursors(runtime);
    return seg_call_protected(runtime, replay_serialized_command, (void *)text);
}

segue_status seg_run_suspend_command(segue_runtime *runtime, bool is_suspended) {
    return seg_run_host_command(runtime, is_suspended ? "segue_suspend" : "segue_resume",
                                (seg_host_command){is_suspended ? "suspend" : "resume"});
}
