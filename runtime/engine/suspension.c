#include "runtime/engine/suspension.h"

#include "runtime/engine/events.h"
#include "runtime/engine/runtime.h"

segue_status seg_runtime_set_suspended(segue_runtime *runtime, bool is_suspended) {
    /* Suspension cannot be rejected, so it proceeds even if the input queue is full. */
    if (is_suspended)
        (void)seg_runtime_send_event(runtime, &(segue_event){.type = SEGUE_EVENT_FOCUS_LOST},
                                     &(bool){false});
    runtime->is_suspended = is_suspended;
    runtime->is_first_frame_after_resume = !is_suspended;
    segue_status status = SEGUE_OK;
    if (runtime->hooks) {
        status = runtime->hooks->run_suspend_command(runtime, is_suspended);
        if (is_suspended) seg_resume_save_state(runtime);
        runtime->hooks->deliver_notices(runtime);
    }
    return status == SEGUE_OK ? seg_runtime_get_status(
                                    runtime, seg_error_state_check_running(&runtime->error_state))
                              : status;
}

void seg_runtime_notify_suspension(segue_runtime *runtime, bool is_suspended) {
    bool was_busy = seg_runtime_enter(runtime);
    seg_flow_notify_all_screens(
        &runtime->flow, (seg_screen_call){is_suspended ? SEG_CALL_SUSPEND : SEG_CALL_RESUME});
    seg_runtime_leave(runtime, was_busy);
}
