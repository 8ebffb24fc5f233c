#include "runtime/base/error_state.h"

#include <string.h>

void seg_error_state_report(seg_error_state *errors) {
    seg_env *env = errors->env;
    if (!errors->is_collecting ||
        !seg_string_list_append(env, &errors->collected_errors, env->error))
        seg_log(env, SEGUE_LOG_ERROR, "%s", env->error);
}

bool seg_error_state_halt(seg_error_state *errors) {
    seg_env *env = errors->env;
    if (!errors->is_halted) {
        errors->is_halted = true;
        errors->halt_status = env->status;
        memcpy(errors->halt_message, env->error, sizeof env->error);
    }
    seg_error_state_report(errors);
    return false;
}

bool seg_error_state_check_running(const seg_error_state *errors) {
    return !errors->is_halted ||
           seg_fail_with_status(errors->env, errors->halt_status, "%s", errors->halt_message);
}
