/* Images that a backend mirrors as GPU textures: atlas pages, standalone images and canvases. Row 0
 * is the top row. */
#ifndef SEG_DRAW_SURFACE_H
#define SEG_DRAW_SURFACE_H

#include "runtime/base/geometry.h"
#include "runtime/draw/resource.h"

constexpr int SEG_BYTES_PER_PIXEL = 4;

typedef enum seg_filter {
    SEG_FILTER_LINEAR,
    SEG_FILTER_NEAREST,
    /* For draws that both filters render identically. Merges with any batch; in a batch of its own,
     * it uses the cheaper nearest filter. */
    SEG_FILTER_EITHER
} seg_filter;

typedef enum seg_wrap_mode { SEG_WRAP_CLAMP, SEG_WRAP_REPEAT, SEG_WRAP_MIRROR } seg_wrap_mode;

typedef struct seg_surface {
    seg_gpu_resource resource;
    int width, height;
    uint8_t *pixels; /* premultiplied RGBA; freed after upload unless `retains_pixels` */
    int dirty_top, dirty_bottom; /* the range of rows not yet uploaded */
    bool retains_pixels, is_page, has_mipmaps;
    seg_wrap_mode wrap[2]; /* horizontal and vertical */
    seg_point white_uv; /* u and v of a page's white texels, so that shapes can share its batch */
    char *name;         /* for error messages */

    bool is_target;
    bool is_layer;          /* a target whose contents are not needed after the frame */
    bool has_contents;      /* drawn into since it was created or its contents were lost */
    bool is_live;           /* temporary mark set by seg_draw_list_prune_pending */
    uint64_t depth_pass_id; /* the painter's pass that last cleared the depth buffer */

    seg_filter gpu_filter;
    seg_wrap_mode gpu_wrap[2];
} seg_surface;

/* A rectangle of a surface. It is stale unless `generation` equals the atlas's generation. */
typedef struct seg_surface_region {
    seg_surface *surface;
    uint64_t generation;
    float u0, v0, u1, v1;
    bool has_neighbors;       /* other images are adjacent, so filtering must not sample outside */
    seg_point size_in_texels; /* the size in texels, or 0 if the origin is not texel-aligned */
} seg_surface_region;

/* Takes ownership of `pixels`, even on failure. */
[[nodiscard]] seg_surface *seg_surface_new(seg_env *env, int width, int height, uint8_t *pixels,
                                           const char *name);
[[nodiscard]] seg_surface *seg_surface_new_target(seg_env *env, int width, int height,
                                                  const char *name);
void seg_surface_free(seg_env *env, seg_surface *surface);

static inline size_t seg_surface_get_size_bytes(const seg_surface *surface) {
    return (size_t)surface->width * (size_t)surface->height * SEG_BYTES_PER_PIXEL;
}

/* Returns the region of `surface` that `texel_rect` covers. */
seg_surface_region seg_surface_get_region(seg_surface *surface, seg_rect texel_rect,
                                          uint64_t generation);

#endif
