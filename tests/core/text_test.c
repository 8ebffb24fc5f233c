/* Tests grapheme segmentation, shaping, wrapping, carets and the text caches. */
#include "fixture.h"

#include "runtime/assets/faces.h"
#include "runtime/text/carets.h"
#include "runtime/text/graphemes.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int MAX_TEXT_SIZE = 1024;

/* Grapheme clusters that occupy space in the layout. */
static const char *const SPACING_FRAGMENTS[] = {
    "a",   "W",     "fi", "e\u0301", " ",    " ",  "-",   "12",    "(",  ")",
    ".",   "\t",    "\n", "\r\n",    "word", "שׁ",  "לום", "مرحبا", "لا", "١٢",
    "क्षि", "किताब", "あ", "。",      "ゃ",   "「", "🇫🇮",  "\xFF"};

/* NOLINTBEGIN(misc-misleading-bidirectional): the unterminated overrides are intentional */
static const char *const INVISIBLE_FRAGMENTS[] = {
    "\u200D",       "\u00AD",       "\u0301",       "\u200B", "\r",     "\u094D", "\xE2\x80\xAE",
    "\xE2\x81\xA7", "\xE2\x81\xA9", "\xE2\x80\xAC", "\uFE0F", "\u2028", "👩"};
/* NOLINTEND(misc-misleading-bidirectional) */

static const char *const FONT_PATHS[] = {"truetype/lohit-devanagari/Lohit-Devanagari.ttf",
                                         "truetype/sawarabi-gothic/sawarabi-gothic-medium.ttf",
                                         "opentype/league-spartan/LeagueSpartan-Bold.otf"};

/* Uses the system font directory as the game directory, and adds FONT_PATHS as fallbacks. */
static segue_runtime *create_runtime_with_fonts(test_fixture *fixture) {
    fixture->config.game = "/usr/share/fonts";
    segue_runtime *runtime = create_runtime(fixture);
    seg_face_list *list = &runtime->text_cache.layout_context.shaper.fallbacks.declared.global_list;
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(FONT_PATHS); i++)
        if (!seg_face_list_add(&runtime->assets, list, FONT_PATHS[i], 0))
            fail_msg("%s; tools/common.sh lists the fonts' packages", runtime->env.error);
    return runtime;
}

static void append_text(char *string, size_t *length, const char *fragment) {
    *length += (size_t)snprintf(string + *length, MAX_TEXT_SIZE - *length, "%s", fragment);
}

/* If `is_arbitrary`, the text also contains invisible characters and random bytes. */
static seg_text generate_random_text(uint64_t *seed, char string[MAX_TEXT_SIZE],
                                     bool is_arbitrary) {
    size_t length = 0;
    for (int i = generate_random_below(seed, 40); i > 0; i--) {
        int fragment_kind = is_arbitrary ? generate_random_below(seed, 4) : 2;
        if (fragment_kind == 0) string[length++] = (char)generate_random_below(seed, 256);
        if (fragment_kind == 1)
            append_text(string, &length,
                        INVISIBLE_FRAGMENTS[generate_random_below(
                            seed, SEG_ELEMENT_COUNT(INVISIBLE_FRAGMENTS))]);
        if (fragment_kind > 1)
            append_text(string, &length,
                        SPACING_FRAGMENTS[generate_random_below(
                            seed, SEG_ELEMENT_COUNT(SPACING_FRAGMENTS))]);
    }
    float wrap_width =
        generate_random_below(seed, 5) ? (float)generate_random_below(seed, 200) : INFINITY;
    return (seg_text){string, length, wrap_width,
                      (seg_align)generate_random_below(seed, SEG_ALIGN_END + 1), true};
}

static bool is_grapheme_boundary(const seg_text *text, size_t byte_offset) {
    return byte_offset == text->length ||
           seg_find_grapheme_start(text->bytes, text->length, byte_offset) == byte_offset;
}

static bool is_line_ending(const char *bytes, size_t length) {
    static const char *const LINE_ENDINGS[] = {"", "\n", "\r\n", "\u2028"};
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(LINE_ENDINGS); i++)
        if (strlen(LINE_ENDINGS[i]) == length && memcmp(LINE_ENDINGS[i], bytes, length) == 0)
            return true;
    return false;
}

static void finds_the_same_grapheme_boundaries_in_both_directions(void **) {
    uint64_t seed = 1;
    for (int iteration = 0; iteration < 3000; iteration++) {
        char string[MAX_TEXT_SIZE];
        seg_text text = generate_random_text(&seed, string, true);
        for (size_t start = 0, end; start < text.length; start = end) {
            end = seg_find_grapheme_end(string, text.length, start);
            assert_in_range(end, start + 1, text.length);
            for (size_t offset = start; offset < end; offset++)
                assert_int_equal(seg_find_grapheme_start(string, text.length, offset), start);
        }
    }
}

