#include "runtime/text/glyphs.h"

constexpr float FLATNESS_PIXELS = 0.1F;

/* Cache keys quantize the em size to this many steps per pixel. */
constexpr float SIZE_STEPS_PER_PIXEL = 64;

static void extend_bounds(seg_rasterizer *rasterizer, float x, float y) {
    rasterizer->bounds_min =
        (seg_point){fminf(rasterizer->bounds_min.x, x), fminf(rasterizer->bounds_min.y, y)};
    rasterizer->bounds_max =
        (seg_point){fmaxf(rasterizer->bounds_max.x, x), fmaxf(rasterizer->bounds_max.y, y)};
}

static void add_vertex(seg_rasterizer *rasterizer, stbtt_vertex vertex) {
    extend_bounds(rasterizer, vertex.x, vertex.y);
    if (vertex.type == STBTT_vcurve || vertex.type == STBTT_vcubic)
        extend_bounds(rasterizer, vertex.cx, vertex.cy);
    if (vertex.type == STBTT_vcubic) extend_bounds(rasterizer, vertex.cx1, vertex.cy1);
    if (!SEG_ARRAY_APPEND(rasterizer->env, rasterizer->outline, vertex))
        rasterizer->has_outline_error = true;
}

static void on_move_to(hb_draw_funcs_t *, void *rasterizer, hb_draw_state_t *, float x, float y,
                       void *) {
    add_vertex(rasterizer, (stbtt_vertex){.type = STBTT_vmove, .x = x, .y = y});
}

static void on_line_to(hb_draw_funcs_t *, void *rasterizer, hb_draw_state_t *, float x, float y,
                       void *) {
    add_vertex(rasterizer, (stbtt_vertex){.type = STBTT_vline, .x = x, .y = y});
}

static void on_quadratic_to(hb_draw_funcs_t *, void *rasterizer, hb_draw_state_t *, float cx,
                            float cy, float x, float y, void *) {
    add_vertex(rasterizer, (stbtt_vertex){x, y, cx, cy, 0, 0, STBTT_vcurve});
}

static void on_cubic_to(hb_draw_funcs_t *, void *rasterizer, hb_draw_state_t *, float cx, float cy,
                        float cx1, float cy1, float x, float y, void *) {
    add_vertex(rasterizer, (stbtt_vertex){x, y, cx, cy, cx1, cy1, STBTT_vcubic});
}

