#include "runtime/animation/timeline.h"

#include "runtime/scene/emitter.h"

static seg_animation_list *select_list(seg_timeline *timeline, seg_animation_kind kind) {
    return kind == SEG_ANIMATION_TASK ? &timeline->tasks : &timeline->animations;
}

bool seg_timeline_reserve(seg_timeline *timeline, seg_animation_kind kind) {
    return SEG_ARRAY_RESERVE(timeline->env, *select_list(timeline, kind), 1);
}

void seg_timeline_add(seg_timeline *timeline, seg_animation *animation) {
    seg_animation_list *list = select_list(timeline, animation->kind);
    list->items[list->count++] = (seg_timeline_entry){animation};
    animation->timeline = timeline;
    timeline->start_count++;
}

static bool advance_emitter(seg_timeline *timeline, seg_animation *animation, double step_seconds,
                            uint64_t tick) {
    seg_emitter *emitter = (seg_emitter *)animation->node;
    if (emitter->node.is_removed) animation->state = SEG_ANIMATION_FINISHED;
    if (emitter->node.is_removed) return true;
    if (!seg_emitter_advance(timeline->env, emitter, step_seconds, tick)) return false;
    return !seg_emitter_is_finished(emitter) ||
           timeline->listener->on_event(timeline->user, animation, SEG_EVENT_FINISH);
}

/* The overshoot of one wait is subtracted from the next, so that a loop of waits does not drift. */
static bool advance_task(seg_timeline *timeline, seg_animation *task, double step_seconds) {
    if (task->awaited_animation && seg_animation_is_active(task->awaited_animation)) return true;
    task->duration = task->duration > 0 ? task->duration - step_seconds : 0;
    return task->duration > SEG_TIME_EPSILON ||
           timeline->listener->on_event(timeline->user, task, SEG_EVENT_FIRE);
}

static bool advance_animation(seg_timeline *timeline, seg_animation *animation, double step_seconds,
                              uint64_t tick) {
    switch (animation->kind) {
    case SEG_ANIMATION_TASK: return advance_task(timeline, animation, step_seconds);
    case SEG_ANIMATION_EMITTER: return advance_emitter(timeline, animation, step_seconds, tick);
    default:
        return seg_animation_seek((seg_seek_context){timeline, tick}, animation,
                                  fmax(0, animation->time) + step_seconds);
    }
}

static void release_animation(seg_timeline *timeline, seg_animation *animation) {
    for (seg_animation *member = animation->first_member, *next_member; member;
         member = next_member) {
        next_member = member->next;
        release_animation(timeline, member);
    }
    if (animation->kind == SEG_ANIMATION_EMITTER)
        seg_emitter_release(timeline->env, (seg_emitter *)animation->node);
    animation->timeline = nullptr;
    timeline->listener->release(timeline->user, animation);
}

static void enter_fast_path(seg_timeline *timeline, seg_timeline_entry *entry) {
    seg_animation *tween = entry->animation;
    seg_linear_segment segment;
    if (tween->kind != SEG_ANIMATION_NODE_TWEEN || tween->item_count > SEG_MAX_FAST_PATH_TRACKS ||
        tween->is_paused || !seg_tween_get_linear_segment(tween, &segment))
        return;
    double segment_length = segment.duration / timeline->step_seconds;
    *entry = (seg_timeline_entry){.animation = tween,
                                  .node_state = tween->node->state,
                                  .start_advance = (uint32_t)timeline->advance_count,
                                  .length = segment_length < 1            ? 0
                                            : segment_length < UINT16_MAX ? (uint32_t)segment_length
                                                                          : UINT16_MAX,
                                  .fraction = (float)segment.fraction,
                                  .rate = (float)(segment.rate * timeline->step_seconds),
                                  .target_snapshot = *tween->target,
                                  .ease = tween->ease,
                                  .track_count = (uint8_t)tween->item_count};
    for (int i = 0; i < tween->item_count; i++) {
        const seg_node_track *track = &seg_get_node_tracks(tween)[i];
        entry->properties[i] = track->property;
        entry->from[i] = track->from;
        entry->delta[i] = track->to - track->from;
    }
    tween->fast_path_start = timeline->advance_count;
}

