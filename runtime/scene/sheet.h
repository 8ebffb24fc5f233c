/* Sprite sheets, and the image that a node displays. */
#ifndef SEG_SCENE_SHEET_H
#define SEG_SCENE_SHEET_H

#include "runtime/scene/context.h"

constexpr int SEG_MAX_FRAMES = 65535;

typedef struct seg_sheet {
    int frame_count;
    seg_texture_slice *frames;
} seg_sheet;

typedef struct seg_node_image {
    /* Indirect, because a hot reload can rebind a handle to another asset. NULL if there is no
     * texture. */
    seg_asset *const *texture;
    seg_sheet *sheet; /* NULL for the entire texture */
    int frame;        /* zero-based index */
} seg_node_image;

typedef struct seg_sheet_grid {
    seg_point frame_size;
    float margin, spacing;
} seg_sheet_grid;

/* Returns the number of frames in a texture of `size`. Unless `frames` is NULL, fills it in
 * row-major order. */
double seg_grid_compute_frames(const seg_sheet_grid *grid, seg_point size,
                               seg_texture_slice *frames);

static inline bool seg_node_image_has_texture(const seg_node_image *image) {
    return image->texture && *image->texture;
}

static inline seg_point seg_node_image_get_size(const seg_node_image *image) {
    if (!seg_node_image_has_texture(image)) return (seg_point){0, 0};
    if (!image->sheet) return (*image->texture)->texture.size;
    const seg_rect *rect = &image->sheet->frames[image->frame].rect;
    return (seg_point){rect->width, rect->height};
}

/* The location of an image on the GPU. Valid until the end of the frame. */
typedef struct seg_texture_region {
    seg_surface_region region;
    seg_filter filter;
} seg_texture_region;

/* Applies seg_region_inset if linear filtering could sample adjacent regions. */
static inline void seg_texture_region_inset(seg_texture_region *texture_region, const seg_affine *m,
                                            seg_point size) {
    if (texture_region->region.has_neighbors && texture_region->filter == SEG_FILTER_LINEAR)
        texture_region->region = seg_region_inset(&texture_region->region, m, size);
}

/* Reloads the texture if it was unloaded. An `image` without a texture resolves to solid white. */
[[nodiscard]] bool seg_node_image_resolve(const seg_scene_context *context,
                                          const seg_node_image *image,
                                          seg_texture_region *texture_region);

#endif
