/* Shaping: converts the grapheme clusters of a paragraph to glyphs. */
#ifndef SEG_TEXT_SHAPER_H
#define SEG_TEXT_SHAPER_H

#include "runtime/text/fallbacks.h"
#include "runtime/text/paragraph.h"

/* A range of grapheme clusters with the same face, script and bidi level. */
typedef struct seg_text_run {
    size_t start, end;
    const seg_face *face;
    uint8_t font_index; /* index in the font chain */
    float scale;        /* logical units per font unit */
    hb_script_t script;
    bool is_right_to_left;
} seg_text_run;

constexpr int SEG_PAIR_SLOTS = 1 << 13;

/* The cached shaping of the first of two code points when followed by the second. An entry for a
 * longer sequence sets only `is_kerning_only`. */
typedef struct seg_shaped_pair {
    uint64_t key;
    uint16_t glyph_id;
    int16_t nominal_advance, advance;
    bool is_kerning_only, is_contextual;
} seg_shaped_pair;

typedef struct seg_shaper {
    hb_buffer_t *buffer;
    hb_language_t language;
    seg_fallbacks fallbacks;
    seg_shaped_pair *pairs; /* NULL until text is first shaped */
    size_t pair_count;
    bool is_pair_cache_disabled; /* lets tests verify that `pairs` changes no result */
} seg_shaper;

/* Fills in `paragraph->glyphs`, and the first glyph index and advances of each grapheme cluster. */
[[nodiscard]] bool seg_shape_paragraph(seg_shaper *shaper, seg_paragraph *paragraph,
                                       const seg_font *font);

/* Clears `shaper->buffer`, and sets its script, direction and language for `run`. */
void seg_shaper_begin_run(seg_shaper *shaper, const seg_text_run *run);

/* Shapes `run` from the pair cache. Returns false if `run` needs more than kerning.
 * `paragraph->glyphs` must have capacity for one more glyph per grapheme cluster of `run`. */
[[nodiscard]] bool seg_shape_run_from_pairs(seg_shaper *shaper, seg_paragraph *paragraph,
                                            const seg_text_run *run);

/* `nominal_advance` and `advance` are in font units. The nominal advance and the kerning are
 * rounded separately, as in a hinted font. */
static inline seg_shaped_glyph seg_create_shaped_glyph(const seg_text_run *run, uint32_t glyph_id,
                                                       int nominal_advance, int advance) {
    float rounded_advance = (float)seg_round((float)nominal_advance * run->scale);
    if (advance != nominal_advance)
        rounded_advance =
            advance ? rounded_advance + roundf((float)(advance - nominal_advance) * run->scale) : 0;
    return (seg_shaped_glyph){(uint16_t)glyph_id, run->font_index, rounded_advance,
                              (float)advance * run->scale};
}

#endif
