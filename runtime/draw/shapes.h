/* Filled and outlined shapes. The painter's transform applies to all coordinates. A `segment_count`
 * of 0 selects a count from the shape's size in pixels. */
#ifndef SEG_DRAW_SHAPES_H
#define SEG_DRAW_SHAPES_H

#include "runtime/draw/painter.h"

constexpr int SEG_MAX_SEGMENTS = 65536;

typedef enum seg_shape_mode {
    SEG_SHAPE_FILL,
    SEG_SHAPE_OUTLINE,
    SEG_SHAPE_OPEN_LINE
} seg_shape_mode;
typedef enum seg_arc_type { SEG_ARC_PIE, SEG_ARC_OPEN, SEG_ARC_CLOSED } seg_arc_type;

typedef struct seg_arc {
    seg_point center, radius;
    float start_angle, end_angle; /* radians, clockwise from the positive x axis */
    int segment_count;
} seg_arc;

/* Draws `painter->path`, and may modify its points. A filled path must be convex. */
[[nodiscard]] bool seg_paint_path(seg_painter *painter, seg_shape_mode mode);

[[nodiscard]] bool seg_paint_rectangle(seg_painter *painter, seg_shape_mode mode, seg_rect rect);
[[nodiscard]] bool seg_paint_rounded_rectangle(seg_painter *painter, seg_shape_mode mode,
                                               seg_rect rect, seg_point radius, int segment_count);
[[nodiscard]] bool seg_paint_ellipse(seg_painter *painter, seg_shape_mode mode, seg_point center,
                                     seg_point radius, int segment_count);
[[nodiscard]] bool seg_paint_arc(seg_painter *painter, seg_shape_mode mode, seg_arc_type type,
                                 seg_arc arc);

#endif
