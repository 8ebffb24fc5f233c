#include "runtime/scene/sheet.h"

static double count_frames_on_axis(const seg_sheet_grid *grid, double texture_size,
                                   double frame_size) {
    return fmax(
        0, floor((texture_size - 2 * grid->margin + grid->spacing) / (frame_size + grid->spacing) +
                 1e-4));
}

double seg_grid_compute_frames(const seg_sheet_grid *grid, seg_point size,
                               seg_texture_slice *frames) {
    double column_count = count_frames_on_axis(grid, size.x, grid->frame_size.x),
           row_count = count_frames_on_axis(grid, size.y, grid->frame_size.y);
    for (int row = 0; frames && row < row_count; row++)
        for (int column = 0; column < column_count; column++)
            *frames++ = (seg_texture_slice){
                .rect = {grid->margin + (float)column * (grid->frame_size.x + grid->spacing),
                         grid->margin + (float)row * (grid->frame_size.y + grid->spacing),
                         grid->frame_size.x, grid->frame_size.y}};
    return column_count * row_count;
}

static bool resolve_solid_white(seg_painter *painter, seg_texture_region *texture_region) {
    seg_surface *surface = seg_painter_get_white_texel_surface(painter);
    if (!surface) return false;
    seg_point white_texel = surface->white_uv;
    *texture_region = (seg_texture_region){{.surface = surface,
                                            .u0 = white_texel.x,
                                            .v0 = white_texel.y,
                                            .u1 = white_texel.x,
                                            .v1 = white_texel.y},
                                           SEG_FILTER_EITHER};
    return true;
}

bool seg_node_image_resolve(const seg_scene_context *context, const seg_node_image *image,
                            seg_texture_region *texture_region) {
    if (!seg_node_image_has_texture(image))
        return resolve_solid_white(context->painter, texture_region);
    seg_asset *asset = *image->texture;
    seg_texture *texture = &asset->texture;
    seg_texture_slice *slice = image->sheet ? &image->sheet->frames[image->frame] : nullptr;
    const seg_surface_region *region = slice ? &slice->region : &texture->full_region;
    if (context->painter->style.program) {
        if (!seg_assets_ensure_loaded(context->assets, context->asset_scope, asset)) return false;
        if (slice) slice->sheet_size = texture->size;
        texture_region->filter = texture->filter;
        return seg_texture_resolve_dedicated_region(texture, slice, &texture_region->region);
    }
    if (region->generation != context->painter->atlas.generation ||
        (slice && slice->texture_id != texture->id)) {
        if (!seg_assets_ensure_loaded(context->assets, context->asset_scope, asset)) return false;
        if (slice) slice->sheet_size = texture->size;
        region = slice ? seg_texture_resolve_slice_region(texture, slice)
                       : seg_texture_resolve_region(texture);
        if (!region) return false;
    }
    *texture_region = (seg_texture_region){*region, texture->filter};
    return true;
}
