#include "runtime/assets/texture.h"

#include "runtime/base/path.h"

#include <stdio.h>

constexpr int MAX_DENSITY = 4;

/* Slices may use SLICE_BUDGET_FACTOR times the image's area in the atlas, plus
 * SLICE_BUDGET_EXTRA_TEXELS. The limit stops a slice that moves in each frame from filling
 * unbounded atlas pages. */
constexpr int SLICE_BUDGET_FACTOR = 3;
constexpr int SLICE_BUDGET_EXTRA_TEXELS = 4096;

static const char *get_density_path(const seg_texture *texture, int density, seg_path *buffer) {
    if (density == 1) return texture->path;
    const char *extension = seg_path_get_extension(texture->path);
    snprintf(buffer->text, sizeof buffer->text, "%.*s@%dx%s", (int)(extension - texture->path),
             texture->path, density, extension);
    return buffer->text;
}

bool seg_texture_has_dependency(const seg_texture *texture, const char *path) {
    seg_path file_path;
    if (strncmp(path, texture->path,
                (size_t)(seg_path_get_extension(texture->path) - texture->path)) != 0)
        return false;
    for (int density = 1; density <= MAX_DENSITY; density++)
        if (strcmp(path, get_density_path(texture, density, &file_path)) == 0) return true;
    return false;
}

/* Returns the lowest available density that needs no magnification, else the highest. */
static int select_density(const seg_texture *texture, float display_density) {
    int selected_density = 1;
    for (int density = 1; density <= MAX_DENSITY; density++) {
        if (!(texture->density_mask & 1U << density)) continue;
        selected_density = density;
        if ((float)density >= display_density - 0.01F) break;
    }
    return selected_density;
}

void seg_texture_retire_surface(seg_texture *texture) {
    if (texture->dedicated_surface) seg_atlas_retire(texture->atlas, texture->dedicated_surface);
    texture->dedicated_surface = nullptr;
}

static bool is_canvas(const seg_texture *texture) {
    return texture->dedicated_surface && texture->dedicated_surface->is_target;
}

/* A GPU may need a resized image to repeat it, so the image is uploaded again. */
void seg_texture_set_wrap(seg_texture *texture, seg_wrap_mode wrap_x, seg_wrap_mode wrap_y) {
    if (wrap_x == texture->wrap[0] && wrap_y == texture->wrap[1]) return;
    texture->wrap[0] = wrap_x;
    texture->wrap[1] = wrap_y;
    if (is_canvas(texture))
        memcpy(texture->dedicated_surface->wrap, texture->wrap, sizeof texture->wrap);
    else
        seg_texture_retire_surface(texture);
    texture->full_region.generation = 0;
    if (texture->id) texture->id = seg_atlas_allocate_owner_id(texture->atlas);
}

void seg_texture_unload(seg_texture *texture) {
    seg_texture_retire_surface(texture);
    seg_free(texture->files->env, texture->image.pixels);
    texture->image = (seg_image){};
    texture->id = texture->full_region.generation = texture->cell_generation = 0;
}

static bool decode_image(seg_texture *texture, int density) {
    seg_path path;
    seg_image image;
    if (!seg_image_load(texture->files, get_density_path(texture, density, &path), &image))
        return false;
    seg_texture_unload(texture);
    texture->image = image;
    texture->density = density;
    if (texture->atlas) texture->id = seg_atlas_allocate_owner_id(texture->atlas);
    return true;
}

void seg_texture_move_data(seg_texture *texture, const seg_texture *source, uint64_t id) {
    texture->size = source->size;
    texture->density_mask = source->density_mask;
    texture->density = source->density;
    texture->image = source->image;
    texture->id = id;
}

bool seg_texture_load(seg_texture *texture, float display_density) {
    seg_path path;
    texture->density_mask = 0;
    for (int density = 1; density <= MAX_DENSITY; density++)
        if (seg_files_contains(texture->files, get_density_path(texture, density, &path)))
            texture->density_mask |= 1U << density;

    int min_density = select_density(texture, 0),
        selected_density = select_density(texture, display_density);
    seg_image base_image = {};
    if (selected_density != min_density &&
        !seg_image_read_size(texture->files, get_density_path(texture, min_density, &path),
                             &base_image))
        return false;
    if (!decode_image(texture, selected_density)) return false;
    if (selected_density == min_density) base_image = texture->image;
    texture->size = (seg_point){roundf((float)base_image.width / (float)min_density),
                                roundf((float)base_image.height / (float)min_density)};
    return true;
}

