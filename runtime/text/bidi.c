/* Resolves the bidi levels of a paragraph with the Unicode Bidirectional Algorithm. */
#include "runtime/text/paragraph.h"

#include <fribidi.h>

/* FriBidi's run time is quadratic in the number of brackets and isolates, so a paragraph is
 * processed in chunks. */
constexpr int CHUNK_LENGTH = 2048;
constexpr int MAX_CHUNK_LENGTH = 2 * CHUNK_LENGTH;

static bool has_ascii_letter(const seg_paragraph *paragraph) {
    for (size_t i = 0; i < paragraph->code_points.count; i++)
        if ((paragraph->code_points.items[i] | 0x20) - 'a' < 26) return true;
    return false;
}

/* The first letter outside any isolate determines the base direction. */
static void resolve_base_direction(seg_paragraph *paragraph) {
    size_t isolate_depth = 0;
    for (size_t i = 0; i < paragraph->code_points.count; i++) {
        FriBidiCharType type = paragraph->bidi_types.items[i];
        paragraph->is_bidirectional |= FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type);
        if (type == FRIBIDI_TYPE_PDI) {
            isolate_depth -= isolate_depth > 0;
        } else if (FRIBIDI_IS_ISOLATE(type)) {
            isolate_depth++;
        } else if (isolate_depth == 0 && FRIBIDI_IS_LETTER(type) && !paragraph->has_letters) {
            paragraph->has_letters = true;
            paragraph->is_right_to_left = FRIBIDI_IS_RTL(type);
        }
    }
}

/* Splits between two letters of the same bidi type, where neither chunk depends on the other. */
static size_t find_chunk_end(const seg_paragraph *paragraph, size_t start) {
    const FriBidiCharType *types = paragraph->bidi_types.items;
    size_t end = start + CHUNK_LENGTH;
    for (; end < paragraph->code_points.count && end < start + MAX_CHUNK_LENGTH; end++)
        if (FRIBIDI_IS_LETTER(types[end]) && types[end] == types[end - 1]) break;
    return end < paragraph->code_points.count ? end : paragraph->code_points.count;
}

static bool resolve_levels(seg_paragraph *paragraph) {
    size_t count = paragraph->code_points.count;
    if (!SEG_ARRAY_RESERVE(paragraph->env, paragraph->bidi_brackets, count) ||
        !SEG_ARRAY_RESERVE(paragraph->env, paragraph->bidi_levels, count))
        return false;
    const FriBidiCharType *types = paragraph->bidi_types.items;
    FriBidiBracketType *brackets = paragraph->bidi_brackets.items;
    FriBidiLevel *levels = paragraph->bidi_levels.items;
    fribidi_get_bracket_types(paragraph->code_points.items, (FriBidiStrIndex)count, types,
                              brackets);
    for (size_t start = 0, end; start < count; start = end) {
        end = find_chunk_end(paragraph, start);
        FriBidiParType base_direction =
            paragraph->is_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
        if (!fribidi_get_par_embedding_levels_ex(types + start, brackets + start,
                                                 (FriBidiStrIndex)(end - start), &base_direction,
                                                 levels + start))
            return seg_fail_with_status(
                paragraph->env, SEGUE_ERROR_MEMORY,
                "out of memory while resolving bidi levels for %zu code points", end - start);
    }
    for (size_t i = 0; i < paragraph->graphemes.count; i++) {
        seg_grapheme *grapheme = &paragraph->graphemes.items[i];
        grapheme->bidi_level = (uint8_t)levels[grapheme->first_code_point];
    }
    return true;
}

bool seg_paragraph_resolve_bidi_levels(seg_paragraph *paragraph) {
    paragraph->is_right_to_left = paragraph->is_bidirectional = false;
    paragraph->has_letters = paragraph->is_ascii && has_ascii_letter(paragraph);
    if (paragraph->is_ascii) return true;
    size_t count = paragraph->code_points.count;
    if (!SEG_ARRAY_RESERVE(paragraph->env, paragraph->bidi_types, count)) return false;
    fribidi_get_bidi_types(paragraph->code_points.items, (FriBidiStrIndex)count,
                           paragraph->bidi_types.items);
    resolve_base_direction(paragraph);
    return !paragraph->is_bidirectional || resolve_levels(paragraph);
}