static void wraps_without_dropping_or_splitting_grapheme_clusters(void **state) {
    segue_runtime *runtime = create_runtime_with_fonts(*state);
    const seg_font *font = seg_assets_get_default_font(&runtime->assets);
    uint64_t seed = 2;
    for (int iteration = 0; iteration < 3000; iteration++) {
        char string[MAX_TEXT_SIZE];
        seg_text text = generate_random_text(&seed, string, true);
        const seg_layout *layout = seg_text_get_layout(&runtime->text_cache, font, &text);
        require(layout);
        size_t offset = 0, caret_index = 0, glyph_count = layout->glyph_count, hyphen_count = 0;
        for (size_t i = 0; i < layout->line_count; offset = layout->lines[i++].end_offset) {
            const seg_text_line *line = &layout->lines[i];
            assert_true(is_grapheme_boundary(&text, line->start_offset) &&
                        line->start_offset <= line->end_offset);
            assert_true(is_line_ending(string + offset, line->start_offset - offset));
            assert_true(line->width <= text.wrap_width || text.wrap_width < 60);
            hyphen_count +=
                line->end_offset > 1 && memcmp(string + line->end_offset - 2, "\u00AD", 2) == 0;
        }
        assert_int_equal(offset, text.length);
        for (size_t byte_offset = 0; byte_offset <= text.length; byte_offset++)
            if (is_grapheme_boundary(&text, byte_offset))
                assert_int_equal(layout->carets[caret_index++].byte_offset, byte_offset);
        assert_int_equal(caret_index, layout->caret_count);
        text.wrap_width = INFINITY;
        size_t unwrapped_glyph_count =
            seg_text_get_layout(&runtime->text_cache, font, &text)->glyph_count;
        assert_in_range(glyph_count, unwrapped_glyph_count, unwrapped_glyph_count + hyphen_count);
    }
    seg_runtime_free(runtime);
}

/* The carets before and after an invisible character have the same coordinates. */
static void round_trips_carets_through_offsets_and_coordinates(void **state) {
    segue_runtime *runtime = create_runtime_with_fonts(*state);
    const seg_font *font = seg_assets_get_default_font(&runtime->assets);
    uint64_t seed = 3;
    for (int iteration = 0; iteration < 3000; iteration++) {
        char string[MAX_TEXT_SIZE];
        bool is_arbitrary = iteration % 2;
        seg_text text = generate_random_text(&seed, string, is_arbitrary);
        const seg_layout *layout = seg_text_get_layout(&runtime->text_cache, font, &text);
        require(layout);
        for (size_t i = 0; i < layout->caret_count; i++) {
            const seg_caret *caret = &layout->carets[i];
            seg_point point = {caret->x, (float)caret->line_index * seg_get_line_advance(font)};
            const seg_caret *nearest_caret = seg_find_nearest_caret(layout, font, point);
            assert_ptr_equal(seg_find_caret(layout, caret->byte_offset), caret);
            assert_true(nearest_caret->x == caret->x &&
                        nearest_caret->line_index == caret->line_index);
            if (!is_arbitrary && nearest_caret != caret)
                fail_msg("the caret at byte %u of '%.*s' round-tripped to byte %u",
                         caret->byte_offset, (int)text.length, string, nearest_caret->byte_offset);
        }
    }
    seg_runtime_free(runtime);
}

static void begin_frame(segue_runtime *runtime) {
    seg_draw_list_reset(&runtime->painter.list);
    seg_atlas_begin_frame(&runtime->painter.atlas, 1);
    seg_painter_reset(&runtime->painter, SEG_AFFINE_IDENTITY, (seg_pixel_box){0, 0, 4096, 4096});
    runtime->text_cache.frame++;
}

static void draws_arbitrary_bytes(void **state) {
    segue_runtime *runtime = create_runtime_with_fonts(*state);
    const seg_font *font = seg_assets_get_default_font(&runtime->assets);
    uint64_t seed = 4;
    for (int iteration = 0; iteration < 1000; iteration++) {
        size_t length = 1 + (size_t)generate_random_below(&seed, iteration % 100 ? 60 : 9000);
        char *bytes = malloc(length);
        require(bytes);
        for (size_t i = 0; i < length; i++) bytes[i] = (char)generate_random_below(&seed, 256);
        seg_color_span spans[] = {{(uint32_t)length / 2, {1, 0, 0, 1}},
                                  {(uint32_t)length, {NAN, 9, -1, 1}}};
        seg_text text = {bytes, length, (float)(iteration % 90), (seg_align)(iteration % 6), false,
                         spans, 2};
        begin_frame(runtime);
        assert_true(seg_paint_text(&runtime->painter, &runtime->text_cache, font, &text,
                                   &SEG_AFFINE_IDENTITY));
        const seg_draw_list *list = &runtime->painter.list;
        assert_true(list->quads.count <=
                    seg_text_get_layout(&runtime->text_cache, font, &text)->glyph_count);
        for (size_t i = 0; i < list->quads.count; i++)
            assert_true(isfinite(list->quads.items[i].corners[0].x));
        free(bytes);
    }
    seg_runtime_free(runtime);
}

