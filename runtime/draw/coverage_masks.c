#include "runtime/draw/coverage_masks.h"

/* Radii and line widths are quantized, so that animating one creates a bounded number of masks. */
constexpr int RADIUS_STEPS = 4;
constexpr int WIDTH_STEPS = 8;
constexpr int MAX_RADIUS = 48;
constexpr int MAX_LINE_WIDTH = 256;

/* The length of the stretchable straight edge between two corners. */
constexpr int EDGE_TEXEL_COUNT = 2;

/* A mask's key packs its kind, line width and radius into one integer. */
enum { MASK_CIRCLE, MASK_ROUNDED_SQUARE, MASK_LINE };
static uint32_t encode_mask_key(int kind, int width_steps, int radius_steps) {
    return (uint32_t)(kind << 20 | width_steps << 10 | radius_steps);
}

static void set_coverage(uint8_t *row, int x, float coverage) {
    memset(row + (ptrdiff_t)x * SEG_BYTES_PER_PIXEL, (int)(coverage * 255 + 0.5F),
           SEG_BYTES_PER_PIXEL);
}

/* Returns the distance of a texel from the corner's center along one axis. Linear filtering of a
 * straight edge also samples the nearest texel of each corner, so that texel gets offset 0, like
 * the edge. */
static float get_corner_offset(int texel_index, int cell_size, const seg_round_mask *mask,
                               bool has_edges) {
    if (has_edges && 2 * texel_index >= cell_size) texel_index = cell_size - 1 - texel_index;
    return has_edges && (float)texel_index + 1 >= mask->corner_size
               ? 0
               : mask->center_offset - 0.5F - (float)texel_index;
}

static void rasterize_round_mask(const seg_round_mask *mask, int cell_size, float line_width,
                                 bool has_edges) {
    for (int y = 0; y < cell_size; y++) {
        for (int x = 0; x < cell_size; x++) {
            float distance = hypotf(get_corner_offset(x, cell_size, mask, has_edges),
                                    get_corner_offset(y, cell_size, mask, has_edges));
            float signed_distance = mask->radius + 0.5F - distance;
            float inner_coverage =
                line_width > 0 ? seg_clamp(signed_distance - line_width / 2, 0, 1) : 0;
            set_coverage(seg_atlas_cell_get_row(mask->cell, y), x,
                         seg_clamp(signed_distance + line_width / 2, 0, 1) - inner_coverage);
        }
    }
}

/* Sets `*is_new` if the cell was added. A frame reuses a few masks many times, so a direct-mapped
 * cache is checked before the atlas. */
static const seg_atlas_cell *find_or_add_cell(seg_painter *painter, uint32_t mask_key, int width,
                                              int height, bool *is_new) {
    seg_mask_cache_entry *cache_entry =
        &painter->mask_cache[(mask_key * 0x9E3779B1U >> 24) % SEG_MASK_CACHE_SIZE];
    *is_new = false;
    if (cache_entry->mask_key == mask_key && cache_entry->generation == painter->atlas.generation)
        return cache_entry->cell;
    seg_atlas_cell_key key = {painter->mask_owner_id, {(int32_t)mask_key}};
    const seg_atlas_cell *cell = seg_atlas_find(&painter->atlas, &key);
    *is_new = !cell;
    if (!cell) cell = seg_atlas_add(&painter->atlas, &key, width, height);
    if (cell) *cache_entry = (seg_mask_cache_entry){mask_key, painter->atlas.generation, cell};
    return cell;
}

bool seg_can_use_round_mask(float radius, float line_width) {
    return radius >= 2 && radius <= MAX_RADIUS &&
           (line_width == 0 || (line_width >= 0.5F && line_width <= radius));
}

bool seg_get_round_mask(seg_painter *painter, float radius, float line_width, bool has_edges,
                        seg_round_mask *mask) {
    int radius_steps = (int)(radius * RADIUS_STEPS + 0.5F);
    float mask_radius = (float)radius_steps / RADIUS_STEPS;
    int width_steps = (int)(line_width * mask_radius / radius * WIDTH_STEPS + 0.5F);
    float mask_line_width = (float)width_steps / WIDTH_STEPS,
          center = 1 + mask_radius + mask_line_width / 2;
    int corner_size = (int)(center + 0.99F),
        cell_size = has_edges ? 2 * corner_size + EDGE_TEXEL_COUNT : (int)(2 * center + 0.99F);
    bool is_new;
    uint32_t mask_key =
        encode_mask_key(has_edges ? MASK_ROUNDED_SQUARE : MASK_CIRCLE, width_steps, radius_steps);
    *mask = (seg_round_mask){find_or_add_cell(painter, mask_key, cell_size, cell_size, &is_new),
                             mask_radius, center, (float)corner_size};
    if (mask->cell && is_new) rasterize_round_mask(mask, cell_size, mask_line_width, has_edges);
    return mask->cell != nullptr;
}

bool seg_get_line_mask(seg_painter *painter, float width, seg_line_mask *mask) {
    int texel_count = seg_round(seg_clamp(width, 1, MAX_LINE_WIDTH));
    bool is_new;
    const seg_atlas_cell *cell = find_or_add_cell(
        painter, encode_mask_key(MASK_LINE, texel_count, 0), texel_count, 1, &is_new);
    if (!cell) return false;
    for (int x = 0; is_new && x < texel_count; x++)
        set_coverage(seg_atlas_cell_get_row(cell, 0), x, 1);
    float texel_size = 1 / (float)cell->surface->width;
    seg_rect bounds = seg_box_to_rect(cell->texel_bounds);
    *mask = (seg_line_mask){cell->surface,
                            (bounds.x - 0.5F) * texel_size,
                            (bounds.x + bounds.width + 0.5F) * texel_size,
                            (bounds.y + 0.5F) * texel_size,
                            (bounds.y + 1.5F) * texel_size,
                            bounds.width};
    return true;
}
