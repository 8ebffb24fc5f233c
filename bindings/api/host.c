/* The public functions with which a host controls its game. */
#include "bindings/game/host_commands.h"
#include "bindings/screens/host_calls.h"
#include "bindings/vm/guard.h"

#include <segue/host.h>

static segue_status run_named_command(segue_runtime *runtime, const char *function_name,
                                      seg_host_command command) {
    if (!runtime || command.name) return seg_run_host_command(runtime, function_name, command);
    seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL, "%s: `name` must not be NULL",
                         function_name);
    return SEGUE_ERROR_CALL;
}

static bool check_screen_id(segue_runtime *runtime, const char *function_name,
                            segue_screen_id screen) {
    return runtime && (seg_runtime_find_loaded_screen(runtime, screen) ||
                       seg_add_error_location(&runtime->env, function_name));
}

segue_status segue_push(segue_runtime *runtime, const char *name, const segue_value *params,
                        const segue_value *transition) {
    return run_named_command(runtime, __func__,
                             (seg_host_command){"push", name, params, transition});
}

segue_status segue_replace(segue_runtime *runtime, const char *name, const segue_value *params,
                           const segue_value *transition) {
    return run_named_command(runtime, __func__,
                             (seg_host_command){"replace", name, params, transition});
}

segue_status segue_pop(segue_runtime *runtime, const segue_value *result,
                       const segue_value *transition) {
    return seg_run_host_command(runtime, __func__,
                                (seg_host_command){"pop", nullptr, result, transition});
}

segue_status segue_pop_to(segue_runtime *runtime, const char *name, const segue_value *result,
                          const segue_value *transition) {
    return run_named_command(runtime, __func__,
                             (seg_host_command){"popTo", name, result, transition});
}

segue_status segue_reset(segue_runtime *runtime, const char *name, const segue_value *params,
                         const segue_value *transition) {
    return seg_run_host_command(runtime, __func__,
                                (seg_host_command){"reset", name, params, transition});
}

segue_status segue_emit(segue_runtime *runtime, segue_screen_id screen, const char *event,
                        const segue_value *payload) {
    if (!check_screen_id(runtime, __func__, screen)) return SEGUE_ERROR_CALL;
    if (!event) return seg_runtime_report_misuse(runtime, "segue_emit: `event` must not be NULL");
    return seg_run_host_command(runtime, __func__,
                                (seg_host_command){"emit", event, payload, .screen = screen});
}

segue_status segue_exit(segue_runtime *runtime, segue_screen_id screen, const segue_value *result) {
    if (!check_screen_id(runtime, __func__, screen)) return SEGUE_ERROR_CALL;
    return seg_run_host_command(runtime, __func__,
                                (seg_host_command){"exit", .value = result, .screen = screen});
}

segue_status segue_remove(segue_runtime *runtime, segue_screen_id screen) {
    if (!check_screen_id(runtime, __func__, screen)) return SEGUE_ERROR_CALL;
    return seg_run_host_command(runtime, __func__, (seg_host_command){"remove", .screen = screen});
}

segue_status segue_send_message(segue_runtime *runtime, const char *name,
                                const segue_value *value) {
    return run_named_command(runtime, __func__, (seg_host_command){"message", name, value});
}

segue_status segue_consume(const segue_screen *screen, const char *name) {
    if (!screen || !check_screen_id(screen->runtime, __func__, screen->id)) return SEGUE_ERROR_CALL;
    if (!screen->runtime->flow.running_screen)
        return seg_runtime_report_misuse(screen->runtime,
                                         "segue_consume: must be called from a screen callback");
    return run_named_command(screen->runtime, __func__, (seg_host_command){"consume", name});
}

lua_State *segue_lua_state(const segue_runtime *runtime) {
    return runtime ? runtime->vm->L : nullptr;
}

segue_status segue_return(segue_runtime *runtime, const segue_value *result) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!runtime->vm->host.results)
        return seg_runtime_report_misuse(runtime,
                                         "segue_return: must be called from a host function");
    return seg_runtime_get_status(runtime, seg_add_host_result(runtime, result));
}

void segue_interrupt(segue_runtime *runtime, const char *reason) {
    if (!runtime || !runtime->vm || !reason) return;
    runtime->vm->guard.interrupt_reason = reason;
    seg_set_hooks(runtime->vm);
}
