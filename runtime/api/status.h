/* Prefixes SEGUE_ERROR_CALL errors from the engine with the name of the public function. */
#ifndef SEG_API_STATUS_H
#define SEG_API_STATUS_H

#include "runtime/engine/runtime.h"

/* Fails when called from inside a callback. */
[[nodiscard]] static inline bool seg_api_require_idle(segue_runtime *runtime,
                                                      const char *function_name) {
    return seg_runtime_require_idle(runtime) ||
           seg_add_error_location(&runtime->env, function_name);
}

/* Returns SEGUE_OK if `ok`, else the status of the last error. The error that halted the game is
 * not prefixed, because `function_name` only repeats it. */
[[nodiscard]] static inline segue_status seg_api_get_status(segue_runtime *runtime,
                                                            const char *function_name, bool ok) {
    if (ok) return SEGUE_OK;
    seg_env *env = &runtime->env;
    bool is_halt_error = runtime->error_state.is_halted &&
                         strcmp(env->error, runtime->error_state.halt_message) == 0;
    if (env->status == SEGUE_ERROR_CALL && !is_halt_error)
        seg_add_error_location(env, function_name);
    return env->status;
}

#endif
