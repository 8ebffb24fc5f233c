/* The transform that a transition applies to a screen, for both drawing and pointer input. */
#ifndef SEG_FLOW_SCREEN_TRANSFORM_H
#define SEG_FLOW_SCREEN_TRANSFORM_H

#include "runtime/flow/transition.h"
#include "runtime/view/viewport.h"

/* The result of a script transition: a translation in logical units, and a rotation and scale about
 * the center. */
typedef struct seg_script_transform {
    float x, y, angle, scale_x, scale_y, opacity;
} seg_script_transform;

#define SEG_IDENTITY_SCRIPT_TRANSFORM ((seg_script_transform){0, 0, 0, 1, 1, 1})

/* Coordinates are pixels from the top left of the viewport's content area. */
typedef struct seg_screen_transform {
    seg_point size;
    float perspective; /* horizontal; applied before `matrix` */
    seg_affine matrix; /* an integer translation unless `needs_resampling` */
    bool needs_resampling;
    seg_pixel_box clip_box; /* the clip rectangle */
    float opacity;
    bool is_weighted; /* `opacity` is a cross-fade weight, not an independent fade */
} seg_screen_transform;

/* `script_transform` is used only by a script transition. */
seg_screen_transform seg_compute_screen_transform(const seg_transition_state *state,
                                                  double position,
                                                  const seg_script_transform *script_transform,
                                                  const seg_viewport *viewport);

seg_point seg_screen_transform_apply(const seg_screen_transform *transform, seg_point point);

/* Maps `point` from the window to the transformed screen. Both are in logical units. */
seg_point seg_screen_transform_unproject(const seg_screen_transform *transform,
                                         const seg_viewport *viewport, seg_point point);

#endif
