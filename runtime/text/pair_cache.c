/* The pair cache shapes simple text without a HarfBuzz call per string, which would dominate the
 * cost of drawing changing numbers. HarfBuzz shapes each pair of code points once, and each
 * sequence that the font's contextual rules could affect once. A result never depends on the
 * cache's earlier contents, so text measures the same whether or not frames are drawn. */
#include "runtime/text/shaper.h"

#include "runtime/base/hash.h"

#include <utf8proc.h>

constexpr int MAX_PAIR_COUNT = SEG_PAIR_SLOTS / 2;
constexpr int MAX_IDEOGRAPHIC_RUN_LENGTH = 32;
constexpr int MAX_SEQUENCE_LENGTH = 64;

/* Returns the slot that contains `key`, or the empty slot in which to insert `key`. */
static inline seg_shaped_pair *find_slot(const seg_shaper *shaper, uint64_t key) {
    size_t slot = key >> 32;
    while (shaper->pairs[slot %= SEG_PAIR_SLOTS].key && shaper->pairs[slot].key != key) slot++;
    return &shaper->pairs[slot];
}

static seg_shaped_pair insert_pair(seg_shaper *shaper, seg_shaped_pair pair) {
    if (shaper->pair_count++ == MAX_PAIR_COUNT) {
        memset(shaper->pairs, 0, SEG_PAIR_SLOTS * sizeof pair);
        shaper->pair_count = 1;
    }
    return *find_slot(shaper, pair.key) = pair;
}

/* Returns the glyph positions if each code point is shaped as its nominal glyph with no offset,
 * else NULL. */
static const hb_glyph_position_t *shape_nominal_glyphs(seg_shaper *shaper, const seg_text_run *run,
                                                       const uint32_t *code_points,
                                                       unsigned count) {
    seg_shaper_begin_run(shaper, run);
    hb_buffer_add_codepoints(shaper->buffer, code_points, (int)count, 0, (int)count);
    hb_shape(run->face->hb_font, shaper->buffer, nullptr, 0);
    if (hb_buffer_get_length(shaper->buffer) != count) return nullptr;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, nullptr);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaper->buffer, nullptr);
    for (unsigned i = 0; i < count; i++) {
        hb_codepoint_t glyph;
        if (!hb_font_get_nominal_glyph(run->face->hb_font, code_points[i], &glyph) ||
            glyph != infos[i].codepoint || positions[i].x_offset || positions[i].y_offset ||
            utf8proc_get_property((int32_t)code_points[i])->ignorable)
            return nullptr;
    }
    return positions;
}

static seg_shaped_pair shape_pair(seg_shaper *shaper, const seg_text_run *run,
                                  const uint32_t *code_points, bool is_last, uint64_t key) {
    hb_font_t *font = run->face->hb_font;
    const hb_glyph_position_t *positions =
        shape_nominal_glyphs(shaper, run, code_points, is_last ? 1 : 2);
    if (!positions) return insert_pair(shaper, (seg_shaped_pair){key});
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, nullptr);
    hb_codepoint_t glyph = infos[0].codepoint;
    hb_position_t nominal_advance = hb_font_get_glyph_h_advance(font, glyph);
    seg_shaped_pair pair = {key, (uint16_t)glyph, (int16_t)nominal_advance,
                            (int16_t)positions[0].x_advance};
    pair.is_kerning_only = pair.nominal_advance == nominal_advance &&
                           pair.advance == positions[0].x_advance &&
                           (is_last || positions[1].x_advance ==
                                           hb_font_get_glyph_h_advance(font, infos[1].codepoint));
    pair.is_contextual = hb_set_has(run->face->contextual_glyphs, glyph);
    return insert_pair(shaper, pair);
}

/* Whether shaping a sequence of contextual glyphs gives the same result as shaping its pairs. */
static bool is_sequence_kerning_only(seg_shaper *shaper, const seg_text_run *run, uint64_t key,
                                     const uint32_t *code_points, const seg_shaped_glyph *glyphs,
                                     size_t count) {
    if (count > MAX_SEQUENCE_LENGTH) return false;
    for (size_t i = 0; i < count; i++) key = seg_hash_uint64(key, code_points[i]);
    const seg_shaped_pair *cached_pair = find_slot(shaper, key |= 1);
    if (cached_pair->key) return cached_pair->is_kerning_only;
    const hb_glyph_position_t *positions =
        shape_nominal_glyphs(shaper, run, code_points, (unsigned)count);
    bool is_kerning_only = positions != nullptr;
    for (size_t i = 0; is_kerning_only && i + 1 < count; i++)
        is_kerning_only = (float)positions[i].x_advance * run->scale == glyphs[i].exact_advance;
    return insert_pair(shaper, (seg_shaped_pair){key, .is_kerning_only = is_kerning_only})
        .is_kerning_only;
}

/* Excludes long ideographic runs, in which nearly every pair would be a cache miss. */
static bool is_simple_run(const seg_paragraph *paragraph, const seg_text_run *run) {
    const seg_grapheme *graphemes = paragraph->graphemes.items;
    size_t count = run->end - run->start;
    if (run->is_right_to_left || !run->face->contextual_glyphs ||
        graphemes[run->end].first_code_point - graphemes[run->start].first_code_point != count)
        return false;
    switch (run->script) {
    case HB_SCRIPT_LATIN:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_GREEK: return true;
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_HANGUL: return count <= MAX_IDEOGRAPHIC_RUN_LENGTH;
    default: return false;
    }
}

bool seg_shape_run_from_pairs(seg_shaper *shaper, seg_paragraph *paragraph,
                              const seg_text_run *run) {
    if (shaper->is_pair_cache_disabled || !is_simple_run(paragraph, run)) return false;
    size_t count = run->end - run->start, sequence_length = 0;
    seg_grapheme *graphemes = paragraph->graphemes.items + run->start;
    const uint32_t *code_points = paragraph->code_points.items + graphemes->first_code_point;
    seg_shaped_glyph *glyphs = paragraph->glyphs.items + paragraph->glyphs.count;
    uint64_t hash_seed =
        seg_hash_uint64(run->face->id << 32 | run->script, (uintptr_t)shaper->language);
    for (size_t i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        uint64_t key = seg_hash_uint64(hash_seed, (uint64_t)code_points[i] << 32 |
                                                      (is_last ? 0 : code_points[i + 1])) |
                       1;
        seg_shaped_pair pair = *find_slot(shaper, key);
        if (!pair.key) pair = shape_pair(shaper, run, code_points + i, is_last, key);
        if (!pair.is_kerning_only) return false;
        graphemes[i].first_glyph = (uint32_t)(paragraph->glyphs.count + i);
        glyphs[i] = seg_create_shaped_glyph(run, pair.glyph_id, pair.nominal_advance, pair.advance);
        sequence_length += pair.is_contextual;
        if (pair.is_contextual && !is_last) continue;
        size_t start = i + pair.is_contextual - sequence_length;
        if (sequence_length > 2 &&
            !is_sequence_kerning_only(shaper, run, ~hash_seed, code_points + start, glyphs + start,
                                      sequence_length))
            return false;
        sequence_length = 0;
    }
    paragraph->glyphs.count += count;
    return true;
}
