#include "runtime/text/shaper.h"

/* HarfBuzz's run time is quadratic in the number of stacked marks, so a run is split at a space
 * after SOFT_RUN_LIMIT code points, and unconditionally at MAX_RUN_LENGTH. */
constexpr int SOFT_RUN_LIMIT = 512;
constexpr int MAX_RUN_LENGTH = 2 * SOFT_RUN_LIMIT;

void seg_shaper_begin_run(seg_shaper *shaper, const seg_text_run *run) {
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_direction(buffer, run->is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run->script);
    hb_buffer_set_language(buffer, shaper->language);
}

/* The HarfBuzz cluster value of each code point is its grapheme index, so that no glyph begins
 * inside a grapheme cluster. The code points around `run` are the context for cursive joining. */
static void fill_buffer(hb_buffer_t *buffer, const seg_paragraph *paragraph,
                        const seg_text_run *run) {
    const seg_grapheme *graphemes = paragraph->graphemes.items;
    uint32_t start = graphemes[run->start].first_code_point;
    uint32_t length = graphemes[run->end].first_code_point - start;
    hb_buffer_add_codepoints(buffer, paragraph->code_points.items,
                             (int)paragraph->code_points.count, start,
                             (int)(length < MAX_RUN_LENGTH ? length : MAX_RUN_LENGTH));
    unsigned count;
    hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    for (uint32_t i = 0, grapheme_index = (uint32_t)run->start; i < count; i++) {
        grapheme_index += graphemes[grapheme_index + 1].first_code_point == start + i;
        infos[i].cluster = grapheme_index;
    }
}

static bool shape_with_harfbuzz(seg_shaper *shaper, seg_paragraph *paragraph,
                                const seg_text_run *run) {
    hb_buffer_t *buffer = shaper->buffer;
    seg_shaper_begin_run(shaper, run);
    fill_buffer(buffer, paragraph, run);
    hb_shape(run->face->hb_font, buffer, nullptr, 0);
    if (!hb_buffer_allocation_successful(buffer))
        return seg_fail_with_status(paragraph->env, SEGUE_ERROR_MEMORY,
                                    "out of memory while shaping text");
    if (run->is_right_to_left) hb_buffer_reverse_clusters(buffer);

    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    if (!SEG_ARRAY_RESERVE(paragraph->env, paragraph->glyphs, count)) return false;
    unsigned glyph_index = 0;
    for (size_t i = run->start; i < run->end; i++) {
        seg_grapheme *grapheme = &paragraph->graphemes.items[i];
        grapheme->first_glyph = (uint32_t)paragraph->glyphs.count;
        for (; glyph_index < count && infos[glyph_index].cluster <= i; glyph_index++) {
            uint32_t glyph_id = infos[glyph_index].codepoint;
            const hb_glyph_position_t *position = &positions[glyph_index];
            seg_shaped_glyph glyph = seg_create_shaped_glyph(
                run, glyph_id, hb_font_get_glyph_h_advance(run->face->hb_font, glyph_id),
                position->x_advance);
            glyph.offset = (seg_point){(float)position->x_offset * run->scale,
                                       -(float)position->y_offset * run->scale};
            paragraph->glyphs.items[paragraph->glyphs.count++] = glyph;
        }
    }
    return true;
}

static hb_script_t get_script(const seg_shaper *shaper, uint32_t code_point) {
    hb_script_t script = hb_unicode_script(hb_buffer_get_unicode_funcs(shaper->buffer), code_point);
    bool is_neutral =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return is_neutral ? HB_SCRIPT_INVALID : script;
}

static uint8_t select_font(const seg_font_chain *chain, const seg_paragraph *paragraph,
                           size_t index) {
    const seg_grapheme *grapheme = &paragraph->graphemes.items[index];
    size_t count = grapheme[1].first_code_point - grapheme->first_code_point;
    return seg_chain_select_font(chain, paragraph->code_points.items + grapheme->first_code_point,
                                 count);
}

