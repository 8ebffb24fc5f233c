#include "runtime/engine/resume.h"

#include "runtime/engine/runtime.h"
#include "runtime/flow/operations.h"

/* An error within this time of resuming is attributed to the resumed state. */
constexpr double CRASH_LOOP_SECONDS = 5;

bool seg_resume_should_restore(const segue_runtime *runtime, const segue_config *config) {
    /* A recording contains the resume save only if the recorded run read it. */
    bool is_enabled = runtime->player.is_replaying
                          ? seg_journal_has_value(runtime, "read segue-resume")
                          : !config->fresh;
    return is_enabled && !config->start;
}

void seg_resume_begin_restore(segue_runtime *runtime) {
    runtime->resume_status = (seg_resume_status){.was_resumed = true, .is_restoring = true};
    seg_flow_discard_nonpersistent_requests(&runtime->flow);
}

void seg_resume_update_status(segue_runtime *runtime) {
    if (runtime->flow.tick > 0 && !runtime->flow.loading.start_tick)
        runtime->resume_status.is_restoring = false;
}

/* A player who quit through a popup must not return to that popup. */
size_t seg_resume_find_saved_end(const segue_runtime *runtime) {
    const seg_flow *flow = &runtime->flow;
    if (runtime->error_state.is_halted) return 0;
    size_t end = flow->screens.count;
    for (size_t i = end; flow->should_quit && i-- > 0;) {
        const seg_screen *screen = flow->screens.items[i];
        if (screen->kind == SEG_KIND_POPUP) end = i;
        if (screen->kind == SEG_KIND_SCREEN && !screen->is_exiting) break;
    }
    return seg_flow_find_top_screen(flow, end) ? end : 0;
}

bool seg_resume_is_screen_saved(const segue_runtime *runtime, size_t index, size_t saved_end) {
    const seg_screen *screen = runtime->flow.screens.items[index];
    return saved_end > 0 && !screen->is_exiting && (index < saved_end || screen->is_persistent);
}

/* A run that has halted, or has not opened its screens yet, leaves the previous save unchanged. The
 * exception is a run that halts within CRASH_LOOP_SECONDS of resuming: it clears the save, to avoid
 * a crash loop. */
void seg_resume_save_state(segue_runtime *runtime) {
    seg_flow *flow = &runtime->flow;
    if (!runtime->hooks || flow->tick == 0 || runtime->player.is_replaying) return;
    bool is_opening = flow->requests.count > 0 &&
                      ((runtime->resume_status.is_restoring && flow->loading.start_tick) ||
                       !seg_flow_find_top_screen(flow, flow->screens.count));
    bool is_crash_loop = runtime->resume_status.was_resumed &&
                         (double)flow->tick * runtime->clock.step_seconds < CRASH_LOOP_SECONDS;
    if (runtime->error_state.is_halted ? !is_crash_loop : is_opening) return;
    bool was_busy = seg_runtime_enter(runtime);
    if (!runtime->hooks->save_resume_state(runtime)) seg_error_state_report(&runtime->error_state);
    /* An error in a screen's `snapshot` skips this call. */
    seg_flow_leave_screen(flow);
    seg_runtime_leave(runtime, was_busy);
}
