/* Draws the visible screens, bottom to top, with their backgrounds, dimming and transitions. */
#ifndef SEG_FLOW_COMPOSE_H
#define SEG_FLOW_COMPOSE_H

#include "runtime/draw/painter.h"
#include "runtime/flow/flow.h"
#include "runtime/view/viewport.h"

typedef struct seg_frame_context {
    const seg_viewport *viewport;
    double step_seconds;
    double tick_fraction; /* fraction of a tick by which transitions are extrapolated */
    double alpha;         /* interpolation factor for screens updated in the last tick */
} seg_frame_context;

/* Appends the frame to the painter's draw list. A failure halts the game. */
[[nodiscard]] bool seg_flow_compose(seg_flow *flow, seg_painter *painter,
                                    const seg_frame_context *frame);

#endif
