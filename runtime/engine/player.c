#include "runtime/engine/player.h"

#include "runtime/engine/runtime.h"

#include <inttypes.h>
#include <segue/replay.h>
#include <stdio.h>

bool seg_player_open(seg_env *env, seg_replay_player *player, segue_config *config) {
    const segue_replay *replay = config->replay;
    if (!replay) return true;
    if (!replay->name || !replay->text)
        return seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                    "segue_create: `config.replay->%s` must not be NULL",
                                    replay->name ? "text" : "name");
    player->name = seg_copy_string(env, replay->name);
    if (!player->name ||
        !seg_recording_parse(env, &player->recording, replay->name, replay->text, replay->size))
        return false;
    if (config->reload) {
        player->source = (seg_bytes){seg_alloc_raw(env, replay->size), replay->size};
        if (!player->source.data) return false;
        memcpy(player->source.data, replay->text, replay->size);
    }
    player->is_replaying = true;
    player->verifies_checkpoints = !replay->unchecked;
    const seg_recording_header *header = &player->recording.header;
    config->seed = header->seed;
    config->locale = header->locale;
    config->start = header->start_screen;
    config->width = header->width;
    config->height = header->height;
    config->embedded = header->is_embedded;
    return true;
}

void seg_player_release(seg_env *env, seg_replay_player *player) {
    seg_recording_release(env, &player->recording);
    SEG_ARRAY_RELEASE(env, player->digest.parts);
    seg_free(env, player->name);
    seg_free(env, player->source.data);
}

bool seg_player_validate_game(seg_env *env, const seg_replay_player *player,
                              const char *game_name) {
    return !player->is_replaying || !player->verifies_checkpoints ||
           strcmp(player->recording.header.game_id, game_name) == 0 ||
           seg_fail(env, "%s:2: the recording is of game '%s', expected '%s'", player->name,
                    player->recording.header.game_id, game_name);
}

static const seg_recording_entry *peek_entry(const seg_replay_player *player) {
    return &player->recording.entries.items[player->next_entry_index];
}

static uint64_t get_last_tick(const seg_replay_player *player) {
    return player->recording.entries.items[player->recording.entries.count - 1].tick;
}

bool seg_journal_has_value(const segue_runtime *runtime, const char *name) {
    const seg_replay_player *player = &runtime->player;
    return player->is_replaying && !runtime->is_composing &&
           peek_entry(player)->type == SEG_ENTRY_VALUE &&
           peek_entry(player)->tick <= player->max_entry_tick &&
           strcmp(peek_entry(player)->name, name) == 0;
}

void seg_journal_replay_value(segue_runtime *runtime, const char *name, const char **text,
                              size_t *length) {
    seg_replay_player *player = &runtime->player;
    if (!seg_journal_has_value(runtime, name)) return;
    *text = peek_entry(player)->text;
    *length = peek_entry(player)->text_length;
    player->next_entry_index++;
}

void seg_journal_record_value(segue_runtime *runtime, const char *name, const char *text,
                              size_t length) {
    if (!runtime->is_composing)
        seg_recorder_add_entry(runtime, (seg_recording_entry){SEG_ENTRY_VALUE, .name = name,
                                                              .text = text, .text_length = length});
}

/* Returns whether `actual` matches `expected_parts`. If not, the last error lists the
 * differences. */
static bool compare_digest(seg_env *env, const seg_digest *actual,
                           const seg_recording_entry *expected_parts, size_t part_count) {
    bool is_same_stack = part_count == actual->parts.count;
    for (size_t i = 0; is_same_stack && i < part_count; i++)
        is_same_stack = strcmp(expected_parts[i].name, actual->parts.items[i].name) == 0;
    if (!is_same_stack) {
        size_t global_part_count = actual->parts.count - actual->screen_count;
        seg_fail(env, "the stack is {");
        for (size_t i = 0; i < actual->screen_count; i++)
            seg_fail(env, "%s %s", env->error, actual->parts.items[i].name);
        seg_fail(env, "%s }, expected {", env->error);
        for (size_t i = 0; i + global_part_count < part_count; i++)
            seg_fail(env, "%s %s", env->error, expected_parts[i].name);
        return seg_fail(env, "%s }", env->error);
    }
    size_t mismatch_count = 0;
    for (size_t i = 0; i < part_count; i++) {
        if (expected_parts[i].numbers[0] == actual->parts.items[i].hash) continue;
        const char *prefix = mismatch_count++ ? env->error : "",
                   *separator = prefix[0] ? " and " : "";
        if (i < actual->screen_count)
            seg_fail(env, "%s%sin screen '%s'", prefix, separator, expected_parts[i].name);
        else
            seg_fail(env, "%s%sin %s", prefix, separator, expected_parts[i].name);
    }
    return mismatch_count == 0;
}

