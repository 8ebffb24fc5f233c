/* Textures: selects the image file for the display density, and maps the image to a surface. */
#ifndef SEG_ASSETS_TEXTURE_H
#define SEG_ASSETS_TEXTURE_H

#include "runtime/draw/atlas.h"
#include "runtime/image/image.h"

typedef struct seg_texture {
    const seg_files *files;
    seg_atlas *atlas;
    const char *path;
    seg_point size; /* in logical units; independent of `density` */
    seg_filter filter;
    seg_wrap_mode wrap[2];

    unsigned density_mask; /* bit n is set if name@nx exists; bit 1 is the unsuffixed name */
    int density;           /* of the file in use */
    uint64_t id;           /* changes with each decode; 0 while unloaded */
    seg_image image;       /* the pixels of a large image move to `dedicated_surface` */
    seg_surface *dedicated_surface; /* for a canvas, the render target */
    seg_surface_region full_region;
    size_t cell_texels; /* atlas area used by its slices in generation `cell_generation` */
    uint64_t cell_generation;
} seg_texture;

/* A rectangle of a texture: LÖVE's quad. */
typedef struct seg_texture_slice {
    seg_rect rect;
    seg_point sheet_size; /* the texture size that `rect` is relative to */
    uint64_t texture_id;
    seg_surface_region region; /* cached for `texture_id` */
} seg_texture_slice;

/* `files` and `path` must be set. A texture loaded without `atlas` can be passed as `source` to
 * seg_texture_move_data. */
[[nodiscard]] bool seg_texture_load(seg_texture *texture, float display_density);
void seg_texture_move_data(seg_texture *texture, const seg_texture *source, uint64_t id);
void seg_texture_unload(seg_texture *texture);

/* Retires `dedicated_surface`. The pixels are reloaded when `texture` is next drawn. */
void seg_texture_retire_surface(seg_texture *texture);

/* Whether `path` is the file of `texture` at any density. */
bool seg_texture_has_dependency(const seg_texture *texture, const char *path);

size_t seg_texture_get_size_bytes(const seg_texture *texture);

/* Switches a loaded `texture` to the file for `display_density`, if that is a different file. */
[[nodiscard]] bool seg_texture_update_density(seg_texture *texture, float display_density);

/* `texture` must be loaded. The region is valid until the end of the frame. */
[[nodiscard]] const seg_surface_region *seg_texture_resolve_region(seg_texture *texture);
[[nodiscard]] const seg_surface_region *seg_texture_resolve_slice_region(seg_texture *texture,
                                                                         seg_texture_slice *slice);

/* Resolves the region in `dedicated_surface`, for a shader, whose texture coordinates must be
 * relative to the image. `slice` may be NULL. */
[[nodiscard]] bool seg_texture_resolve_dedicated_region(seg_texture *texture,
                                                        const seg_texture_slice *slice,
                                                        seg_surface_region *region);
[[nodiscard]] seg_surface *seg_texture_ensure_surface(seg_texture *texture);

bool seg_texture_can_share_page(const seg_texture *texture);
void seg_texture_set_wrap(seg_texture *texture, seg_wrap_mode wrap_x, seg_wrap_mode wrap_y);

#endif