size_t seg_texture_get_size_bytes(const seg_texture *texture) {
    return (size_t)texture->image.width * (size_t)texture->image.height * SEG_BYTES_PER_PIXEL;
}

bool seg_texture_update_density(seg_texture *texture, float display_density) {
    int selected_density = select_density(texture, display_density);
    return selected_density == texture->density || decode_image(texture, selected_density);
}

static bool ensure_pixels(seg_texture *texture) {
    if (texture->image.pixels) return true;
    seg_path path;
    seg_image reloaded_image;
    const char *file_path = get_density_path(texture, texture->density, &path);
    if (!seg_image_load(texture->files, file_path, &reloaded_image)) return false;
    if (reloaded_image.width == texture->image.width &&
        reloaded_image.height == texture->image.height) {
        texture->image = reloaded_image;
        return true;
    }
    seg_free(texture->files->env, reloaded_image.pixels);
    return seg_fail(texture->files->env, "'%s' changed size from %d x %d to %d x %d while in use",
                    file_path, texture->image.width, texture->image.height, reloaded_image.width,
                    reloaded_image.height);
}

static seg_pixel_box get_image_box(const seg_texture *texture) {
    return (seg_pixel_box){0, 0, texture->image.width, texture->image.height};
}

static bool can_share_page(const seg_texture *texture, seg_pixel_box box) {
    int max_dimension = seg_atlas_get_max_shared_size(texture->atlas);
    return !is_canvas(texture) && box.right - box.left <= max_dimension &&
           box.bottom - box.top <= max_dimension;
}

bool seg_texture_can_share_page(const seg_texture *texture) {
    return can_share_page(texture, get_image_box(texture));
}

/* A small image may also be needed in the atlas, so its pixels are copied instead of moved. */
seg_surface *seg_texture_ensure_surface(seg_texture *texture) {
    if (texture->dedicated_surface || !ensure_pixels(texture)) return texture->dedicated_surface;
    seg_image *image = &texture->image;
    seg_env *env = texture->files->env;
    uint8_t *pixels = image->pixels;
    if (!seg_texture_can_share_page(texture))
        image->pixels = nullptr;
    else if ((pixels = seg_alloc_raw(env, seg_texture_get_size_bytes(texture))))
        memcpy(pixels, image->pixels, seg_texture_get_size_bytes(texture));
    texture->dedicated_surface =
        seg_surface_new(env, image->width, image->height, pixels, texture->path);
    if (texture->dedicated_surface)
        memcpy(texture->dedicated_surface->wrap, texture->wrap, sizeof texture->wrap);
    return texture->dedicated_surface;
}

/* The border repeats the edge texels, so filtering matches that of a clamped, dedicated texture. */
static void copy_with_border(const seg_image *image, seg_pixel_box source_box,
                             const seg_atlas_cell *cell) {
    constexpr int TEXEL_SIZE = SEG_BYTES_PER_PIXEL;
    size_t row_size = (size_t)(source_box.right - source_box.left) * TEXEL_SIZE;
    int height = source_box.bottom - source_box.top;
    for (int y = -1; y <= height; y++) {
        ptrdiff_t source_y = source_box.top + (y < 0 ? 0 : y - (y == height));
        const uint8_t *source =
            image->pixels + (source_y * image->width + source_box.left) * TEXEL_SIZE;
        uint8_t *row = seg_atlas_cell_get_row(cell, y);
        memcpy(row - TEXEL_SIZE, source, TEXEL_SIZE);
        memcpy(row, source, row_size);
        memcpy(row + row_size, source + row_size - TEXEL_SIZE, TEXEL_SIZE);
    }
}

static seg_atlas_cell_key make_cell_key(const seg_texture *texture, seg_pixel_box box) {
    return (seg_atlas_cell_key){texture->id, {box.left, box.top, box.right, box.bottom}};
}

/* Resolves `texels` in the atlas cell that contains `box` of the image, or in the dedicated surface
 * if `box` is NULL. */
