/* Replays a recording into a runtime, and verifies its checkpoints. A mismatch halts the game. */
#ifndef SEG_ENGINE_PLAYER_H
#define SEG_ENGINE_PLAYER_H

#include "runtime/engine/digest.h"
#include "runtime/files/files.h"
#include "runtime/recording/format.h"

typedef struct seg_replay_player {
    bool is_replaying, verifies_checkpoints;
    char *name;
    seg_bytes source; /* retained for segue_restart */
    seg_recording recording;
    size_t next_entry_index; /* the next entry to replay */
    uint64_t tick, last_matched_tick;
    uint64_t max_entry_tick; /* entries up to this tick may be replayed */
    int matched_checkpoint_count;
    seg_digest digest;
} seg_replay_player;

/* Parses `config->replay`, and overwrites `config` with the settings in the recording's header. */
[[nodiscard]] bool seg_player_open(seg_env *env, seg_replay_player *player, segue_config *config);
void seg_player_release(seg_env *env, seg_replay_player *player);

/* Fails if a checked replay was recorded from a game other than `game_name`. */
[[nodiscard]] bool seg_player_validate_game(seg_env *env, const seg_replay_player *player,
                                            const char *game_name);

/* Both do nothing unless replaying. Startup counts as the end of tick 0. */
void seg_player_begin_tick(segue_runtime *runtime);
void seg_player_end_tick(segue_runtime *runtime);

/* The journal records external inputs, such as save data and host function results. During a
 * replay, seg_journal_replay_value sets `*text` and `*length` if the next entry is a value named
 * `name`. Inputs read during `draw` are neither recorded nor replayed. */
bool seg_journal_has_value(const segue_runtime *runtime, const char *name);
void seg_journal_replay_value(segue_runtime *runtime, const char *name, const char **text,
                              size_t *length);
void seg_journal_record_value(segue_runtime *runtime, const char *name, const char *text,
                              size_t length);

#endif