static bool verify_checkpoint(segue_runtime *runtime, const seg_recording_entry *parts) {
    seg_replay_player *player = &runtime->player;
    seg_env *env = &runtime->env;
    size_t part_count = 1;
    for (; peek_entry(player)->line_number == parts->line_number; part_count++)
        player->next_entry_index++;
    if (!player->verifies_checkpoints) return true;
    if (!seg_digest_compute(runtime, &player->digest)) return false;
    if (!compare_digest(env, &player->digest, parts, part_count))
        return seg_fail(env,
                        "%s:%d: state mismatch with the recording at tick %" PRIu64 ": %s\n"
                        "    The state last matched at tick %" PRIu64
                        ". Either the game has changed, or a `draw` callback modifies game state.",
                        player->name, parts->line_number, parts->tick, env->error,
                        player->last_matched_tick);
    player->last_matched_tick = parts->tick;
    player->matched_checkpoint_count++;
    return true;
}

/* A host call that failed during recording fails again here, without halting the game. */
static bool replay_entry(segue_runtime *runtime) {
    const seg_recording_entry *entry =
        &runtime->player.recording.entries.items[runtime->player.next_entry_index++];
    switch (entry->type) {
    case SEG_ENTRY_EVENT: return seg_input_enqueue_event(&runtime->input, &entry->event);
    case SEG_ENTRY_RESIZE:
        seg_runtime_set_size(runtime, (int)entry->numbers[0], (int)entry->numbers[1]);
        break;
    case SEG_ENTRY_INSETS:
        seg_runtime_set_insets(runtime,
                               (seg_insets){(int)entry->numbers[0], (int)entry->numbers[1],
                                            (int)entry->numbers[2], (int)entry->numbers[3]});
        break;
    case SEG_ENTRY_FULLSCREEN: seg_runtime_set_fullscreen(runtime, entry->numbers[0]); break;
    case SEG_ENTRY_LOW_MEMORY: seg_runtime_notify_low_memory(runtime); break;
    case SEG_ENTRY_RESTART: seg_restart_screen(runtime, (size_t)entry->numbers[0]); break;
    case SEG_ENTRY_HOST_COMMAND:
        if (runtime->hooks) runtime->hooks->replay_host_command(runtime, entry->text);
        break;
    case SEG_ENTRY_EVAL: (void)seg_runtime_eval(runtime, entry->text); break;
    case SEG_ENTRY_CHECKPOINT: return verify_checkpoint(runtime, entry);
    case SEG_ENTRY_DRAW:
        runtime->frame_count = entry->numbers[1] - 1;
        return seg_runtime_compose_interpolated_frame(runtime, &runtime->viewport, 0,
                                                      (double)entry->numbers[0] / 1000);
    default: break;
    }
    return true;
}

static void replay_entries_until(segue_runtime *runtime, uint64_t tick,
                                 seg_recording_entry_type last_type) {
    seg_replay_player *player = &runtime->player;
    player->max_entry_tick = tick;
    while (!runtime->error_state.is_halted && peek_entry(player)->tick <= tick &&
           peek_entry(player)->type <= last_type)
        if (!replay_entry(runtime)) seg_error_state_halt(&runtime->error_state);
}

void seg_player_begin_tick(segue_runtime *runtime) {
    if (runtime->player.is_replaying)
        replay_entries_until(runtime, ++runtime->player.tick, SEG_ENTRY_EVAL);
}

void seg_player_end_tick(segue_runtime *runtime) {
    seg_replay_player *player = &runtime->player;
    if (!player->is_replaying) return;
    bool is_last_tick = player->tick >= get_last_tick(player);
    replay_entries_until(runtime, player->tick + is_last_tick, SEG_ENTRY_DRAW);
    if (!is_last_tick) return;
    player->is_replaying = false;
    seg_recording_release(&runtime->env, &player->recording);
}
