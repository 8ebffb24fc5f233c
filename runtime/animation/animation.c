#include "runtime/animation/animation.h"

#include "runtime/animation/timeline.h"

static constexpr double NOT_STARTED = -1;

void seg_animation_init(seg_animation *animation, seg_animation_kind kind) {
    animation->kind = kind;
    animation->time = NOT_STARTED;
    animation->iteration_count = 1;
}

void seg_animation_set_target(seg_animation *animation, seg_tween_target *target) {
    animation->target = target;
    animation->epoch = target->epoch;
}

/* Makes the timeline leave the fast path and read the state of `animation` again. */
static void invalidate_fast_path(seg_animation *animation) {
    if (animation->fast_path_start) animation->target->last_tween_id++;
}

void seg_animation_set_paused(seg_animation *animation, bool is_paused) {
    invalidate_fast_path(animation);
    animation->is_paused = is_paused;
}

double seg_animation_get_elapsed(const seg_animation *animation) {
    double time = animation->time;
    if (animation->fast_path_start)
        time += (double)(animation->timeline->advance_count - animation->fast_path_start) *
                animation->timeline->step_seconds;
    return fmax(0, fmin(time, seg_animation_get_total_duration(animation)));
}

void seg_animation_cancel(seg_animation *animation) {
    invalidate_fast_path(animation);
    if (animation->state == SEG_ANIMATION_RUNNING) animation->state = SEG_ANIMATION_CANCELED;
    for (seg_animation *member = animation->first_member; member; member = member->next)
        seg_animation_cancel(member);
}

bool seg_group_can_add(seg_env *env, const seg_animation *member, int member_number,
                       const seg_timeline *timeline) {
    if (member->kind >= SEG_ANIMATION_TASK)
        return seg_fail(env, "`members[%d]` is a task, which cannot be a member of a group",
                        member_number);
    if (member->group)
        return seg_fail(env, "`members[%d]` is already a member of a group", member_number);
    const char *invalid_state = member->state != SEG_ANIMATION_RUNNING ? "has already ended"
                                : member->is_paused                    ? "is paused"
                                : member->time >= 0                    ? "has already started"
                                                                       : nullptr;
    if (invalid_state)
        return seg_fail(env, "`members[%d]` %s; create it together with its group", member_number,
                        invalid_state);
    if (member->timeline != timeline)
        return seg_fail(env, "`members[%d]` and its group belong to different screens",
                        member_number);
    return member->group_depth < SEG_MAX_GROUP_DEPTH ||
           seg_fail(env, "`members[%d]` exceeds the maximum group nesting depth of %d, got %d",
                    member_number, SEG_MAX_GROUP_DEPTH, member->group_depth + 1);
}

void seg_group_add(seg_animation *group, seg_animation *member) {
    member->group = group;
    member->offset = group->kind == SEG_ANIMATION_SEQUENCE ? group->duration : 0;
    member->previous = group->last_member;
    *(group->last_member ? &group->last_member->next : &group->first_member) = member;
    group->last_member = member;
    group->cursor = group->first_member;
    group->duration =
        fmax(group->duration, member->offset + seg_animation_get_total_duration(member));
    if (group->group_depth <= member->group_depth) group->group_depth = member->group_depth + 1;
}

void seg_animation_start_frames(seg_animation *animation) {
    seg_node_image *image = &animation->node->state->image;
    animation->previous_frame = (uint16_t)image->frame;
    if (animation->delay > 0) return;
    animation->tween_id = ++animation->node->frame_owner_id;
    image->frame = seg_animation_get_frames(animation)[0];
}

void seg_group_restore_frames(const seg_animation *group, bool has_start_delay) {
    for (const seg_animation *member = group->last_member; member; member = member->previous) {
        bool member_has_start_delay = has_start_delay || group->delay > 0 || member->offset > 0;
        seg_group_restore_frames(member, member_has_start_delay);
        if (member->kind != SEG_ANIMATION_FRAMES || !member_has_start_delay) continue;
        seg_node_image *image = &member->node->state->image;
        if (image->sheet && member->previous_frame < image->sheet->frame_count)
            image->frame = member->previous_frame;
    }
}

/* A time within an animation. */
typedef struct playhead {
    double iteration; /* zero-based; -1 during the delay */
    double elapsed;   /* seconds since the start of `iteration` */
    bool is_at_end;
} playhead;

static playhead compute_playhead(const seg_animation *animation, double time) {
    double active_time = time - animation->delay, duration = animation->duration;
    if (time < 0 || active_time < -SEG_TIME_EPSILON) return (playhead){-1, 0};
    if (active_time >= duration * animation->iteration_count - SEG_TIME_EPSILON)
        return (playhead){animation->iteration_count - 1, duration, true};
    double iteration = (double)(int64_t)((active_time + SEG_TIME_EPSILON) / duration);
    return (playhead){iteration,
                      fmax(0, iteration > 0 ? active_time - iteration * duration : active_time)};
}

static bool is_reversed(const seg_animation *animation, double iteration) {
    return animation->is_yoyo && iteration > 0 && (int64_t)iteration % 2 == 1;
}

