#include "runtime/scene/tiles.h"

#include "runtime/base/hash.h"

static uint64_t hash_cell(int column, int row, int frame) {
    return frame ? seg_hash_uint64((uint64_t)row << 32 | (uint64_t)column, (uint64_t)frame << 48)
                 : 0;
}

void seg_tiles_set_cell(seg_tiles *tiles, int column, int row, int frame) {
    uint16_t *cell = &tiles->cells[(size_t)row * (size_t)tiles->column_count + (size_t)column];
    tiles->hash ^= hash_cell(column, row, *cell) ^ hash_cell(column, row, frame);
    *cell = (uint16_t)frame;
}

void seg_tiles_resize(seg_tiles *tiles, int column_count, int row_count, uint16_t *cells) {
    seg_tiles old_tiles = *tiles;
    *tiles = (seg_tiles){old_tiles.node, column_count, row_count, cells};
    for (int row = 0; row < row_count && row < old_tiles.row_count; row++)
        for (int column = 0; column < column_count && column < old_tiles.column_count; column++)
            seg_tiles_set_cell(tiles, column, row, seg_tiles_get_cell(&old_tiles, column, row));
}

seg_point seg_tiles_get_size(const seg_tiles *tiles) {
    seg_point cell_size = seg_node_image_get_size(&tiles->node.state->image);
    return (seg_point){cell_size.x * (float)tiles->column_count,
                       cell_size.y * (float)tiles->row_count};
}

/* `grid_transform` maps (column, row) to pixels. */
static seg_pixel_box compute_visible_cells(const seg_tiles *tiles, const seg_affine *grid_transform,
                                           seg_pixel_box clip) {
    seg_point min_cell = {INFINITY, INFINITY}, max_cell = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        seg_point position =
            seg_affine_apply_inverse(grid_transform, (float)(corner & 1 ? clip.right : clip.left),
                                     (float)(corner & 2 ? clip.bottom : clip.top));
        min_cell = (seg_point){fminf(min_cell.x, position.x), fminf(min_cell.y, position.y)};
        max_cell = (seg_point){fmaxf(max_cell.x, position.x), fmaxf(max_cell.y, position.y)};
    }
    float column_count = (float)tiles->column_count, row_count = (float)tiles->row_count;
    return (seg_pixel_box){(int)seg_clamp(min_cell.x, 0, column_count),
                           (int)seg_clamp(min_cell.y, 0, row_count),
                           (int)seg_clamp(ceilf(max_cell.x), 0, column_count),
                           (int)seg_clamp(ceilf(max_cell.y), 0, row_count)};
}

/* Adjacent cells compute a shared corner identically, so no seam appears between them. */
static seg_vertex create_vertex(const seg_affine *grid_transform, int column, int row, float u,
                                float v, seg_rgba color) {
    seg_point position = seg_affine_apply(grid_transform, (float)column, (float)row);
    return (seg_vertex){position.x, position.y, u, v, color};
}

bool seg_tiles_paint(const seg_scene_context *context, const seg_tiles *tiles, seg_point size,
                     const seg_affine *m) {
    seg_node_image image = tiles->node.state->image;
    if (!seg_node_image_has_texture(&image) ||
        m->a * m->d * size.x * size.y == m->b * m->c * size.x * size.y)
        return true;
    seg_painter *painter = context->painter;
    seg_affine grid_transform =
        seg_affine_compose(m, &(seg_affine){size.x / (float)tiles->column_count, 0, 0,
                                            size.y / (float)tiles->row_count, 0, 0});
    seg_pixel_box visible_cells = compute_visible_cells(tiles, &grid_transform, painter->list.clip);
    seg_rgba color = painter->style.rgba;
    int frame_count = image.sheet ? image.sheet->frame_count : 1, resolved_frame = 0;
    seg_texture_region texture_region = {};
    const seg_surface_region *region = &texture_region.region;
    for (int row = visible_cells.top; row < visible_cells.bottom; row++) {
        for (int column = visible_cells.left; column < visible_cells.right; column++) {
            int frame = seg_tiles_get_cell(tiles, column, row);
            if (frame == 0 || frame > frame_count) continue;
            if (frame != resolved_frame) {
                image.frame = frame - 1;
                if (!seg_node_image_resolve(context, &image, &texture_region)) return false;
                seg_texture_region_inset(&texture_region, &grid_transform, (seg_point){1, 1});
                resolved_frame = frame;
            }
            seg_quad *quad =
                seg_draw_list_add_quads(&painter->list, region->surface, texture_region.filter, 1);
            if (!quad) return false;
            quad->corners[0] =
                create_vertex(&grid_transform, column, row, region->u0, region->v0, color);
            quad->corners[1] =
                create_vertex(&grid_transform, column + 1, row, region->u1, region->v0, color);
            quad->corners[2] =
                create_vertex(&grid_transform, column + 1, row + 1, region->u1, region->v1, color);
            quad->corners[3] =
                create_vertex(&grid_transform, column, row + 1, region->u0, region->v1, color);
        }
    }
    return true;
}