static void shapes_from_the_pair_cache_like_harfbuzz(void **state) {
    static const char *const FRAGMENTS[] = {"f", "i", "l", "A",  "V",  "T",  "o", "y",
                                            ".", " ", "1", "7",  ":",  "/",  "é", "Г",
                                            "д", "Τ", "α", "あ", "得", "。", "-", ">"};
    segue_runtime *runtime = create_runtime_with_fonts(*state);
    seg_layout_context *cached_context = &runtime->text_cache.layout_context, uncached_context;
    seg_layout_context_init(&uncached_context, &runtime->env);
    uncached_context.shaper.fallbacks = cached_context->shaper.fallbacks;
    uncached_context.shaper.is_pair_cache_disabled = true;
    uint64_t seed = 5;
    for (int iteration = 0; iteration < 20000; iteration++) {
        char string[MAX_TEXT_SIZE];
        size_t length = 0, face_index = (size_t)iteration % (SEG_ELEMENT_COUNT(FONT_PATHS) + 1);
        for (int i = 1 + generate_random_below(&seed, 8); i > 0; i--)
            append_text(string, &length,
                        iteration % 3
                            ? FRAGMENTS[generate_random_below(&seed, SEG_ELEMENT_COUNT(FRAGMENTS))]
                            : (char[2]){(char)(' ' + generate_random_below(&seed, 95))});
        seg_font font = *seg_assets_get_default_font(&runtime->assets);
        if (face_index < SEG_ELEMENT_COUNT(FONT_PATHS))
            seg_font_set_face(
                &font,
                cached_context->shaper.fallbacks.declared.global_list.items[face_index].face);
        seg_text text = {string, length, INFINITY};
        require(seg_compute_text_layout(cached_context, &font, &text) &&
                seg_compute_text_layout(&uncached_context, &font, &text));
        assert_int_equal(cached_context->glyphs.count, uncached_context.glyphs.count);
        for (size_t i = 0; i < uncached_context.glyphs.count; i++) {
            const seg_layout_glyph *a = &cached_context->glyphs.items[i],
                                   *b = &uncached_context.glyphs.items[i];
            if (a->id != b->id || a->x != b->x || a->subpixel_x != b->subpixel_x || a->y != b->y)
                fail_msg("'%s' differs in font %zu", string, face_index);
        }
    }
    assert_true(cached_context->shaper.pair_count > 0);
    seg_layout_context_release(&uncached_context);
    seg_runtime_free(runtime);
}

/* Hashes the atlas texels that the quad at `quad_index` samples. */
static uint64_t hash_quad_texels(const seg_draw_list *list, size_t quad_index) {
    size_t command_index = list->commands.count - 1;
    while (list->commands.items[command_index].first_quad > quad_index) command_index--;
    const seg_surface *page = list->commands.items[command_index].surface;
    const seg_vertex *corners = list->quads.items[quad_index].corners;
    float page_size = (float)page->width;
    uint64_t hash = 0;
    for (int y = seg_round(corners[0].v * page_size); y < seg_round(corners[2].v * page_size); y++)
        for (int x = seg_round(corners[0].u * page_size); x < seg_round(corners[2].u * page_size);
             x++)
            hash = hash * 31 + page->pixels[(size_t)(y * page->width + x) * SEG_BYTES_PER_PIXEL];
    return hash;
}

/* Copies `font`, and its face into `face`. The copy shares no layout between strings that differ
 * only in their digits. */
static seg_font copy_font_without_layout_sharing(segue_runtime *runtime, const seg_font *font,
                                                 seg_face *face) {
    seg_font copy = *font;
    *face = *font->face;
    face->id = seg_atlas_allocate_owner_id(&runtime->painter.atlas);
    face->has_interchangeable_digits = false;
    copy.face = face;
    return copy;
}

