/* Strokes polylines at the painter's line width, with miter joins. */
#ifndef SEG_DRAW_STROKE_H
#define SEG_DRAW_STROKE_H

#include "runtime/draw/painter.h"

static inline float seg_compute_distance(seg_point from, seg_point to) {
    return sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

/* Returns the unit normal that points to the left, on screen, of the direction from `from` to
 * `to`. */
static inline seg_point seg_compute_normal(seg_point from, seg_point to) {
    float inverse_length = 1 / seg_compute_distance(from, to);
    return (seg_point){(to.y - from.y) * inverse_length, (from.x - to.x) * inverse_length};
}

/* Returns the miter offset: the intersection of two edges, each offset by its unit normal. Returns
 * `normal` if the miter length exceeds `limit`. */
static inline seg_point seg_compute_miter(seg_point normal, seg_point adjacent_normal,
                                          float limit) {
    float one_plus_cosine = 1 + normal.x * adjacent_normal.x + normal.y * adjacent_normal.y;
    if (!(one_plus_cosine > 2 / (limit * limit))) return normal;
    float scale = 1 / one_plus_cosine;
    return (seg_point){(normal.x + adjacent_normal.x) * scale,
                       (normal.y + adjacent_normal.y) * scale};
}

/* Removes consecutive duplicate points, and the last point if it duplicates the first, in which
 * case `*is_closed` is set. Returns the new point count. */
size_t seg_remove_duplicate_points(seg_point *points, size_t point_count, float tolerance,
                                   bool *is_closed);

/* May modify `points`. A polyline whose last point equals its first is treated as closed. */
[[nodiscard]] bool seg_stroke_polyline(seg_painter *painter, seg_point *points, size_t point_count,
                                       bool is_closed);

#endif