static double compute_fraction(const seg_animation *animation, playhead position) {
    double fraction = position.is_at_end       ? 1
                      : position.iteration < 0 ? 0
                                               : position.elapsed / animation->duration;
    return is_reversed(animation, position.iteration) ? 1 - fraction : fraction;
}

static bool notify_listener(seg_seek_context context, seg_animation *animation,
                            seg_animation_event event) {
    return context.timeline->listener->on_event(context.timeline->user, animation, event);
}

static seg_tween_id *get_track_owner(seg_animation *tween, int track_index) {
    return tween->kind == SEG_ANIMATION_NODE_TWEEN
               ? &tween->node->owner_ids[seg_get_node_tracks(tween)[track_index].property]
               : seg_get_field_tracks(tween)[track_index].owner_id;
}

static bool begin_tween(seg_seek_context context, seg_animation *tween) {
    /* A field can be reached through several targets, so the new id must also exceed the id of each
     * field's current owner. */
    for (int i = 0; i < tween->item_count; i++)
        if ((int16_t)(*get_track_owner(tween, i) - tween->target->last_tween_id) > 0)
            tween->target->last_tween_id = *get_track_owner(tween, i);
    tween->tween_id = ++tween->target->last_tween_id;
    for (int i = 0; i < tween->item_count; i++) *get_track_owner(tween, i) = tween->tween_id;
    if (tween->has_start_values) return true;
    if (!tween->node && !notify_listener(context, tween, SEG_EVENT_READ_FIELDS)) return false;
    for (int i = 0; tween->node && i < tween->item_count; i++) {
        seg_node_track *track = &seg_get_node_tracks(tween)[i];
        float current_value = tween->node->state->current[track->property];
        track->from = isnan(current_value) ? track->to : current_value;
    }
    return tween->has_start_values = true;
}

static bool is_superseded(seg_animation *tween) {
    for (int i = 0; i < tween->item_count; i++)
        if (*get_track_owner(tween, i) == tween->tween_id) return false;
    return tween->item_count > 0;
}

bool seg_tween_get_linear_segment(seg_animation *tween, seg_linear_segment *segment) {
    playhead position = compute_playhead(tween, tween->time);
    if (position.iteration < 0 || position.is_at_end) return false;
    for (int i = 0; i < tween->item_count; i++)
        if (*get_track_owner(tween, i) != tween->tween_id) return false;
    *segment =
        (seg_linear_segment){compute_fraction(tween, position),
                             (is_reversed(tween, position.iteration) ? -1 : 1) / tween->duration,
                             tween->duration - position.elapsed - 2 * SEG_TIME_EPSILON};
    return true;
}

static bool seek_tween(seg_seek_context context, seg_animation *tween, playhead from, playhead to) {
    if ((from.iteration < 0 || from.is_at_end) && !begin_tween(context, tween)) {
        seg_animation_cancel(tween);
        return false;
    }
    if (!tween->group && is_superseded(tween)) seg_animation_cancel(tween);
    double progress = seg_ease_evaluate(tween->ease, compute_fraction(tween, to));
    if (!tween->node) {
        tween->progress = progress;
        return !seg_animation_is_active(tween) ||
               notify_listener(context, tween, SEG_EVENT_WRITE_FIELDS);
    }
    seg_node *node = tween->node;
    seg_node_state_begin_change(node->state, context.tick);
    if (context.skips_repeats || (from.iteration >= 0 && from.iteration != to.iteration &&
                                  to.iteration >= 0 && !tween->is_yoyo))
        seg_node_state_snap(node->state, context.tick);
    for (int i = 0; i < tween->item_count; i++) {
        const seg_node_track *track = &seg_get_node_tracks(tween)[i];
        if (node->owner_ids[track->property] == tween->tween_id)
            node->state->current[track->property] =
                progress == 1 ? track->to : seg_interpolate_track(track, (float)progress);
    }
    return true;
}

/* The frame animation that started last owns the sprite. The sprite's sheet may have been replaced
 * by a sheet with fewer frames. */
static void seek_frames(seg_animation *animation, playhead from, playhead to) {
    seg_node *sprite = animation->node;
    if ((from.iteration < 0 || from.is_at_end) && (animation->group || animation->delay > 0))
        animation->tween_id = ++sprite->frame_owner_id;
    if (animation->tween_id != sprite->frame_owner_id) {
        if (!animation->group) seg_animation_cancel(animation);
        return;
    }
    int index = (int)(seg_ease_evaluate(animation->ease, compute_fraction(animation, to)) *
                          animation->item_count +
                      (is_reversed(animation, to.iteration) ? -1e-4 : 1e-4));
    int frame = seg_animation_get_frames(
        animation)[index < 0                       ? 0
                   : index < animation->item_count ? index
                                                   : animation->item_count - 1];
    if (sprite->state->image.sheet && frame < sprite->state->image.sheet->frame_count)
        sprite->state->image.frame = frame;
}

