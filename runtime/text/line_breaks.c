/* Finds line break opportunities. Implements the subset of Unicode Standard Annex #14 that games
 * need, with the strict rules for Japanese. Korean breaks at spaces. */
#include "runtime/text/paragraph.h"

#include <utf8proc.h>

typedef enum break_class {
    LETTER,
    DIGIT,
    IDEOGRAPH,  /* break allowed before and after */
    OPENING,    /* no break after */
    CLOSING,    /* no break before, nor between it and a following letter */
    NONSTARTER, /* no break before; break allowed after */
    HYPHEN,     /* like NONSTARTER, but no break between it and a following digit */
    DASH,       /* break allowed before and after, but not between two dashes */
    QUOTATION,  /* no break before or after */
    GLUE,       /* non-breaking character: no break before or after */
    SPACE,
    ZERO_WIDTH_SPACE, /* break allowed after, whatever follows */
} break_class;

static break_class classify_ascii(uint32_t code_point) {
    switch (code_point) {
    case ' ': return SPACE;
    case '(':
    case '[':
    case '{':
    case '$': return OPENING;
    case ')':
    case ']':
    case '}':
    case '.':
    case ',':
    case ':':
    case ';':
    case '%':
    case '!':
    case '?': return CLOSING;
    case '-':
    case '/':
    case '|': return HYPHEN;
    case '"':
    case '\'': return QUOTATION;
    default: return code_point >= '0' && code_point <= '9' ? DIGIT : LETTER;
    }
}

static bool is_in_set(uint32_t code_point, const uint_least16_t *set) {
    while (*set && *set != code_point) set++;
    return *set != 0;
}

static bool is_in_range(uint32_t code_point, uint32_t first, uint32_t last) {
    return code_point >= first && code_point <= last;
}

bool seg_is_ideographic(uint32_t code_point) {
    return (is_in_range(code_point, 0x2E80, 0xA4CF) && !is_in_range(code_point, 0x3130, 0x318F)) ||
           is_in_range(code_point, 0xF900, 0xFAFF) || is_in_range(code_point, 0xFE30, 0xFE6F) ||
           is_in_range(code_point, 0xFF00, 0xFFEF) || is_in_range(code_point, 0x1B000, 0x1B2FF) ||
           is_in_range(code_point, 0x1F000, 0x1FAFF) || is_in_range(code_point, 0x20000, 0x3FFFF);
}

/* Small kana, prolonged sound marks and iteration marks. */
static bool is_dependent_kana(uint32_t code_point) {
    if (is_in_range(code_point, 0x31F0, 0x31FF) || is_in_range(code_point, 0xFF67, 0xFF70))
        return true;
    return is_in_range(code_point, 0x3005, 0x30FE) &&
           is_in_set(code_point,
                     u"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶーゝゞヽヾ々〻゛゜");
}

static break_class classify_symbol(uint32_t code_point) {
    if (is_in_set(code_point, u"\u00A0\u2007\u2011\u202F\u2060\uFEFF")) return GLUE;
    if (code_point == 0x200B) return ZERO_WIDTH_SPACE;
    if (is_in_set(code_point, u"\u00AD、。，．：；？！・･｡､％〜～゠।॥་።։־…‥")) return NONSTARTER;
    if (is_in_set(code_point, u"،؛؟۔°‰℃¢’”»›")) return CLOSING;
    if (is_in_set(code_point, u"¡¿£¥€￥＄￡‘“«‹")) return OPENING;
    if (is_in_set(code_point, u"‐‒–")) return HYPHEN;
    if (is_in_set(code_point, u"—―")) return DASH;
    return seg_is_ideographic(code_point) ? IDEOGRAPH : LETTER;
}

static break_class classify_code_point(uint32_t code_point) {
    if (code_point < 0x80) return classify_ascii(code_point);
    if (is_dependent_kana(code_point)) return NONSTARTER;
    switch (utf8proc_category((int32_t)code_point)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LO: return seg_is_ideographic(code_point) ? IDEOGRAPH : LETTER;
    case UTF8PROC_CATEGORY_ND: return DIGIT;
    case UTF8PROC_CATEGORY_PS: return OPENING;
    case UTF8PROC_CATEGORY_PE: return seg_is_ideographic(code_point) ? NONSTARTER : CLOSING;
    default: return classify_symbol(code_point);
    }
}

/* Whether these marks open or close a quotation depends on the language. */
static bool is_ambiguous_quote(uint32_t code_point) {
    return code_point > 0x7F && is_in_set(code_point, u"‘“«‹»›");
}

/* `previous` is the class of the last non-space cluster. French puts spaces inside punctuation
 * marks, so the rules for those marks apply across spaces. */
static bool can_break_after_space(break_class previous, break_class current) {
    return previous != OPENING && current != CLOSING && current != NONSTARTER;
}

static bool can_break_between(break_class previous, break_class current,
                              break_class second_previous) {
    if (previous == ZERO_WIDTH_SPACE) return true;
    if (previous == GLUE || previous == OPENING || previous == QUOTATION) return false;
    switch (current) {
    case LETTER:
    case DIGIT:
    case OPENING:
        if (previous == HYPHEN) return current != DIGIT && second_previous != SPACE;
        return previous == IDEOGRAPH || previous == NONSTARTER || previous == DASH;
    case IDEOGRAPH: return true;
    case DASH: return previous != DASH;
    default: return false;
    }
}

void seg_paragraph_find_line_breaks(seg_paragraph *paragraph) {
    break_class previous = SPACE, second_previous = SPACE, last_non_space = SPACE;
    for (size_t i = 0; i < paragraph->graphemes.count; i++) {
        seg_grapheme *grapheme = &paragraph->graphemes.items[i];
        uint32_t code_point = seg_get_base_code_point(paragraph, i);
        break_class current = grapheme->space_count ? SPACE
                              : code_point == ' '   ? LETTER
                                                    : classify_code_point(code_point);
        if (is_ambiguous_quote(code_point) && grapheme[1].space_count == 0 && previous == SPACE)
            current = OPENING;
        if (is_ambiguous_quote(code_point) && grapheme[1].space_count > 0 && previous != SPACE)
            current = CLOSING;
        if (current != SPACE && i > 0)
            grapheme->can_break_before =
                previous == SPACE ? can_break_after_space(last_non_space, current)
                                  : can_break_between(previous, current, second_previous);
        second_previous = previous;
        previous = current;
        if (current != SPACE) last_non_space = current;
    }
}
