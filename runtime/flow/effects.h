/* Shader-based transitions, both built-in and custom. */
#ifndef SEG_FLOW_EFFECTS_H
#define SEG_FLOW_EFFECTS_H

#include "runtime/draw/painter.h"
#include "runtime/flow/flow.h"

static inline bool seg_is_shader_transition(seg_transition_kind kind) {
    return kind >= SEG_TRANSITION_PIXELATE && kind <= SEG_TRANSITION_SHADER;
}

/* A mask transition switches each pixel at its own threshold, instead of fading all uniformly. */
static inline bool seg_is_mask_transition(seg_transition_kind kind) {
    return kind >= SEG_TRANSITION_IRIS && kind <= SEG_TRANSITION_MASK;
}

/* Sets the painter's shader to the transition effect of `screen`, evaluated at `progress`. */
[[nodiscard]] bool seg_use_transition_effect(seg_flow *flow, seg_painter *painter,
                                             seg_screen *screen, float progress);

void seg_effects_release(seg_flow *flow);

#endif