static void draws_the_digits_of_each_string_from_a_shared_layout(void **state) {
    static const char *const FORMATS[] = {"Score: %d", "%d/7 AV",       "نقاط %d%%",
                                          "得点%d点",  "%d\u0301",      "%d\uFE0F\u20E3",
                                          "%d\u20442", "a long %d line"};
    segue_runtime *runtime = create_runtime_with_fonts(*state);
    seg_face face;
    const seg_font *font = seg_assets_get_default_font(&runtime->assets);
    seg_font unshared_font = copy_font_without_layout_sharing(runtime, font, &face);
    const seg_draw_list *list = &runtime->painter.list;
    assert_true(font->face->has_interchangeable_digits);
    uint64_t seed = 6;
    for (int iteration = 0; iteration < 2000; iteration++) {
        char label[64];
        int length = snprintf(label, sizeof label,
                              FORMATS[generate_random_below(&seed, SEG_ELEMENT_COUNT(FORMATS))],
                              generate_random_below(&seed, 2000));
        seg_text text = {label, (size_t)length, 70, SEG_ALIGN_END};
        float scale = generate_random_below(&seed, 8) ? 1 : 2;
        seg_affine transform = {scale, 0, 0, scale, 0, 0};
        begin_frame(runtime);
        require(seg_paint_text(&runtime->painter, &runtime->text_cache, font, &text, &transform));
        size_t quad_count = list->quads.count;
        require(seg_paint_text(&runtime->painter, &runtime->text_cache, &unshared_font, &text,
                               &transform));
        assert_int_equal(list->quads.count, 2 * quad_count);
        for (size_t i = 0; i < quad_count; i++) {
            const seg_quad *shared_quad = &list->quads.items[i];
            assert_memory_equal(&shared_quad->corners[0], &shared_quad[quad_count].corners[0],
                                sizeof(seg_point));
            assert_true(hash_quad_texels(list, i) == hash_quad_texels(list, i + quad_count));
        }
    }
    seg_runtime_free(runtime);
}

static void draws_changing_numbers_without_allocating(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    seg_face face;
    const seg_font *shared_font = seg_assets_get_default_font(&runtime->assets);
    seg_font fonts[] = {*shared_font,
                        copy_font_without_layout_sharing(runtime, shared_font, &face)};
    for (int iteration = 0; iteration < 80; iteration++) {
        int frame = iteration % 40;
        long initial_allocation_count = fixture->allocation_count;
        begin_frame(runtime);
        for (int i = 0; i < 200; i++) {
            char label[32];
            int length =
                snprintf(label, sizeof label, "Score: %06d", i % 2 ? i : 1000 + frame * 200 + i);
            assert_true(
                seg_paint_text(&runtime->painter, &runtime->text_cache, &fonts[iteration / 40],
                               &(seg_text){label, (size_t)length, INFINITY}, &SEG_AFFINE_IDENTITY));
        }
        if (iteration > 0 && (iteration < 40 || frame >= 20))
            assert_int_equal(fixture->allocation_count, initial_allocation_count);
    }
    seg_runtime_free(runtime);
}

static void draws_correctly_after_glyph_cache_eviction(void **state) {
    segue_runtime *runtime = create_runtime_with_fonts(*state);
    seg_font font = {.size = 96, .line_height = 1};
    seg_font_set_face(&font, seg_assets_get_default_font(&runtime->assets)->face);
    seg_painter *painter = &runtime->painter;
    uint64_t expected_hash = 0;
    for (uint32_t first_code_point = 0x4E00; first_code_point < 0x6E00; first_code_point += 16) {
        begin_frame(runtime);
        for (uint32_t code_point = first_code_point; code_point < first_code_point + 16;
             code_point++) {
            char bytes[] = {(char)(0xE0 | code_point >> 12), (char)(0x80 | (code_point >> 6 & 63)),
                            (char)(0x80 | (code_point & 63))};
            assert_true(seg_paint_text(painter, &runtime->text_cache, &font,
                                       &(seg_text){bytes, 3, INFINITY}, &SEG_AFFINE_IDENTITY));
        }
        assert_true(seg_paint_text(painter, &runtime->text_cache, &font,
                                   &(seg_text){"あ", 3, INFINITY}, &SEG_AFFINE_IDENTITY));
        if (!expected_hash)
            expected_hash = hash_quad_texels(&painter->list, painter->list.quads.count - 1);
        assert_true(expected_hash && hash_quad_texels(&painter->list, painter->list.quads.count -
                                                                          1) == expected_hash);
        assert_in_range(painter->atlas.pages.count, 1, 3);
    }
    assert_true(painter->atlas.generation > 5);
    seg_runtime_free(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_same_grapheme_boundaries_in_both_directions),
        FIXTURE_TEST(wraps_without_dropping_or_splitting_grapheme_clusters),
        FIXTURE_TEST(round_trips_carets_through_offsets_and_coordinates),
        FIXTURE_TEST(draws_arbitrary_bytes),
        FIXTURE_TEST(shapes_from_the_pair_cache_like_harfbuzz),
        FIXTURE_TEST(draws_the_digits_of_each_string_from_a_shared_layout),
        FIXTURE_TEST(draws_changing_numbers_without_allocating),
        FIXTURE_TEST(draws_correctly_after_glyph_cache_eviction),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
