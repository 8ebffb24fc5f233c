/* The public functions of segue/reload.h that do not involve Lua. */
#include "runtime/api/status.h"
#include "runtime/base/path.h"
#include "runtime/engine/runtime.h"
#include "runtime/flow/operations.h"
#include "runtime/platform/time.h"

static bool require_reload_mode(segue_runtime *runtime, const char *function_name) {
    return seg_api_require_idle(runtime, function_name) &&
           (runtime->reloader.is_enabled ||
            seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL,
                                 "%s: `config.reload` must be true", function_name));
}

segue_status segue_watch(segue_runtime *runtime) {
    if (!runtime || !require_reload_mode(runtime, __func__)) return SEGUE_ERROR_CALL;
    seg_string_list changed_paths = {};
    bool ok = seg_watcher_poll(&runtime->reloader.watcher, &runtime->files,
                               seg_get_monotonic_seconds(), &changed_paths);
    segue_status status = seg_runtime_get_status(runtime, ok);
    /* A failed reload is reported, and is not an error of this call. */
    for (size_t i = 0; i < changed_paths.count; i++)
        (void)seg_reloader_reload_file(runtime, changed_paths.items[i]);
    seg_string_list_release(&runtime->env, &changed_paths);
    return status;
}

segue_status segue_reload(segue_runtime *runtime, const char *path) {
    if (!runtime || !require_reload_mode(runtime, __func__)) return SEGUE_ERROR_CALL;
    if (!path) return seg_runtime_report_misuse(runtime, "segue_reload: `path` must not be NULL");
    seg_path normalized_path;
    return seg_runtime_get_status(runtime,
                                  seg_path_normalize(&runtime->env, path, &normalized_path) &&
                                      seg_reloader_reload_file(runtime, normalized_path.text));
}

bool segue_is_halted(const segue_runtime *runtime) {
    return runtime && runtime->error_state.is_halted;
}

segue_status segue_restart_screen(segue_runtime *runtime) {
    if (!runtime || !require_reload_mode(runtime, __func__)) return SEGUE_ERROR_CALL;
    const seg_flow *flow = &runtime->flow;
    const seg_screen *screen = runtime->error_state.is_halted
                                   ? seg_flow_find_screen(flow, flow->failed_screen_id)
                                   : nullptr;
    if (!screen) screen = seg_flow_find_top_screen(flow, flow->screens.count);
    for (size_t i = 0; i < flow->screens.count; i++)
        if (flow->screens.items[i] == screen) seg_restart_screen(runtime, i);
    /* The screen's `unload` may have failed too. That error is logged, and must not halt the
     * game. */
    runtime->error_state.is_halted = false;
    return SEGUE_OK;
}

segue_status segue_set_overlay(segue_runtime *runtime, const segue_overlay *overlay) {
    if (!runtime || !require_reload_mode(runtime, __func__)) return SEGUE_ERROR_CALL;
    runtime->reloader.overlay = overlay ? *overlay : (segue_overlay){};
    return SEGUE_OK;
}
