/* Recording and replay. Set segue_config.record to record a run, and segue_config.replay to replay
 * one. The conventions in segue/segue.h apply. */
#ifndef SEGUE_REPLAY_H
#define SEGUE_REPLAY_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A recording to replay. It must stay valid only during segue_create. The recording overrides the
 * config's `seed`, `locale`, `width`, `height`, `start` and `embedded`. Host input is ignored until
 * the replay ends; the game then continues with live input. A state hash mismatch halts the game
 * with SEGUE_ERROR_GAME. */
typedef struct segue_replay {
    const char *name; /* the file name to use in error messages; not NULL */
    const char *text; /* the contents of the recording; not NULL */
    size_t size;      /* the length of `text` in bytes */
    bool unchecked;   /* skips verification of the state hashes and of the game's identity */
} segue_replay;

typedef struct segue_replay_progress {
    bool playing;   /* whether the replay is still in progress */
    uint64_t ticks; /* the number of ticks replayed */
    int checks;     /* the number of state checks that have passed */
} segue_replay_progress;

typedef struct segue_recording {
    const char *text; /* the contents; valid until the next call on the runtime */
    size_t size;      /* the length of `text` in bytes */
    size_t settled;   /* the length in bytes of the prefix that later recordings of the run share */
} segue_recording;

/* Writes the recording of the entire run so far to `*recording`. If `final` is true and the mode is
 * SEGUE_RECORD_CHECKED, it ends with a hash of the current state, which can be slow to compute.
 * SEGUE_ERROR_CALL: segue_config.record is SEGUE_RECORD_NOTHING. */
SEGUE_API segue_status segue_get_recording(segue_runtime *runtime, bool final,
                                           segue_recording *recording);

/* Returns the progress of the replay. All fields are zero if `runtime` has no replay or is NULL. */
SEGUE_API segue_replay_progress segue_get_replay_progress(const segue_runtime *runtime);

#ifdef __cplusplus
}
#endif
#endif
