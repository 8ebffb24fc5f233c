#include "bindings/api/create.h"

#include "bindings/game/game.h"
#include "bindings/game/hooks.h"
#include "bindings/game/sandbox.h"
#include "bindings/screens/notices.h"
#include "bindings/vm/protect.h"
#include "runtime/api/status.h"

static segue_status log_failure(segue_runtime *runtime) {
    seg_log(&runtime->env, SEGUE_LOG_ERROR, "%s", runtime->env.error);
    return runtime->env.status;
}

segue_status seg_create_empty_runtime(segue_config *config, segue_runtime **runtime) {
    segue_status status = seg_runtime_new(config, runtime);
    if (!*runtime) return status;
    if (seg_vm_open(*runtime)) {
        (*runtime)->hooks = &SEG_LUA_HOOKS;
        return SEGUE_OK;
    }
    status = log_failure(*runtime);
    (void)segue_destroy(*runtime); /* fails only if not idle */
    *runtime = nullptr;
    return status;
}

static int load_game(lua_State *L) {
    const segue_config *config = lua_touserdata(L, 1);
    seg_open_sandbox(L, config->seed);
    seg_load_game(L, config);
    return 0;
}

segue_status seg_start_game(segue_runtime *runtime, const segue_config *config) {
    if (!seg_call_protected(runtime, load_game, (void *)config) ||
        !seg_queue_start_screens(runtime, config->start))
        return log_failure(runtime);
    seg_deliver_notices(runtime);
    seg_player_end_tick(runtime);
    return SEGUE_OK;
}

segue_status segue_create(const segue_config *config, segue_runtime **runtime) {
    if (runtime) *runtime = nullptr;
    if (!config || !runtime) return SEGUE_ERROR_CALL;
    segue_config config_copy = *config;
    segue_runtime *new_runtime;
    segue_status status = seg_create_empty_runtime(&config_copy, &new_runtime);
    if (new_runtime) status = seg_start_game(new_runtime, &config_copy);
    if (status == SEGUE_OK)
        *runtime = new_runtime;
    else
        (void)segue_destroy(new_runtime); /* fails only if not idle */
    return status;
}

segue_status segue_destroy(segue_runtime *runtime) {
    if (!runtime) return SEGUE_OK;
    if (!seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    seg_resume_save_state(runtime);
    seg_runtime_close_screens(runtime);
    seg_vm_close(runtime);
    seg_runtime_free(runtime);
    return SEGUE_OK;
}
