/* Animations: tweens, frame animations, timers, groups, tasks and emitters. The caller owns each
 * animation's memory. The animation and its target must stay valid until the timeline releases
 * it. */
#ifndef SEG_ANIMATION_ANIMATION_H
#define SEG_ANIMATION_ANIMATION_H

#include "runtime/base/ease.h"
#include "runtime/scene/node.h"

constexpr int SEG_MAX_GROUP_DEPTH = 32;

/* Tolerance of time comparisons, in seconds. Accumulated time steps have rounding errors. */
constexpr double SEG_TIME_EPSILON = 1e-6;

/* Minimum duration of a repeated iteration, in seconds. It bounds the work done in one tick. */
constexpr double SEG_MIN_REPEAT_SECONDS = 0.001;

typedef enum seg_animation_kind : uint8_t {
    SEG_ANIMATION_NODE_TWEEN,
    SEG_ANIMATION_FIELD_TWEEN, /* of table fields, which the listener accesses */
    SEG_ANIMATION_FRAMES,
    SEG_ANIMATION_TIMER,
    SEG_ANIMATION_SEQUENCE,
    SEG_ANIMATION_PARALLEL,
    SEG_ANIMATION_TASK,
    SEG_ANIMATION_EMITTER
} seg_animation_kind;

typedef enum seg_animation_state : uint8_t {
    SEG_ANIMATION_RUNNING,
    SEG_ANIMATION_FINISHED,
    SEG_ANIMATION_CANCELED
} seg_animation_state;

typedef enum seg_animation_event {
    SEG_EVENT_READ_FIELDS,  /* a field tween needs `from` for each track */
    SEG_EVENT_WRITE_FIELDS, /* a field tween has a new `progress` */
    SEG_EVENT_FIRE,         /* a timer expired, or a task's wait ended */
    SEG_EVENT_FINISH
} seg_animation_event;

typedef struct seg_node_track {
    float from, to;
    seg_property property;
} seg_node_track;

typedef struct seg_field_track {
    double from, to;
    seg_tween_id *owner_id;
} seg_field_track;

typedef struct seg_animation seg_animation;
typedef struct seg_timeline seg_timeline;

/* The tracks, or the uint16_t frame indices, follow this struct in memory. */
struct seg_animation {
    seg_timeline *timeline;
    int handle_ref;  /* reserved for the listener */
    int group_depth; /* nesting depth of the member groups */
    /* The members of a group. Those before `cursor` have ended. */
    seg_animation *first_member, *last_member, *cursor;
    seg_animation *next, *previous;
    double offset;                          /* start time within `group` */
    double progress;                        /* field tweens only */
    const seg_animation *awaited_animation; /* tasks only */

    seg_animation *group;
    double time;              /* seconds since the start; negative before it */
    uint64_t fast_path_start; /* the `advance_count` at which `time` was exact, or 0 */
    /* `duration` is that of one iteration. For a task, it is the remaining wait. */
    double delay, duration, iteration_count;
    seg_node *node;
    seg_tween_target *target; /* may be NULL */
    int item_count;           /* number of tracks or frames */
    uint16_t epoch, previous_frame;
    seg_tween_id tween_id;
    seg_animation_kind kind;
    seg_animation_state state;
    seg_ease ease;
    bool is_yoyo, is_paused, has_start_values, has_done_callback, is_executing;
};

static inline seg_node_track *seg_get_node_tracks(seg_animation *animation) {
    return (seg_node_track *)(animation + 1);
}

static inline float seg_interpolate_track(const seg_node_track *track, float progress) {
    return track->from + (track->to - track->from) * progress;
}

static inline seg_field_track *seg_get_field_tracks(seg_animation *animation) {
    return (seg_field_track *)(animation + 1);
}

static inline uint16_t *seg_animation_get_frames(seg_animation *animation) {
    return (uint16_t *)(animation + 1);
}

static inline double seg_animation_get_total_duration(const seg_animation *animation) {
    return animation->delay + animation->duration * animation->iteration_count;
}

/* Initializes zeroed memory as one iteration with a duration of 0. */
void seg_animation_init(seg_animation *animation, seg_animation_kind kind);

/* After this call, incrementing `target->epoch` cancels `animation`. */
void seg_animation_set_target(seg_animation *animation, seg_tween_target *target);

/* Returns true until `animation` finishes or is canceled. */
static inline bool seg_animation_is_active(const seg_animation *animation) {
    return animation->state == SEG_ANIMATION_RUNNING &&
           (!animation->target || animation->target->epoch == animation->epoch);
}

void seg_animation_cancel(seg_animation *animation);

void seg_animation_set_paused(seg_animation *animation, bool is_paused);
double seg_animation_get_elapsed(const seg_animation *animation);

/* The rest of a node tween's current iteration: `fraction` changes by `rate` per second, for
 * `duration` seconds. */
typedef struct seg_linear_segment {
    double fraction, rate, duration;
} seg_linear_segment;

/* Returns false during the delay, at the end, or if another tween owns one of the properties. */
[[nodiscard]] bool seg_tween_get_linear_segment(seg_animation *tween, seg_linear_segment *segment);

/* Marks `animation` and its members as finished, without seeking to the end. */
void seg_animation_mark_finished(seg_animation *animation);

/* Sets the error and returns false if `member` cannot be added to a group on `timeline`.
 * `member_number` is its 1-based index in `members`, for the error message. */
[[nodiscard]] bool seg_group_can_add(seg_env *env, const seg_animation *member, int member_number,
                                     const seg_timeline *timeline);
void seg_group_add(seg_animation *group, seg_animation *member);

/* A frame animation displays its first frame as soon as it is created. seg_group_restore_frames
 * reverts that for the members of `group` that start later. */
void seg_animation_start_frames(seg_animation *animation);
void seg_group_restore_frames(const seg_animation *group, bool has_start_delay);

/* Parameters of one seg_animation_seek call. */
typedef struct seg_seek_context {
    const seg_timeline *timeline;
    uint64_t tick;
    bool skips_repeats; /* skips the intermediate iterations */
    bool is_silent;     /* no fire or finish events, as in a backward seek */
} seg_seek_context;

/* Moves a tween, frame animation, timer or group to `time`, which may be earlier than its current
 * time or past its end. Returns false if the listener fails. */
[[nodiscard]] bool seg_animation_seek(seg_seek_context context, seg_animation *animation,
                                      double time);

#endif
