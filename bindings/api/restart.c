/* Restarts a game from its current files. */
#include "bindings/vm/state.h"
#include "runtime/api/status.h"

#include <segue/host.h>
#include <segue/replay.h>

/* A replay that an error has interrupted still holds the complete recording. */
static segue_status get_input_replay(segue_runtime *runtime, segue_replay *replay) {
    if (runtime->player.is_replaying && !runtime->config.reload)
        return seg_runtime_report_misuse(
            runtime, "segue_restart: `keep_input` requires `config.reload` during a replay");
    if (!runtime->player.is_replaying && runtime->config.record == SEGUE_RECORD_NOTHING)
        return seg_runtime_report_misuse(runtime,
                                         "segue_restart: `keep_input` requires a recording, but "
                                         "`config.record` is SEGUE_RECORD_NOTHING");
    segue_recording recording = {runtime->player.source.data, runtime->player.source.size};
    segue_status status =
        runtime->player.is_replaying ? SEGUE_OK : segue_get_recording(runtime, false, &recording);
    *replay = (segue_replay){"recorded input", recording.text, recording.size, .unchecked = true};
    return status;
}

segue_status segue_restart(segue_runtime **runtime, bool keep_input) {
    segue_runtime *old_runtime = runtime ? *runtime : nullptr, *new_runtime;
    if (!old_runtime || !seg_api_require_idle(old_runtime, __func__)) return SEGUE_ERROR_CALL;
    segue_config config = old_runtime->config;
    config.width = old_runtime->framebuffer_width;
    config.height = old_runtime->framebuffer_height;
    segue_replay replay;
    segue_status status = keep_input ? get_input_replay(old_runtime, &replay) : SEGUE_OK;
    if (status != SEGUE_OK) return status;
    config.fresh = true;
    config.replay = keep_input ? &replay : nullptr;
    old_runtime->env.in_host_callback = true;
    status = segue_create(&config, &new_runtime);
    old_runtime->env.in_host_callback = false;
    if (status != SEGUE_OK) {
        seg_fail_with_status(&old_runtime->env, status,
                             "segue_restart: the game failed to start; see the log for the cause");
        return status;
    }
    if (!keep_input) {
        (void)segue_set_fullscreen(new_runtime,
                                   old_runtime->is_fullscreen); /* fails only if not idle */
        seg_runtime_set_insets(new_runtime, old_runtime->insets);
        /* An error in a `suspend` callback does not undo the restart. */
        if (old_runtime->is_suspended) (void)segue_suspend(new_runtime);
    }
    new_runtime->is_suspended = old_runtime->is_suspended;
    new_runtime->reloader.overlay = old_runtime->reloader.overlay;
    (void)segue_destroy(old_runtime); /* fails only if not idle */
    *runtime = new_runtime;
    return SEGUE_OK;
}
