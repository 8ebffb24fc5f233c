/* Records every external input of a run. Recording never halts the game: on allocation failure or
 * at the size limit, it logs a warning and stops, preserving the entries written so far. */
#ifndef SEG_ENGINE_RECORDER_H
#define SEG_ENGINE_RECORDER_H

#include "runtime/engine/digest.h"
#include "runtime/recording/format.h"

#include <segue/replay.h>

typedef struct seg_recorder {
    bool is_recording, writes_checkpoints;
    seg_text_buffer text;
    uint64_t entry_tick; /* the tick of the last entry, or the current tick */
    uint64_t last_tick;  /* the last tick fully written to `text` */
    uint64_t last_checkpoint_tick, next_checkpoint_tick;
    seg_digest digest;
} seg_recorder;

/* Call once `game_name` is known, before any game code runs. */
[[nodiscard]] bool seg_recorder_start(segue_runtime *runtime, const segue_config *config,
                                      const char *game_name);
void seg_recorder_release(seg_env *env, seg_recorder *recorder);

/* Sets the tick of `entry` and appends it. Does nothing unless recording. */
void seg_recorder_add_entry(segue_runtime *runtime, seg_recording_entry entry);

void seg_recorder_begin_tick(segue_runtime *runtime);
void seg_recorder_end_tick(segue_runtime *runtime);

/* Implements segue_get_recording, whose arguments have been validated. */
[[nodiscard]] bool seg_recorder_get_recording(segue_runtime *runtime, bool final,
                                              segue_recording *recording);

#endif