void seg_rasterizer_init(seg_rasterizer *rasterizer, seg_env *env) {
    *rasterizer = (seg_rasterizer){.env = env, .draw_funcs = hb_draw_funcs_create()};
    hb_draw_funcs_set_move_to_func(rasterizer->draw_funcs, on_move_to, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(rasterizer->draw_funcs, on_line_to, nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(rasterizer->draw_funcs, on_quadratic_to, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(rasterizer->draw_funcs, on_cubic_to, nullptr, nullptr);
}

void seg_rasterizer_release(seg_rasterizer *rasterizer) {
    hb_draw_funcs_destroy(rasterizer->draw_funcs);
    SEG_ARRAY_RELEASE(rasterizer->env, rasterizer->outline);
    SEG_ARRAY_RELEASE(rasterizer->env, rasterizer->coverage);
}

static bool read_outline(seg_rasterizer *rasterizer, const seg_face *face, uint32_t glyph_id) {
    rasterizer->outline.count = 0;
    rasterizer->has_outline_error = false;
    rasterizer->bounds_min = (seg_point){INFINITY, INFINITY};
    rasterizer->bounds_max = (seg_point){-INFINITY, -INFINITY};
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(face->shaper, glyph_id, rasterizer->pen, rasterizer);
#else
    hb_font_get_glyph_shape(face->hb_font, glyph_id, rasterizer->draw_funcs, rasterizer);
#endif
    return !rasterizer->has_outline_error;
}

/* The y axis points up in font units and down in pixels. Returns an empty box for an outline that
 * is too large for an atlas page. */
static seg_pixel_box compute_pixel_bounds(const seg_rasterizer *rasterizer, seg_point scale) {
    if (rasterizer->outline.count == 0) return (seg_pixel_box){};
    seg_pixel_box box = {seg_round(floorf(rasterizer->bounds_min.x * scale.x)),
                         seg_round(floorf(-rasterizer->bounds_max.y * scale.y)),
                         seg_round(ceilf(rasterizer->bounds_max.x * scale.x)),
                         seg_round(ceilf(-rasterizer->bounds_min.y * scale.y))};
    bool is_within_limit =
        box.right - box.left <= SEG_MAX_CELL_SIZE && box.bottom - box.top <= SEG_MAX_CELL_SIZE;
    return is_within_limit ? box : (seg_pixel_box){};
}

static void copy_coverage_to_cell(const stbtt__bitmap *bitmap, const seg_atlas_cell *cell) {
    const uint8_t *coverage = bitmap->pixels;
    for (int y = 0; y < bitmap->h; y++) {
        uint8_t *texel = seg_atlas_cell_get_row(cell, y);
        for (int x = 0; x < bitmap->w; x++, texel += SEG_BYTES_PER_PIXEL)
            memset(texel, *coverage++, SEG_BYTES_PER_PIXEL);
    }
}

/* The cell's offset is the vector from the glyph's origin to its top left corner. */
static const seg_atlas_cell *get_or_rasterize_cell(seg_rasterizer *rasterizer, seg_atlas *atlas,
                                                   const seg_face *face, uint32_t glyph_id,
                                                   seg_point em_pixels) {
    seg_atlas_cell_key key = {face->id,
                              {(int32_t)glyph_id, seg_round(em_pixels.x * SIZE_STEPS_PER_PIXEL),
                               seg_round(em_pixels.y * SIZE_STEPS_PER_PIXEL)}};
    const seg_atlas_cell *cached_cell = seg_atlas_find(atlas, &key);
    if (cached_cell) return cached_cell;

    if (!read_outline(rasterizer, face, glyph_id)) return nullptr;
    seg_point scale = {em_pixels.x / (float)face->units_per_em,
                       em_pixels.y / (float)face->units_per_em};
    seg_pixel_box box = compute_pixel_bounds(rasterizer, scale);
    int width = box.right - box.left, height = box.bottom - box.top;
    size_t area = (size_t)width * (size_t)height;
    if (!SEG_ARRAY_RESERVE(rasterizer->env, rasterizer->coverage, area)) return nullptr;
    seg_atlas_cell *cell = seg_atlas_add(atlas, &key, width, height);
    if (!cell || !cell->surface) return cell;

    cell->offset_x = box.left;
    cell->offset_y = box.top;
    stbtt__bitmap bitmap = {width, height, width, memset(rasterizer->coverage.items, 0, area)};
    stbtt_Rasterize(&bitmap, FLATNESS_PIXELS, rasterizer->outline.items,
                    (int)rasterizer->outline.count, scale.x, scale.y, 0, 0, box.left, box.top, true,
                    nullptr);
    copy_coverage_to_cell(&bitmap, cell);
    return cell;
}

bool seg_rasterizer_load_glyph(seg_rasterizer *rasterizer, seg_atlas *atlas, const seg_face *face,
                               uint32_t glyph_id, seg_point em_pixels,
                               seg_glyph_cache_entry *entry) {
    const seg_atlas_cell *cell =
        get_or_rasterize_cell(rasterizer, atlas, face, glyph_id, em_pixels);
    if (!cell) return false;
    *entry = (seg_glyph_cache_entry){face->id, atlas->generation, glyph_id, em_pixels};
    if (!cell->surface) return true;
    seg_rect texels = seg_box_to_rect(cell->texel_bounds);
    seg_surface_region region = seg_surface_get_region(cell->surface, texels, 0);
    float x = (float)cell->offset_x, y = (float)cell->offset_y;
    entry->glyph = (seg_rasterized_glyph){
        x,         y,         region.u0,    region.v0, x + texels.width, y + texels.height,
        region.u1, region.v1, cell->surface};
    return true;
}
