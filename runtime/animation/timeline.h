/* The animations of one screen, or of the whole game. A zeroed seg_timeline is empty. */
#ifndef SEG_ANIMATION_TIMELINE_H
#define SEG_ANIMATION_TIMELINE_H

#include "runtime/animation/animation.h"

typedef struct seg_animation_listener {
    /* May start and cancel animations. To halt the game, it sets the error and returns false. */
    bool (*on_event)(void *user, seg_animation *animation, seg_animation_event event);
    /* Called when the timeline no longer references `animation`. */
    void (*release)(void *user, seg_animation *animation);
} seg_animation_listener;

constexpr int SEG_MAX_FAST_PATH_TRACKS = 5;

/* A node tween's fraction is linear in time until its iteration ends, or another tween of its node
 * starts or stops. Until then it takes the fast path: a tick reads only this entry and
 * `node_state`. */
typedef struct seg_timeline_entry {
    seg_animation *animation;
    seg_node_state *node_state;     /* NULL unless on the fast path */
    uint32_t start_advance, length; /* counted in advances */
    float fraction, rate;           /* at `start_advance`; change per advance */
    seg_tween_target target_snapshot;
    seg_ease ease;
    uint8_t track_count;
    seg_property properties[SEG_MAX_FAST_PATH_TRACKS];
    float from[SEG_MAX_FAST_PATH_TRACKS], delta[SEG_MAX_FAST_PATH_TRACKS];
} seg_timeline_entry;

typedef SEG_ARRAY(seg_timeline_entry) seg_animation_list;

struct seg_timeline {
    /* `env`, `listener` and `user` must be set before the first animation is added. */
    seg_env *env;
    const seg_animation_listener *listener;
    void *user;
    seg_animation_list animations, tasks; /* oldest first */
    uint64_t start_count, advance_count;
    double step_seconds; /* of the last advance */
    bool is_closed;
};

/* Reserves capacity for one animation of `kind`, so that seg_timeline_add cannot fail. */
[[nodiscard]] bool seg_timeline_reserve(seg_timeline *timeline, seg_animation_kind kind);
void seg_timeline_add(seg_timeline *timeline, seg_animation *animation);

/* Advances each animation by `step_seconds`, then each task. Animations and tasks that start during
 * the call first advance in the next call. */
[[nodiscard]] bool seg_timeline_advance(seg_timeline *timeline, double step_seconds, uint64_t tick);

/* Cancels and releases all animations, and sets `is_closed`. Nothing may be added afterward. */
void seg_timeline_close(seg_timeline *timeline);

/* Like seg_timeline_close, but leaves `timeline` empty and open. */
static inline void seg_timeline_reset(seg_timeline *timeline) {
    seg_timeline_close(timeline);
    *timeline = (seg_timeline){};
}

#endif
