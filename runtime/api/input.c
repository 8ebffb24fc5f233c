/* The public functions of segue/input.h. */
#include "runtime/api/status.h"
#include "runtime/engine/events.h"
#include "runtime/engine/runtime.h"

int segue_button_code(const char *name) { return name ? seg_find_button_code(name) : -1; }

segue_status segue_send(segue_runtime *runtime, const segue_event *event, bool *captured) {
    if (captured) *captured = false;
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!event) return seg_runtime_report_misuse(runtime, "segue_send: `event` must not be NULL");
    return seg_api_get_status(
        runtime, __func__,
        seg_runtime_send_event(runtime, event, captured ? captured : &(bool){false}));
}
