/* Texture pages that images, glyphs and shapes share, so that their draws can be batched. The atlas
 * is a cache: cells are never freed individually. When the pages exceed `page_budget`, a new
 * generation starts, and owners add their cells again on the next draw. */
#ifndef SEG_DRAW_ATLAS_H
#define SEG_DRAW_ATLAS_H

#include "runtime/base/map.h"
#include "runtime/base/memory.h"
#include "runtime/draw/surface.h"

constexpr int SEG_MAX_CELL_SIZE = 2046;

typedef struct seg_atlas_page seg_atlas_page;

/* `owner_id` comes from seg_atlas_allocate_owner_id; the owner defines `components`. */
typedef struct seg_atlas_cell_key {
    uint64_t owner_id;
    int32_t components[4];
} seg_atlas_cell_key;

typedef struct seg_atlas_cell {
    seg_map_entry entry;
    seg_surface *surface; /* NULL if the width or height is 0 */
    seg_pixel_box texel_bounds;
    int offset_x, offset_y; /* set by the owner: a glyph's bearing */
} seg_atlas_cell;

typedef struct seg_atlas {
    seg_env *env;
    uint64_t generation, last_owner_id;
    float density;
    int page_size;
    SEG_ARRAY(seg_atlas_page *) pages;
    seg_map cells;
    size_t used_texel_count;
    size_t page_budget;             /* 0 until the generation's first frame has been measured */
    seg_gpu_resource *retired_list; /* a draw list or the GPU may still reference these */
} seg_atlas;

void seg_atlas_init(seg_atlas *atlas, seg_env *env);
void seg_atlas_release(seg_atlas *atlas);

/* Starts a new generation if `density` has changed or the page budget is exceeded. */
void seg_atlas_begin_frame(seg_atlas *atlas, float density);
void seg_atlas_clear(seg_atlas *atlas);

/* Frees `resource` (a surface, geometry, program or NULL) once it is no longer referenced. */
static inline void seg_atlas_retire(seg_atlas *atlas, void *resource) {
    seg_retire_resource(&atlas->retired_list, resource);
}

static inline uint64_t seg_atlas_allocate_owner_id(seg_atlas *atlas) {
    return ++atlas->last_owner_id;
}

/* Returns the maximum width or height, in texels, of an image that should share a page. */
static inline int seg_atlas_get_max_shared_size(const seg_atlas *atlas) {
    return atlas->page_size / 2 - 2;
}

const seg_atlas_cell *seg_atlas_find(const seg_atlas *atlas, const seg_atlas_cell_key *key);

/* Adds a transparent cell with a 1-texel border. The caller must fill the cell before the frame
 * ends. */
[[nodiscard]] seg_atlas_cell *seg_atlas_add(seg_atlas *atlas, const seg_atlas_cell_key *key,
                                            int width, int height);

/* Returns the first texel of row `y` of `cell`. The border is at index -1 and at the cell's width
 * or height. */
uint8_t *seg_atlas_cell_get_row(const seg_atlas_cell *cell, int y);

/* Returns a page that has white texels, for untextured shapes. */
[[nodiscard]] seg_surface *seg_atlas_get_white_page(seg_atlas *atlas);

#endif
