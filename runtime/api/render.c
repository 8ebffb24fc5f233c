/* The public functions that render frames. */
#include "runtime/api/status.h"
#include "runtime/engine/runtime.h"

#include <segue/host.h>

segue_status segue_render(segue_runtime *runtime, int width, int height) {
    if (!runtime) return SEGUE_ERROR_CALL;
    return seg_api_get_status(runtime, __func__, seg_runtime_render(runtime, 0, width, height));
}

segue_status segue_render_to_texture(segue_runtime *runtime, unsigned texture, int width,
                                     int height) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (texture == 0)
        return seg_runtime_report_misuse(runtime,
                                         "segue_render_to_texture: `texture` must not be 0");
    return seg_api_get_status(runtime, __func__,
                              seg_runtime_render(runtime, texture, width, height));
}

segue_status segue_frame_changed(segue_runtime *runtime, int width, int height, bool *changed) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!changed)
        return seg_runtime_report_misuse(runtime,
                                         "segue_frame_changed: `changed` must not be NULL");
    return seg_api_get_status(runtime, __func__,
                              seg_runtime_detect_frame_change(runtime, width, height, changed));
}

segue_status segue_context_lost(segue_runtime *runtime) {
    if (!runtime || !seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    seg_runtime_abandon_context(runtime);
    return SEGUE_OK;
}