static inline bool advance_fast_path(const seg_timeline_entry *entry, uint32_t advance_count,
                                     uint64_t tick) {
    seg_node_state *state = entry->node_state;
    uint32_t elapsed_advances = advance_count - entry->start_advance;
    if (elapsed_advances > entry->length ||
        state->tween_target.epoch != entry->target_snapshot.epoch ||
        state->tween_target.last_tween_id != entry->target_snapshot.last_tween_id)
        return false;
    float progress = (float)seg_ease_evaluate(
        entry->ease, entry->fraction + entry->rate * (float)elapsed_advances);
    seg_node_state_begin_change(state, tick);
    for (int i = 0; i < entry->track_count; i++)
        state->current[entry->properties[i]] = entry->from[i] + entry->delta[i] * progress;
    return true;
}

/* Sets the animation's `time` to its value after `advance_count` advances. */
static void leave_fast_path(const seg_timeline *timeline, seg_timeline_entry *entry,
                            uint64_t advance_count) {
    if (!entry->node_state) return;
    entry->animation->time +=
        (double)(advance_count - entry->animation->fast_path_start) * timeline->step_seconds;
    entry->animation->fast_path_start = 0;
    entry->node_state = nullptr;
}

static void leave_all_fast_paths(seg_timeline *timeline) {
    for (size_t i = 0; i < timeline->animations.count; i++)
        leave_fast_path(timeline, &timeline->animations.items[i], timeline->advance_count);
}

/* A group member is dropped from `list` and is released with its group, which was created later and
 * so follows it in `list`. */
static void remove_inactive(seg_timeline *timeline, seg_animation_list *list, size_t first_index) {
    size_t output_index = first_index;
    for (size_t i = first_index; i < list->count; i++) {
        seg_animation *animation = list->items[i].animation;
        if (list->items[i].node_state ||
            (!animation->group && !timeline->is_closed && seg_animation_is_active(animation))) {
            list->items[output_index++] = list->items[i];
        } else if (!animation->group) {
            seg_animation_cancel(animation);
            release_animation(timeline, animation);
        }
    }
    list->count = output_index;
}

/* Listener callbacks may reallocate `list->items`. */
static bool advance_list(seg_timeline *timeline, seg_animation_list *list, size_t entry_count,
                         uint64_t tick) {
    constexpr int PREFETCH_DISTANCE = 16;
    const uint32_t advance_count = (uint32_t)timeline->advance_count;
    size_t first_inactive_index = SIZE_MAX;
    for (size_t i = 0; i < entry_count; i++) {
        seg_timeline_entry *entry = &list->items[i];
        if (i + PREFETCH_DISTANCE < entry_count)
            seg_node_state_prefetch(entry[PREFETCH_DISTANCE].node_state);
        if (entry->node_state && advance_fast_path(entry, advance_count, tick)) continue;
        leave_fast_path(timeline, entry, timeline->advance_count - 1);
        seg_animation *animation = entry->animation;
        if (!animation->group && !animation->is_paused && seg_animation_is_active(animation) &&
            !advance_animation(timeline, animation, timeline->step_seconds, tick))
            return false;
        if (!animation->group && seg_animation_is_active(animation))
            enter_fast_path(timeline, &list->items[i]);
        else if (i < first_inactive_index)
            first_inactive_index = i;
    }
    if (first_inactive_index < entry_count) remove_inactive(timeline, list, first_inactive_index);
    return true;
}

bool seg_timeline_advance(seg_timeline *timeline, double step_seconds, uint64_t tick) {
    if (step_seconds != timeline->step_seconds) leave_all_fast_paths(timeline);
    timeline->step_seconds = step_seconds;
    timeline->advance_count++;
    size_t task_count = timeline->tasks.count;
    return advance_list(timeline, &timeline->animations, timeline->animations.count, tick) &&
           advance_list(timeline, &timeline->tasks, task_count, tick);
}

void seg_timeline_close(seg_timeline *timeline) {
    timeline->is_closed = true;
    leave_all_fast_paths(timeline);
    remove_inactive(timeline, &timeline->tasks, 0);
    remove_inactive(timeline, &timeline->animations, 0);
    SEG_ARRAY_RELEASE(timeline->env, timeline->tasks);
    SEG_ARRAY_RELEASE(timeline->env, timeline->animations);
}
