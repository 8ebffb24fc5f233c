#include "runtime/assets/canvas.h"

seg_asset *seg_canvas_new(seg_assets *assets, seg_point size, float density) {
    int width = seg_round(fmaxf(size.x * density, 1)),
        height = seg_round(fmaxf(size.y * density, 1));
    size_t size_bytes = (size_t)width * (size_t)height * SEG_BYTES_PER_PIXEL;
    if (width > SEG_MAX_CANVAS_DIMENSION || height > SEG_MAX_CANVAS_DIMENSION) {
        seg_fail(assets->env, "canvas width and height must be at most %d pixels, got %d x %d",
                 SEG_MAX_CANVAS_DIMENSION, width, height);
        return nullptr;
    }
    if (assets->canvas_bytes + size_bytes > SEG_MAX_CANVAS_BYTES) {
        seg_fail(assets->env,
                 "%zu bytes of canvases exceed the total limit of %d MiB; release unused canvases",
                 assets->canvas_bytes + size_bytes, SEG_MAX_CANVAS_BYTES >> 20);
        return nullptr;
    }
    seg_surface *target = seg_surface_new_target(assets->env, width, height, "a canvas");
    seg_asset *canvas = target ? seg_assets_create(assets, SEG_ASSET_TEXTURE, "canvas") : nullptr;
    if (!canvas) {
        seg_atlas_retire(assets->atlas, target);
        return nullptr;
    }
    assets->canvas_bytes += size_bytes;
    canvas->texture = (seg_texture){.files = assets->files,
                                    .atlas = assets->atlas,
                                    .path = canvas->path,
                                    .size = size,
                                    .density = 1,
                                    .id = seg_atlas_allocate_owner_id(assets->atlas),
                                    .image = {width, height},
                                    .dedicated_surface = target};
    return canvas;
}

seg_draw_target seg_canvas_get_draw_target(const seg_asset *canvas) {
    seg_surface *target = canvas->texture.dedicated_surface;
    seg_point size = canvas->texture.size;
    return (seg_draw_target){
        target,
        {(float)target->width / size.x, 0, 0, (float)target->height / size.y, 0, 0},
        {0, 0, target->width, target->height},
        size};
}
