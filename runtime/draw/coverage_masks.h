/* Coverage masks in the atlas for anti-aliased round corners and line edges, so that a circle or a
 * line segment is a single quad. */
#ifndef SEG_DRAW_COVERAGE_MASKS_H
#define SEG_DRAW_COVERAGE_MASKS_H

#include "runtime/draw/painter.h"

/* The mask of a circle or rounded square, filled or outlined. Its outer edge lies on a texel
 * boundary, so that a pixel-aligned straight edge stays sharp. Lengths are in texels. */
typedef struct seg_round_mask {
    const seg_atlas_cell *cell;
    float radius;
    float center_offset; /* distance from the cell's edge to the first corner's center */
    float corner_size;   /* length at each end that must not be stretched */
} seg_round_mask;

/* Returns whether masks support `radius` and `line_width`, both in pixels. `line_width` is 0 for a
 * fill. */
bool seg_can_use_round_mask(float radius, float line_width);

/* Finds or creates the mask of a rounded square if `has_edges` is true, else of a circle. */
[[nodiscard]] bool seg_get_round_mask(seg_painter *painter, float radius, float line_width,
                                      bool has_edges, seg_round_mask *mask);

/* A row of white texels surrounded by transparent texels. */
typedef struct seg_line_mask {
    seg_surface *surface;
    float left_u, right_u;         /* u at the centers of the transparent end texels */
    float opaque_v, transparent_v; /* v of the white row, and of the adjacent transparent row */
    float texel_count;
} seg_line_mask;

/* `width` is in pixels. */
[[nodiscard]] bool seg_get_line_mask(seg_painter *painter, float width, seg_line_mask *mask);

#endif
