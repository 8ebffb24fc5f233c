/* Tests draw batching, the atlas, and text wrapping. */
#include "fixture.h"
#include "runtime/draw/shapes.h"

#include <stdio.h>

static void begin_frame(segue_runtime *runtime, float density) {
    seg_draw_list_reset(&runtime->painter.list);
    seg_atlas_begin_frame(&runtime->painter.atlas, density);
    seg_painter_reset(&runtime->painter, (seg_affine){density, 0, 0, density, 0, 0},
                      (seg_pixel_box){0, 0, 4096, 4096});
    runtime->text_cache.frame++;
}

static void paint_text(segue_runtime *runtime, const char *string, float scale) {
    seg_affine transform = seg_affine_compose(&runtime->painter.transform,
                                              &(seg_affine){scale, 0, 0, scale, 3.3F, 7.7F});
    seg_text text = {string, strlen(string), INFINITY, SEG_ALIGN_LEFT};
    assert_true(seg_paint_text(&runtime->painter, &runtime->text_cache,
                               seg_assets_get_default_font(&runtime->assets), &text, &transform));
}

static seg_texture *acquire_texture(segue_runtime *runtime, const char *path) {
    seg_asset *asset = seg_assets_acquire(&runtime->assets, &runtime->assets.game_scope,
                                          &(seg_asset_source){.path = path});
    require(asset);
    return &asset->texture;
}

static void draws_a_static_menu_in_one_batch_without_allocating(void **state) {
    test_fixture *fixture = *state;
    write_image(fixture, "icon.png", 16, 16, 0xFFFFFFFF);
    segue_runtime *runtime = create_runtime(fixture);
    seg_painter *painter = &runtime->painter;
    seg_texture *icon = acquire_texture(runtime, "icon.png");
    for (int frame = 0; frame < 3; frame++) {
        long initial_allocation_count = fixture->allocation_count;
        begin_frame(runtime, 1);
        for (int row = 0; row < 200; row++) {
            char label[32];
            snprintf(label, sizeof label, "Item number %d", row);
            assert_true(seg_paint_rounded_rectangle(
                painter, SEG_SHAPE_FILL, (seg_rect){0, 0, 150, 26}, (seg_point){4, 4}, 0));
            assert_true(seg_paint_region(painter, seg_texture_resolve_region(icon), icon->filter,
                                         icon->size, &painter->transform));
            paint_text(runtime, label, 1);
        }
        assert_int_equal(painter->list.commands.count, 1);
        if (frame > 0) assert_int_equal(fixture->allocation_count, initial_allocation_count);
    }
    seg_runtime_free(runtime);
}

static void draws_glyphs_at_one_texel_per_pixel_at_any_density(void **state) {
    static const float DENSITIES[] = {1, 2, 2.4F, 3.375F, 4.8F, 0.75F};
    segue_runtime *runtime = create_runtime(*state);
    for (size_t i = 0; i < 2 * SEG_ELEMENT_COUNT(DENSITIES); i++) {
        float density = DENSITIES[i / 2], scale = i % 2 ? 3 : 1;
        begin_frame(runtime, density);
        paint_text(runtime, "H", scale);
        const seg_vertex *corners = runtime->painter.list.quads.items[0].corners;
        float page_size = (float)runtime->painter.list.commands.items[0].surface->height;
        float height = corners[2].y - corners[0].y;
        assert_near((corners[2].v - corners[0].v) * page_size, height);
        assert_float_equal(height, 0.729F * 12 * density * scale, 1.01F);
        assert_near(corners[0].x, roundf(corners[0].x));
    }
    seg_runtime_free(runtime);
}

