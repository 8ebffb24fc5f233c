#include "runtime/draw/rounded_shapes.h"

#include "runtime/draw/coverage_masks.h"

float seg_get_round_mask_scale(const seg_painter *painter, seg_shape_mode mode, seg_point radius,
                               int segment_count) {
    const seg_affine *m = &painter->transform;
    if (segment_count || radius.x != radius.y || painter->style.program ||
        !seg_painter_is_antialiasing(painter))
        return 0;
    float scale = sqrtf(m->a * m->a + m->b * m->b), line_width = painter->style.line_width * scale;
    /* A window's width and height are rounded separately, so its x and y scales may differ
     * slightly. */
    bool is_uniform_scale = fabsf(m->a - m->d) + fabsf(m->b + m->c) <= scale * 0.01F;
    bool is_visible = mode == SEG_SHAPE_FILL || line_width > 0;
    return is_uniform_scale && is_visible &&
                   seg_can_use_round_mask(radius.x * scale, mode == SEG_SHAPE_FILL ? 0 : line_width)
               ? scale
               : 0;
}

/* The nine-slice grid lines along one axis: the shape's two edges, and the inner ends of its
 * corners. */
typedef struct slice_axis {
    float positions[4], texels[4];
} slice_axis;

/* Corners that would overlap are clipped at the midpoint. `texel_size` is in the shape's units. */
static slice_axis compute_slice_axis(const seg_round_mask *mask, float texel_size,
                                     float first_center, float center_distance, float first_texel,
                                     float texel_count) {
    float start = first_center - mask->center_offset * texel_size,
          end = first_center + center_distance + mask->center_offset * texel_size;
    float max_corner_size = mask->center_offset + center_distance / texel_size / 2,
          corner_size = mask->corner_size < max_corner_size ? mask->corner_size : max_corner_size;
    return (slice_axis){
        {start, start + corner_size * texel_size, end - corner_size * texel_size, end},
        {first_texel, first_texel + corner_size, first_texel + texel_count - corner_size,
         first_texel + texel_count}};
}

bool seg_paint_round_mask(seg_painter *painter, seg_shape_mode mode, seg_rect centers, float radius,
                          float scale) {
    const seg_affine m = painter->transform;
    const seg_rgba color = painter->style.rgba;
    bool has_edges = centers.width > 0 || centers.height > 0, is_filled = mode == SEG_SHAPE_FILL;
    seg_round_mask mask;
    if (!seg_get_round_mask(painter, radius * scale,
                            is_filled ? 0 : painter->style.line_width * scale, has_edges, &mask))
        return false;
    seg_rect cell = seg_box_to_rect(mask.cell->texel_bounds);
    float texel_size = radius / mask.radius, to_uv = 1 / (float)mask.cell->surface->width;
    if (!has_edges) {
        seg_surface_region region = {mask.cell->surface, .u0 = cell.x * to_uv, .v0 = cell.y * to_uv,
                                     .u1 = (cell.x + cell.width) * to_uv,
                                     .v1 = (cell.y + cell.height) * to_uv};
        seg_point origin = seg_affine_apply(&m, centers.x - mask.center_offset * texel_size,
                                            centers.y - mask.center_offset * texel_size);
        return seg_paint_region(painter, &region, SEG_FILTER_LINEAR,
                                (seg_point){cell.width * texel_size, cell.width * texel_size},
                                &(seg_affine){m.a, m.b, m.c, m.d, origin.x, origin.y});
    }
    seg_quad *quad = seg_draw_list_add_quads(&painter->list, mask.cell->surface, SEG_FILTER_LINEAR,
                                             8 + is_filled);
    if (!quad) return false;
    slice_axis x_slices =
        compute_slice_axis(&mask, texel_size, centers.x, centers.width, cell.x, cell.width);
    slice_axis y_slices =
        compute_slice_axis(&mask, texel_size, centers.y, centers.height, cell.y, cell.height);
    seg_vertex grid[4][4];
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            seg_point position = seg_affine_apply(&m, x_slices.positions[x], y_slices.positions[y]);
            grid[y][x] = (seg_vertex){position.x, position.y, x_slices.texels[x] * to_uv,
                                      y_slices.texels[y] * to_uv, color};
        }
    }
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            if (is_filled || x != 1 || y != 1)
                *quad++ =
                    (seg_quad){{grid[y][x], grid[y][x + 1], grid[y + 1][x + 1], grid[y + 1][x]}};
    return true;
}