static bool resolve_region(seg_texture *texture, const seg_pixel_box *box, seg_rect texels,
                           seg_surface_region *region) {
    seg_surface *surface;
    if (box) {
        seg_atlas_cell_key key = make_cell_key(texture, *box);
        const seg_atlas_cell *cell = seg_atlas_find(texture->atlas, &key);
        if (!cell) {
            if (!ensure_pixels(texture)) return false;
            cell =
                seg_atlas_add(texture->atlas, &key, box->right - box->left, box->bottom - box->top);
            if (!cell) return false;
            copy_with_border(&texture->image, *box, cell);
        }
        surface = cell->surface;
        texels.x += (float)(cell->texel_bounds.left - box->left);
        texels.y += (float)(cell->texel_bounds.top - box->top);
    } else {
        surface = seg_texture_ensure_surface(texture);
        if (!surface) return false;
    }
    *region = seg_surface_get_region(surface, texels, texture->atlas->generation);
    return true;
}

const seg_surface_region *seg_texture_resolve_region(seg_texture *texture) {
    if (!seg_texture_update_density(texture, texture->atlas->density)) return nullptr;
    seg_pixel_box image_box = get_image_box(texture);
    const seg_pixel_box *box = can_share_page(texture, image_box) ? &image_box : nullptr;
    return resolve_region(texture, box, seg_box_to_rect(image_box), &texture->full_region)
               ? &texture->full_region
               : nullptr;
}

static bool reserve_slice_cell(seg_texture *texture, seg_pixel_box box) {
    if (!can_share_page(texture, box)) return false;
    seg_atlas_cell_key key = make_cell_key(texture, box);
    if (seg_atlas_find(texture->atlas, &key)) return true;
    /* Decoding the file again would stall the frame. */
    if (texture->dedicated_surface && !texture->image.pixels) return false;
    if (texture->cell_generation != texture->atlas->generation) texture->cell_texels = 0;
    texture->cell_generation = texture->atlas->generation;
    size_t budget_texels =
        SLICE_BUDGET_FACTOR * seg_texture_get_size_bytes(texture) / SEG_BYTES_PER_PIXEL +
        SLICE_BUDGET_EXTRA_TEXELS;
    size_t required_texels =
        (size_t)(box.right - box.left + 2) * (size_t)(box.bottom - box.top + 2);
    if (texture->cell_texels + required_texels > budget_texels) return false;
    texture->cell_texels += required_texels;
    return true;
}

static seg_rect get_slice_texels(const seg_texture *texture, const seg_texture_slice *slice) {
    seg_pixel_box image_box = get_image_box(texture);
    if (!slice) return seg_box_to_rect(image_box);
    seg_point scale = {(float)image_box.right / slice->sheet_size.x,
                       (float)image_box.bottom / slice->sheet_size.y};
    return (seg_rect){slice->rect.x * scale.x, slice->rect.y * scale.y, slice->rect.width * scale.x,
                      slice->rect.height * scale.y};
}

bool seg_texture_resolve_dedicated_region(seg_texture *texture, const seg_texture_slice *slice,
                                          seg_surface_region *region) {
    return seg_texture_update_density(texture, texture->atlas->density) &&
           resolve_region(texture, nullptr, get_slice_texels(texture, slice), region);
}

/* A slice gets a dedicated cell with a border if possible, so that adjacent texels never bleed into
 * it. */
const seg_surface_region *seg_texture_resolve_slice_region(seg_texture *texture,
                                                           seg_texture_slice *slice) {
    if (!seg_texture_update_density(texture, texture->atlas->density)) return nullptr;
    seg_pixel_box image_box = get_image_box(texture);
    seg_rect texels = get_slice_texels(texture, slice);
    constexpr float TOLERANCE = 0.01F;
    seg_pixel_box box = {seg_round(floorf(texels.x + TOLERANCE)),
                         seg_round(floorf(texels.y + TOLERANCE)),
                         seg_round(ceilf(texels.x + texels.width - TOLERANCE)),
                         seg_round(ceilf(texels.y + texels.height - TOLERANCE))};
    bool is_inside = box.left < box.right && seg_box_equals(seg_box_intersect(box, image_box), box);
    bool has_dedicated_cell = is_inside && reserve_slice_cell(texture, box);

    const seg_pixel_box *cell_box = has_dedicated_cell ? &box : nullptr;
    if (is_inside && !has_dedicated_cell && can_share_page(texture, image_box))
        cell_box = &image_box;
    if (!resolve_region(texture, cell_box, texels, &slice->region)) return nullptr;
    slice->region.has_neighbors =
        is_inside && !has_dedicated_cell && !seg_box_equals(box, image_box);
    slice->texture_id = texture->id;
    return &slice->region;
}
