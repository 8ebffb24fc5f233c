/* The state of one paragraph during layout. Each phase fills in more fields, and the arrays are
 * reused for the next paragraph. */
#ifndef SEG_TEXT_PARAGRAPH_H
#define SEG_TEXT_PARAGRAPH_H

#include "runtime/base/geometry.h"
#include "runtime/base/memory.h"

constexpr int SEG_SOFT_HYPHEN = 0xAD;

typedef struct seg_grapheme {
    uint32_t byte_offset, first_code_point, first_glyph;
    float advance, exact_advance; /* sums over its glyphs; a ligature counts in its first cluster */
    uint8_t bidi_level;           /* odd in right-to-left text */
    uint8_t space_count;          /* width in spaces; 0 unless it is white space */
    bool can_break_before;        /* a line break opportunity */
    bool is_hidden;               /* a control character */
} seg_grapheme;

typedef struct seg_shaped_glyph {
    uint16_t id;
    uint8_t font_index; /* index in the font chain */
    float advance, exact_advance;
    seg_point offset;
} seg_shaped_glyph;

typedef struct seg_paragraph {
    seg_env *env;
    SEG_ARRAY(uint32_t) code_points;
    SEG_ARRAY(seg_grapheme) graphemes;  /* a sentinel at `count` holds the end offsets */
    SEG_ARRAY(seg_shaped_glyph) glyphs; /* in logical order */
    bool is_ascii;
    bool has_letters, is_right_to_left; /* the first letter sets the direction */
    bool is_bidirectional;              /* some bidi level is not 0 */
    SEG_ARRAY(uint32_t) bidi_types, bidi_brackets;
    SEG_ARRAY(signed char) bidi_levels;
} seg_paragraph;

void seg_paragraph_release(seg_paragraph *paragraph);

/* Reads grapheme clusters from `*byte_offset` to the next line terminator, and advances
 * `*byte_offset` past the terminator. After the last paragraph, `*byte_offset` exceeds `length`. */
[[nodiscard]] bool seg_paragraph_read(seg_paragraph *paragraph, const char *text, size_t length,
                                      size_t *byte_offset);

/* Whether `code_point` is a Chinese or Japanese character or punctuation mark, or an emoji. */
bool seg_is_ideographic(uint32_t code_point);

/* Sets `can_break_before` on each grapheme cluster. */
void seg_paragraph_find_line_breaks(seg_paragraph *paragraph);

/* Sets the base direction and the bidi levels. */
[[nodiscard]] bool seg_paragraph_resolve_bidi_levels(seg_paragraph *paragraph);

static inline uint32_t seg_get_base_code_point(const seg_paragraph *paragraph,
                                               size_t grapheme_index) {
    return paragraph->code_points
        .items[paragraph->graphemes.items[grapheme_index].first_code_point];
}

/* Whether `grapheme` has no glyph and shares that of the previous cluster, as in a ligature. */
static inline bool seg_is_ligature_continuation(const seg_grapheme *grapheme) {
    return grapheme[0].first_glyph == grapheme[1].first_glyph;
}

#endif