static bool seek_timer(seg_seek_context context, seg_animation *timer, playhead from, playhead to) {
    int64_t fire_count =
        (int64_t)(fmax(0, to.iteration) + to.is_at_end - fmax(0, from.iteration) - from.is_at_end);
    if (context.skips_repeats && fire_count > 1) fire_count = 1;
    for (; !context.is_silent && fire_count > 0 && seg_animation_is_active(timer); fire_count--)
        if (!notify_listener(context, timer, SEG_EVENT_FIRE)) return false;
    return true;
}

static bool has_ended(const seg_animation *member) {
    return !seg_animation_is_active(member) ||
           member->time >= seg_animation_get_total_duration(member) - SEG_TIME_EPSILON;
}

static double compute_member_time(const seg_animation *member, double time) {
    return time < member->offset - SEG_TIME_EPSILON ? NOT_STARTED : fmax(0, time - member->offset);
}

static bool seek_members(seg_seek_context context, seg_animation *group, double time,
                         bool is_backward) {
    if (is_backward) {
        context.is_silent = true;
        group->cursor = group->first_member;
        for (seg_animation *member = group->last_member; member; member = member->previous)
            if (!seg_animation_seek(context, member, compute_member_time(member, time)))
                return false;
        return true;
    }
    for (seg_animation *member = group->cursor; member; member = member->next) {
        double member_time = compute_member_time(member, time);
        if (member_time < 0) break;
        if (!seg_animation_seek(context, member, member_time)) return false;
        if (member == group->cursor && has_ended(member)) group->cursor = member->next;
    }
    return true;
}

/* Counts `animation` and its members, at any depth, that have a target, and the active ones among
 * them. */
static void count_targets(const seg_animation *animation, int *total_count, int *active_count) {
    *total_count += animation->target != nullptr;
    *active_count += animation->target && seg_animation_is_active(animation);
    for (const seg_animation *member = animation->first_member; member; member = member->next)
        count_targets(member, total_count, active_count);
}

static bool are_all_targets_inactive(const seg_animation *group) {
    int total_count = 0, active_count = 0;
    count_targets(group, &total_count, &active_count);
    return total_count > 0 && active_count == 0;
}

static bool seek_group(seg_seek_context context, seg_animation *group, playhead from, playhead to,
                       bool is_forward) {
    if (to.iteration < 0) return seek_members(context, group, NOT_STARTED, true);
    int64_t iteration = (int64_t)fmax(0, from.iteration), last_iteration = (int64_t)to.iteration;
    while (iteration != last_iteration && seg_animation_is_active(group)) {
        bool is_backward = is_reversed(group, (double)iteration) == is_forward;
        if (!seek_members(context, group, is_backward ? NOT_STARTED : group->duration, is_backward))
            return false;
        if (are_all_targets_inactive(group)) seg_animation_cancel(group);
        seg_seek_context rewind_context = {context.timeline, context.tick, .skips_repeats = true,
                                           .is_silent = true};
        if (!group->is_yoyo &&
            !seek_members(rewind_context, group, is_backward ? group->duration : NOT_STARTED,
                          !is_backward))
            return false;
        iteration += is_forward ? 1 : -1;
        /* A yoyo keeps the iteration's parity, to enter `last_iteration` from the correct end. */
        if (context.skips_repeats)
            iteration = last_iteration - (group->is_yoyo ? (last_iteration - iteration) % 2 : 0);
    }
    bool is_last_reversed = is_reversed(group, to.iteration);
    double time = is_last_reversed ? group->duration - to.elapsed : to.elapsed;
    return seek_members(context, group, is_last_reversed && to.is_at_end ? NOT_STARTED : time,
                        is_last_reversed == is_forward);
}

bool seg_animation_seek(seg_seek_context context, seg_animation *animation, double time) {
    if (!seg_animation_is_active(animation)) return true;
    playhead from = compute_playhead(animation, animation->time),
             to = compute_playhead(animation, time);
    bool is_forward = time >= animation->time, ok = true;
    animation->time = time;
    if ((from.iteration < 0 && to.iteration < 0) ||
        (from.is_at_end && to.is_at_end && animation->group))
        return true;
    context.is_silent |= !is_forward;
    animation->is_executing = true;
    switch (animation->kind) {
    case SEG_ANIMATION_NODE_TWEEN:
    case SEG_ANIMATION_FIELD_TWEEN: ok = seek_tween(context, animation, from, to); break;
    case SEG_ANIMATION_FRAMES: seek_frames(animation, from, to); break;
    case SEG_ANIMATION_TIMER: ok = seek_timer(context, animation, from, to); break;
    default: ok = seek_group(context, animation, from, to, is_forward); break;
    }
    animation->is_executing = false;
    if (!ok || !to.is_at_end || !seg_animation_is_active(animation)) return ok;
    if (!animation->group) seg_animation_mark_finished(animation);
    return context.is_silent || !animation->has_done_callback ||
           notify_listener(context, animation, SEG_EVENT_FINISH);
}

void seg_animation_mark_finished(seg_animation *animation) {
    invalidate_fast_path(animation);
    if (seg_animation_is_active(animation)) animation->state = SEG_ANIMATION_FINISHED;
    for (seg_animation *member = animation->first_member; member; member = member->next)
        seg_animation_mark_finished(member);
}
