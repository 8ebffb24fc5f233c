#include "runtime/draw/atlas.h"

#include <stb_rect_pack.h>

constexpr int SMALL_PAGE_SIZE = 1024;
constexpr int LARGE_PAGE_SIZE = SEG_MAX_CELL_SIZE + 2;
constexpr int WHITE_BLOCK_SIZE = 2;
constexpr int MAX_SEARCHED_PAGES = 4;

struct seg_atlas_page {
    seg_surface *surface;
    int cleared_row_count; /* Rows are zeroed on first use, so unused rows commit no memory.  */
    stbrp_context packer;
    stbrp_node nodes[];
};

void seg_atlas_init(seg_atlas *atlas, seg_env *env) {
    *atlas = (seg_atlas){.env = env, .generation = 1, .density = 1, .page_size = SMALL_PAGE_SIZE};
}

void seg_atlas_clear(seg_atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count; i++) {
        seg_atlas_retire(atlas, atlas->pages.items[i]->surface);
        seg_free(atlas->env, atlas->pages.items[i]);
    }
    seg_map_clear(atlas->env, &atlas->cells);
    atlas->pages.count = atlas->used_texel_count = atlas->page_budget = 0;
    atlas->generation++;
}

void seg_atlas_release(seg_atlas *atlas) {
    seg_atlas_clear(atlas);
    seg_free_retired_resources(atlas->env, &atlas->retired_list);
    SEG_ARRAY_RELEASE(atlas->env, atlas->pages);
}

void seg_atlas_begin_frame(seg_atlas *atlas, float density) {
    /* A budget of twice one frame's texels amortizes the cost of repacking. */
    if (atlas->page_budget == 0 && atlas->pages.count > 0) {
        size_t texels_per_page = (size_t)atlas->page_size * (size_t)atlas->page_size;
        atlas->page_budget = 2 * atlas->used_texel_count / texels_per_page + 1;
        if (atlas->page_budget < atlas->pages.count) atlas->page_budget = atlas->pages.count;
    }
    if (density != atlas->density || atlas->pages.count > atlas->page_budget)
        seg_atlas_clear(atlas);
    atlas->density = density;
    atlas->page_size = density > 1.5F ? LARGE_PAGE_SIZE : SMALL_PAGE_SIZE;
}

static uint8_t *get_texel(const seg_surface *surface, int x, int y) {
    return surface->pixels + ((ptrdiff_t)y * surface->width + x) * SEG_BYTES_PER_PIXEL;
}

uint8_t *seg_atlas_cell_get_row(const seg_atlas_cell *cell, int y) {
    return get_texel(cell->surface, cell->texel_bounds.left, cell->texel_bounds.top + y);
}

static bool pack_rect(seg_atlas_page *page, stbrp_rect *rect) {
    if (!stbrp_pack_rects(&page->packer, rect, 1)) return false;
    seg_surface *surface = page->surface;
    int top = rect->y, bottom = rect->y + rect->h;
    if (bottom > page->cleared_row_count) {
        uint8_t *start = get_texel(surface, 0, page->cleared_row_count);
        memset(start, 0, (size_t)(get_texel(surface, 0, bottom) - start));
        page->cleared_row_count = bottom;
    }
    if (surface->dirty_top == surface->dirty_bottom)
        surface->dirty_top = surface->dirty_bottom = top;
    if (top < surface->dirty_top) surface->dirty_top = top;
    if (bottom > surface->dirty_bottom) surface->dirty_bottom = bottom;
    return true;
}

/* Adds a page, and packs `first_rect` and then a block of white texels, if that fits. */
static seg_atlas_page *add_page(seg_atlas *atlas, stbrp_rect *first_rect) {
    seg_env *env = atlas->env;
    int page_size = first_rect->w > atlas->page_size || first_rect->h > atlas->page_size
                        ? LARGE_PAGE_SIZE
                        : atlas->page_size;
    if (!SEG_ARRAY_RESERVE(env, atlas->pages, 1)) return nullptr;
    seg_atlas_page *page = seg_alloc(env, sizeof *page + (size_t)page_size * sizeof(stbrp_node));
    if (!page) return nullptr;
    uint8_t *pixels =
        seg_alloc_raw(env, (size_t)page_size * (size_t)page_size * SEG_BYTES_PER_PIXEL);
    page->surface = seg_surface_new(env, page_size, page_size, pixels, "an atlas page");
    if (!page->surface) {
        seg_free(env, page);
        return nullptr;
    }
    atlas->pages.items[atlas->pages.count++] = page;
    page->surface->is_page = page->surface->retains_pixels = true;
    page->surface->dirty_bottom = 0;
    stbrp_init_target(&page->packer, page_size, page_size, page->nodes, page_size);
    (void)pack_rect(page, first_rect); /* cannot fail: the page is empty and large enough */

    stbrp_rect white_block = {.w = WHITE_BLOCK_SIZE, .h = WHITE_BLOCK_SIZE};
    if (!pack_rect(page, &white_block)) return page;
    for (int y = 0; y < WHITE_BLOCK_SIZE; y++)
        memset(get_texel(page->surface, white_block.x, white_block.y + y), 0xFF,
               (size_t)WHITE_BLOCK_SIZE * SEG_BYTES_PER_PIXEL);
    page->surface->white_uv = (seg_point){(float)(white_block.x + 1) / (float)page_size,
                                          (float)(white_block.y + 1) / (float)page_size};
    return page;
}

seg_surface *seg_atlas_get_white_page(seg_atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count; i++)
        if (atlas->pages.items[i]->surface->white_uv.x > 0) return atlas->pages.items[i]->surface;
    stbrp_rect placeholder = {.w = 1, .h = 1};
    seg_atlas_page *page = add_page(atlas, &placeholder);
    return page ? page->surface : nullptr;
}

const seg_atlas_cell *seg_atlas_find(const seg_atlas *atlas, const seg_atlas_cell_key *key) {
    return seg_map_find(&atlas->cells, key, sizeof *key);
}

/* Searches only the newest pages, so that the time per cell does not grow with the page count. */
static seg_atlas_page *allocate_rect(seg_atlas *atlas, stbrp_rect *rect) {
    size_t page_count = atlas->pages.count;
    for (size_t i = page_count > MAX_SEARCHED_PAGES ? page_count - MAX_SEARCHED_PAGES : 0;
         i < page_count; i++)
        if (pack_rect(atlas->pages.items[i], rect)) return atlas->pages.items[i];
    return add_page(atlas, rect);
}

seg_atlas_cell *seg_atlas_add(seg_atlas *atlas, const seg_atlas_cell_key *key, int width,
                              int height) {
    stbrp_rect rect = {.w = width + 2, .h = height + 2};
    bool is_empty = width == 0 || height == 0;
    seg_atlas_page *page = is_empty ? nullptr : allocate_rect(atlas, &rect);
    if (!is_empty && !page) return nullptr;
    seg_atlas_cell *cell = seg_map_add(atlas->env, &atlas->cells, key, sizeof *key, sizeof *cell);
    if (!cell || is_empty) return cell;
    atlas->used_texel_count += (size_t)rect.w * (size_t)rect.h;
    cell->surface = page->surface;
    cell->texel_bounds =
        (seg_pixel_box){rect.x + 1, rect.y + 1, rect.x + 1 + width, rect.y + 1 + height};
    return cell;
}
