/* The public functions for the window and the framebuffer. */
#include "runtime/api/status.h"
#include "runtime/engine/runtime.h"

#include <segue/host.h>

segue_window segue_get_window(const segue_runtime *runtime) {
    return runtime ? seg_runtime_get_window(runtime) : (segue_window){.title = ""};
}

segue_status segue_resize(segue_runtime *runtime, int width, int height) {
    if (!runtime) return SEGUE_ERROR_CALL;
    return seg_api_get_status(runtime, __func__, seg_runtime_resize(runtime, width, height));
}

segue_status segue_set_fullscreen(segue_runtime *runtime, bool fullscreen) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    if (!runtime->player.is_replaying) seg_runtime_set_fullscreen(runtime, fullscreen);
    return SEGUE_OK;
}

static bool is_valid_inset(int pixels) {
    return pixels >= 0 && pixels <= SEG_MAX_FRAMEBUFFER_DIMENSION;
}

segue_status segue_set_insets(segue_runtime *runtime, int left, int top, int right, int bottom) {
    if (!runtime || !seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    if (!is_valid_inset(left) || !is_valid_inset(top) || !is_valid_inset(right) ||
        !is_valid_inset(bottom))
        return seg_runtime_report_misuse(
            runtime,
            "segue_set_insets: `left`, `top`, `right` and `bottom` must be 0 "
            "to %d pixels, got %d, %d, %d and %d",
            SEG_MAX_FRAMEBUFFER_DIMENSION, left, top, right, bottom);
    if (!runtime->player.is_replaying)
        seg_runtime_set_insets(runtime, (seg_insets){left, top, right, bottom});
    return SEGUE_OK;
}
