#include "runtime/draw/surface.h"

#include "runtime/base/memory.h"

static seg_surface *create_surface(seg_env *env, seg_surface fields, const char *name) {
    fields.resource.kind = SEG_RESOURCE_SURFACE;
    fields.name = seg_copy_string(env, name);
    seg_surface *surface = fields.name ? seg_alloc(env, sizeof *surface) : nullptr;
    if (surface) {
        *surface = fields;
        return surface;
    }
    seg_free(env, fields.pixels);
    seg_free(env, fields.name);
    return nullptr;
}

seg_surface *seg_surface_new(seg_env *env, int width, int height, uint8_t *pixels,
                             const char *name) {
    seg_surface fields = {.width = width, .height = height, .dirty_bottom = height};
    fields.pixels = pixels;
    return pixels ? create_surface(env, fields, name) : nullptr;
}

seg_surface *seg_surface_new_target(seg_env *env, int width, int height, const char *name) {
    return create_surface(env, (seg_surface){.width = width, .height = height, .is_target = true},
                          name);
}

void seg_surface_free(seg_env *env, seg_surface *surface) {
    seg_free(env, surface->pixels);
    seg_free(env, surface->name);
    seg_free(env, surface);
}

seg_surface_region seg_surface_get_region(seg_surface *surface, seg_rect texel_rect,
                                          uint64_t generation) {
    float width = (float)surface->width, height = (float)surface->height;
    bool is_texel_aligned = seg_is_integral(texel_rect.x) && seg_is_integral(texel_rect.y);
    return (seg_surface_region){.surface = surface,
                                .size_in_texels = {is_texel_aligned ? texel_rect.width : 0,
                                                   is_texel_aligned ? texel_rect.height : 0},
                                .generation = generation,
                                .u0 = texel_rect.x / width,
                                .v0 = texel_rect.y / height,
                                .u1 = (texel_rect.x + texel_rect.width) / width,
                                .v1 = (texel_rect.y + texel_rect.height) / height};
}
