/* A tile layer: a grid of sprite sheet frames. */
#ifndef SEG_SCENE_TILES_H
#define SEG_SCENE_TILES_H

#include "runtime/scene/node.h"

constexpr int SEG_MAX_TILES = 1 << 24;

typedef struct seg_tiles {
    seg_node node;
    int column_count, row_count;
    uint16_t *cells; /* row-major; a one-based frame, or 0 if empty */
    uint64_t hash;   /* hash of `cells`, updated by seg_tiles_set_cell */
} seg_tiles;

/* Switches to `cells`, a zeroed buffer that the caller owns, and copies the cells that are inside
 * both the old and the new grid. */
void seg_tiles_resize(seg_tiles *tiles, int column_count, int row_count, uint16_t *cells);

/* `column` and `row` are zero-based. */
void seg_tiles_set_cell(seg_tiles *tiles, int column, int row, int frame);

static inline int seg_tiles_get_cell(const seg_tiles *tiles, int column, int row) {
    return tiles->cells[(size_t)row * (size_t)tiles->column_count + (size_t)column];
}

/* Returns the natural size of the layer. Each cell has the size of the node's current frame, by
 * default the first. */
seg_point seg_tiles_get_size(const seg_tiles *tiles);

/* Draws the visible cells, with the layer scaled to `size`. `m` transforms coordinates relative to
 * the top left corner to pixels. */
[[nodiscard]] bool seg_tiles_paint(const seg_scene_context *context, const seg_tiles *tiles,
                                   seg_point size, const seg_affine *m);

#endif
