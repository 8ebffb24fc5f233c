#include "runtime/engine/recorder.h"

#include "runtime/engine/runtime.h"

/* Checkpoints of a large state are less frequent, so that they average at most
 * HASHED_VALUES_PER_TICK values per tick. */
constexpr int CHECKPOINT_INTERVAL_TICKS = 60;
constexpr int HASHED_VALUES_PER_TICK = 500;

/* Bytes reserved for the final checkpoint and the end entry. */
constexpr int RESERVED_TAIL_SIZE = 1 << 20;

bool seg_recorder_start(segue_runtime *runtime, const segue_config *config, const char *game_name) {
    seg_recorder *recorder = &runtime->recorder;
    if (config->record == SEGUE_RECORD_NOTHING) return true;
    *recorder = (seg_recorder){.is_recording = true,
                               .writes_checkpoints = config->record == SEGUE_RECORD_CHECKED,
                               .next_checkpoint_tick = 1};
    seg_recording_header header = {game_name,       runtime->config.locale, config->start,
                                   config->seed,    config->width,          config->height,
                                   config->embedded};
    return seg_recording_write_header(&runtime->env, &recorder->text, &header);
}

void seg_recorder_release(seg_env *env, seg_recorder *recorder) {
    SEG_ARRAY_RELEASE(env, recorder->text);
    SEG_ARRAY_RELEASE(env, recorder->digest.parts);
}

static void commit_or_roll_back(segue_runtime *runtime, size_t previous_size, bool ok) {
    seg_recorder *recorder = &runtime->recorder;
    if (ok && recorder->text.count <= SEG_MAX_RECORDING_SIZE - RESERVED_TAIL_SIZE) return;
    recorder->text.count = previous_size;
    recorder->is_recording = false;
    if (ok)
        seg_log(&runtime->env, SEGUE_LOG_WARNING, "recording stopped at the size limit of %d MiB",
                SEG_MAX_RECORDING_SIZE >> 20);
    else
        seg_log(&runtime->env, SEGUE_LOG_WARNING, "recording stopped: %s", runtime->env.error);
}

void seg_recorder_add_entry(segue_runtime *runtime, seg_recording_entry entry) {
    seg_recorder *recorder = &runtime->recorder;
    if (!recorder->is_recording) return;
    if (entry.type <= SEG_ENTRY_EVAL) recorder->entry_tick = recorder->last_tick + 1;
    entry.tick = recorder->entry_tick;
    size_t previous_size = recorder->text.count;
    commit_or_roll_back(runtime, previous_size,
                        seg_recording_write_entry(&runtime->env, &recorder->text, &entry));
}

void seg_recorder_begin_tick(segue_runtime *runtime) {
    seg_input *input = &runtime->input;
    for (size_t i = input->queue.count - input->new_event_count; i < input->queue.count; i++)
        seg_recorder_add_entry(runtime, (seg_recording_entry){.type = SEG_ENTRY_EVENT,
                                                              .event = input->queue.items[i]});
    input->new_event_count = 0;
    runtime->recorder.entry_tick = runtime->recorder.last_tick + 1;
}

static bool write_checkpoint(segue_runtime *runtime) {
    seg_recorder *recorder = &runtime->recorder;
    if (!seg_digest_compute(runtime, &recorder->digest)) return false;
    for (size_t i = 0; i < recorder->digest.parts.count; i++) {
        const seg_digest_part *part = &recorder->digest.parts.items[i];
        seg_recording_entry entry = {SEG_ENTRY_CHECKPOINT, .tick = recorder->last_tick,
                                     .name = part->name, .numbers = {part->hash}};
        if (!(i == 0 ? seg_recording_write_entry
                     : seg_recording_extend_checkpoint)(&runtime->env, &recorder->text, &entry))
            return false;
    }
    return true;
}

static bool can_write_checkpoint(const segue_runtime *runtime) {
    const seg_recorder *recorder = &runtime->recorder;
    return recorder->is_recording && recorder->writes_checkpoints &&
           !runtime->error_state.is_halted && recorder->entry_tick == recorder->last_tick &&
           recorder->last_checkpoint_tick != recorder->last_tick;
}

void seg_recorder_end_tick(segue_runtime *runtime) {
    seg_recorder *recorder = &runtime->recorder;
    if (!recorder->is_recording) return;
    recorder->entry_tick = ++recorder->last_tick;
    if (recorder->last_tick < recorder->next_checkpoint_tick || !can_write_checkpoint(runtime))
        return;
    size_t previous_size = recorder->text.count;
    commit_or_roll_back(runtime, previous_size, write_checkpoint(runtime));
    uint64_t interval_count =
        1 + recorder->digest.value_count / HASHED_VALUES_PER_TICK / CHECKPOINT_INTERVAL_TICKS;
    recorder->last_checkpoint_tick = recorder->last_tick;
    recorder->next_checkpoint_tick =
        (recorder->last_tick / CHECKPOINT_INTERVAL_TICKS + interval_count) *
        CHECKPOINT_INTERVAL_TICKS;
}

bool seg_recorder_get_recording(segue_runtime *runtime, bool final, segue_recording *recording) {
    seg_recorder *recorder = &runtime->recorder;
    size_t settled_size = recorder->text.count;
    bool ok = (!final || !can_write_checkpoint(runtime) || write_checkpoint(runtime)) &&
              seg_recording_write_entry(
                  &runtime->env, &recorder->text,
                  &(seg_recording_entry){SEG_ENTRY_END, .tick = recorder->last_tick});
    *recording = (segue_recording){recorder->text.items, recorder->text.count, settled_size};
    recorder->text.count = settled_size;
    return ok;
}