static seg_text_run make_run(seg_sized_face sized_face, size_t first, size_t end) {
    return (seg_text_run){first, end, sized_face.face,
                          .scale = sized_face.size / (float)sized_face.face->units_per_em,
                          .script = HB_SCRIPT_LATIN};
}

/* Digits and punctuation inherit the script of the adjacent letters, or default to Latin. */
static seg_text_run find_next_run(const seg_shaper *shaper, const seg_paragraph *paragraph,
                                  const seg_font_chain *chain, size_t first) {
    const seg_grapheme *graphemes = paragraph->graphemes.items, *start = &graphemes[first];
    uint8_t font_index = select_font(chain, paragraph, first);
    hb_script_t script = get_script(shaper, seg_get_base_code_point(paragraph, first));
    size_t end = first + 1;
    for (; end < paragraph->graphemes.count && graphemes[end].bidi_level == start->bidi_level;
         end++) {
        uint32_t length = graphemes[end + 1].first_code_point - start->first_code_point;
        if (length > MAX_RUN_LENGTH || (length > SOFT_RUN_LIMIT && graphemes[end - 1].space_count))
            break;
        hb_script_t cluster_script = get_script(shaper, seg_get_base_code_point(paragraph, end));
        if ((cluster_script && script && cluster_script != script) ||
            select_font(chain, paragraph, end) != font_index)
            break;
        if (cluster_script) script = cluster_script;
    }
    seg_text_run run = make_run(chain->items[font_index], first, end);
    run.font_index = font_index;
    run.is_right_to_left = start->bidi_level % 2;
    if (script) run.script = script;
    return run;
}

static bool shape_runs(seg_shaper *shaper, seg_paragraph *paragraph, const seg_font *font) {
    seg_font_chain chain;
    seg_fallbacks_build_chain(&shaper->fallbacks, font, &chain);
    for (size_t first = 0; first < paragraph->graphemes.count;) {
        seg_text_run run = find_next_run(shaper, paragraph, &chain, first);
        if (!SEG_ARRAY_RESERVE(paragraph->env, paragraph->glyphs, run.end - first)) return false;
        if (!seg_shape_run_from_pairs(shaper, paragraph, &run) &&
            !shape_with_harfbuzz(shaper, paragraph, &run))
            return false;
        first = run.end;
    }
    return true;
}

static void sum_advances(seg_paragraph *paragraph) {
    seg_grapheme *grapheme = paragraph->graphemes.items;
    seg_grapheme *end = grapheme + paragraph->graphemes.count;
    end->first_glyph = (uint32_t)paragraph->glyphs.count;
    for (; grapheme < end; grapheme++) {
        float advance = 0, exact_advance = 0;
        for (uint32_t i = grapheme->first_glyph; i < grapheme[1].first_glyph; i++) {
            advance += paragraph->glyphs.items[i].advance;
            exact_advance += paragraph->glyphs.items[i].exact_advance;
        }
        float multiplier =
            grapheme->space_count ? (float)grapheme->space_count : (float)!grapheme->is_hidden;
        grapheme->advance = advance * multiplier;
        grapheme->exact_advance = exact_advance * multiplier;
    }
}

bool seg_shape_paragraph(seg_shaper *shaper, seg_paragraph *paragraph, const seg_font *font) {
    size_t count = paragraph->graphemes.count;
    paragraph->glyphs.count = 0;
    if (!shaper->pairs)
        shaper->pairs = seg_alloc(paragraph->env, SEG_PAIR_SLOTS * sizeof(seg_shaped_pair));
    if (!shaper->pairs || !SEG_ARRAY_RESERVE(paragraph->env, paragraph->glyphs, count + 1))
        return false;
    seg_text_run paragraph_run = make_run((seg_sized_face){font->face, font->size}, 0, count);
    bool ok =
        (paragraph->is_ascii && seg_shape_run_from_pairs(shaper, paragraph, &paragraph_run)) ||
        shape_runs(shaper, paragraph, font);
    if (ok) sum_advances(paragraph);
    return ok;
}
