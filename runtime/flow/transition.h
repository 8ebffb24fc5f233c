/* Screen transitions: their kinds, parameters and progress. */
#ifndef SEG_FLOW_TRANSITION_H
#define SEG_FLOW_TRANSITION_H

#include "runtime/base/ease.h"
#include "runtime/base/geometry.h"

/* Slide, cover, reveal and wipe each have four values: left, right, up and down, in that order. */
typedef enum seg_transition_kind {
    SEG_TRANSITION_UNSET,
    SEG_TRANSITION_NONE,
    SEG_TRANSITION_FADE,
    SEG_TRANSITION_CROSS_FADE,
    SEG_TRANSITION_SLIDE,
    SEG_TRANSITION_COVER = SEG_TRANSITION_SLIDE + 4,
    SEG_TRANSITION_REVEAL = SEG_TRANSITION_COVER + 4,
    SEG_TRANSITION_WIPE = SEG_TRANSITION_REVEAL + 4,
    SEG_TRANSITION_ZOOM = SEG_TRANSITION_WIPE + 4,
    SEG_TRANSITION_FLIP,
    SEG_TRANSITION_PIXELATE,
    SEG_TRANSITION_IRIS,
    SEG_TRANSITION_DISSOLVE,
    SEG_TRANSITION_BLINDS,
    /* These three use a file, given in the transition's field of the same name as the kind. */
    SEG_TRANSITION_MASK,
    SEG_TRANSITION_SHADER,
    SEG_TRANSITION_SCRIPT,
    SEG_TRANSITION_KIND_COUNT
} seg_transition_kind;

/* A zero-initialized transition inherits every field; see seg_transition_inherit. */
typedef struct seg_transition {
    seg_transition_kind kind;
    bool has_on_seconds, has_off_seconds;
    double on_seconds, off_seconds;
    bool is_reversed; /* set when a pop plays the transition of its push backward */
    bool has_ease, has_color;
    seg_ease ease;
    float color[3];   /* the intermediate color of a fade */
    const char *path; /* owned by the catalog */
} seg_transition;

/* A transition, and the role of one screen in it. */
typedef struct seg_transition_state {
    seg_transition transition;
    bool is_incoming; /* the screen enters when the transition plays forward */
} seg_transition_state;

extern const seg_transition SEG_DEFAULT_TRANSITION;

/* The entry for SEG_TRANSITION_UNSET is NULL. */
extern const char *const SEG_TRANSITION_NAMES[SEG_TRANSITION_KIND_COUNT];

/* Returns `transition` with its unset fields copied from `defaults`. */
seg_transition seg_transition_inherit(seg_transition transition, const seg_transition *defaults);

double seg_transition_get_duration(const seg_transition *transition, bool is_entering);

static inline seg_transition_state seg_transition_create_state(const seg_transition *transition,
                                                               bool is_entering) {
    return (seg_transition_state){*transition, is_entering != transition->is_reversed};
}

/* The eased forward progress of the transition when the screen is at `position`. */
static inline float seg_transition_get_progress(const seg_transition_state *state,
                                                double position) {
    return (float)seg_ease_evaluate(state->transition.ease,
                                    state->is_incoming ? 1 - position : position);
}

#endif
