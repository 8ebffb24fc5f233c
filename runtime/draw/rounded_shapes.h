/* Circles and rounded rectangles that are drawn from coverage masks instead of being
 * tessellated. */
#ifndef SEG_DRAW_ROUNDED_SHAPES_H
#define SEG_DRAW_ROUNDED_SHAPES_H

#include "runtime/draw/shapes.h"

/* Returns the scale of the painter's transform if a coverage mask can draw corners of `radius`,
 * else 0. */
float seg_get_round_mask_scale(const seg_painter *painter, seg_shape_mode mode, seg_point radius,
                               int segment_count);

/* Draws a rounded rectangle whose corner arcs are centered on the four corners of `centers`. */
[[nodiscard]] bool seg_paint_round_mask(seg_painter *painter, seg_shape_mode mode, seg_rect centers,
                                        float radius, float scale);

#endif
