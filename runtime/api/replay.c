/* The public functions of segue/replay.h. */
#include "runtime/api/status.h"
#include "runtime/engine/runtime.h"

#include <segue/replay.h>

segue_status segue_get_recording(segue_runtime *runtime, bool final, segue_recording *recording) {
    if (!runtime) return SEGUE_ERROR_CALL;
    if (!recording)
        return seg_runtime_report_misuse(runtime,
                                         "segue_get_recording: `recording` must not be NULL");
    if (runtime->config.record == SEGUE_RECORD_NOTHING)
        return seg_runtime_report_misuse(
            runtime, "segue_get_recording: `config.record` must not be SEGUE_RECORD_NOTHING");
    if (!seg_api_require_idle(runtime, __func__)) return SEGUE_ERROR_CALL;
    return seg_runtime_get_status(runtime, seg_recorder_get_recording(runtime, final, recording));
}

segue_replay_progress segue_get_replay_progress(const segue_runtime *runtime) {
    if (!runtime) return (segue_replay_progress){};
    const seg_replay_player *player = &runtime->player;
    return (segue_replay_progress){player->is_replaying, player->tick,
                                   player->matched_checkpoint_count};
}