static void pads_atlas_cells(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    seg_atlas *atlas = &runtime->painter.atlas;
    const seg_atlas_cell *cells[600];
    uint64_t seed = 7;
    for (int i = 0; i < 600; i++) {
        int max_size = i % 50 ? 120 : SEG_MAX_CELL_SIZE;
        cells[i] = seg_atlas_add(atlas, &(seg_atlas_cell_key){1, {i}},
                                 1 + generate_random_below(&seed, max_size),
                                 1 + generate_random_below(&seed, max_size));
        require(cells[i]);
        seg_pixel_box bounds = cells[i]->texel_bounds,
                      padded_bounds = {bounds.left - 2, bounds.top - 2, bounds.right + 2,
                                       bounds.bottom + 2};
        assert_true(bounds.left > 0 && bounds.top > 0 && bounds.right < cells[i]->surface->width &&
                    bounds.bottom < cells[i]->surface->height);
        for (int j = 0; j < i; j++)
            if (cells[j]->surface == cells[i]->surface)
                assert_true(seg_box_equals(seg_box_intersect(padded_bounds, cells[j]->texel_bounds),
                                           (seg_pixel_box){}));
    }
    seg_runtime_free(runtime);
}

static void bounds_cache_sizes_while_text_and_slices_change(void **state) {
    write_image(*state, "sheet.png", 400, 400, 0xFFFFFFFF);
    segue_runtime *runtime = create_runtime(*state);
    seg_texture *sheet = acquire_texture(runtime, "sheet.png");
    for (int frame = 0; frame < 3000; frame++) {
        char text[64];
        snprintf(text, sizeof text, "%d points and counting", frame * 7919);
        begin_frame(runtime, 1);
        paint_text(runtime, text, 1 + (float)(frame % 500) / 40);
        seg_texture_slice slice = {.rect = {(float)(frame % 300), (float)(frame % 7), 100, 100},
                                   .sheet_size = sheet->size};
        assert_non_null(seg_texture_resolve_slice_region(sheet, &slice));
        assert_in_range(runtime->painter.atlas.pages.count, 1, 3);
        assert_in_range(runtime->text_cache.used_bytes, 1, 300 << 10);
    }
    assert_in_range(runtime->painter.atlas.generation, 2, 60);
    seg_runtime_free(runtime);
}

static void wraps_every_glyph_within_the_wrap_width(void **state) {
    static const char *const FRAGMENTS[] = {"a",  "W",  "é",    "e\xCC\x81", " ",   " ",
                                            "\n", "\t", "\r\n", "\xFF",      "word"};
    segue_runtime *runtime = create_runtime(*state);
    const seg_font *font = seg_assets_get_default_font(&runtime->assets);
    uint64_t seed = 8;
    for (int iteration = 0; iteration < 2000; iteration++) {
        char string[256] = "";
        for (int i = generate_random_below(&seed, 60); i > 0; i--)
            strncat(string, FRAGMENTS[generate_random_below(&seed, SEG_ELEMENT_COUNT(FRAGMENTS))],
                    4);
        seg_text text = {string, strlen(string), INFINITY,
                         (seg_align)generate_random_below(&seed, 4)};
        size_t glyph_count = seg_text_get_layout(&runtime->text_cache, font, &text)->glyph_count;
        text.wrap_width = (float)(14 + generate_random_below(&seed, 120));
        const seg_layout *layout = seg_text_get_layout(&runtime->text_cache, font, &text);
        assert_int_equal(layout->glyph_count, glyph_count);
        size_t byte_offset = 0;
        for (size_t i = 0; i < layout->line_count; i++) {
            const seg_text_line *line = &layout->lines[i];
            assert_true(line->x >= 0 && line->x + line->width <= text.wrap_width + 0.01F);
            assert_in_range(line->start_offset, byte_offset,
                            byte_offset + strspn(string + byte_offset, "\r\n"));
            byte_offset = line->end_offset;
        }
        assert_int_equal(byte_offset, text.length);
    }
    seg_runtime_free(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(draws_a_static_menu_in_one_batch_without_allocating),
        FIXTURE_TEST(draws_glyphs_at_one_texel_per_pixel_at_any_density),
        FIXTURE_TEST(pads_atlas_cells),
        FIXTURE_TEST(bounds_cache_sizes_while_text_and_slices_change),
        FIXTURE_TEST(wraps_every_glyph_within_the_wrap_width),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
