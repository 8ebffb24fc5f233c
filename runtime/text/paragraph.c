#include "runtime/text/paragraph.h"

#include "runtime/text/graphemes.h"

constexpr int SPACES_PER_TAB = 4;
constexpr int LINE_SEPARATOR = 0x2028;
constexpr int PARAGRAPH_SEPARATOR = 0x2029;

void seg_paragraph_release(seg_paragraph *paragraph) {
    SEG_ARRAY_RELEASE(paragraph->env, paragraph->code_points);
    SEG_ARRAY_RELEASE(paragraph->env, paragraph->graphemes);
    SEG_ARRAY_RELEASE(paragraph->env, paragraph->glyphs);
    SEG_ARRAY_RELEASE(paragraph->env, paragraph->bidi_types);
    SEG_ARRAY_RELEASE(paragraph->env, paragraph->bidi_brackets);
    SEG_ARRAY_RELEASE(paragraph->env, paragraph->bidi_levels);
}

/* Excludes the no-break spaces U+00A0, U+2007 and U+202F. */
static bool is_breaking_space(uint32_t code_point) {
    if (code_point < 0x1680) return code_point == ' ';
    return code_point == 0x1680 || code_point == 0x205F || code_point == 0x3000 ||
           (code_point >= 0x2000 && code_point <= 0x200A && code_point != 0x2007);
}

static bool is_control(uint32_t code_point) {
    return code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0);
}

/* Returns the number of bytes after `code_point` in the line terminator that it begins, or -1 if
 * `code_point` does not begin a line terminator. */
static int get_terminator_remainder(uint32_t code_point, const char *text, size_t length,
                                    size_t byte_offset) {
    if (code_point == '\r') return byte_offset < length && text[byte_offset] == '\n' ? 1 : -1;
    return code_point == '\n' || code_point == LINE_SEPARATOR || code_point == PARAGRAPH_SEPARATOR
               ? 0
               : -1;
}

bool seg_paragraph_read(seg_paragraph *paragraph, const char *text, size_t length,
                        size_t *byte_offset) {
    paragraph->code_points.count = paragraph->graphemes.count = 0;
    if (!SEG_ARRAY_RESERVE(paragraph->env, paragraph->code_points, length - *byte_offset + 1) ||
        !SEG_ARRAY_RESERVE(paragraph->env, paragraph->graphemes, length - *byte_offset + 1))
        return false;
    uint32_t *code_points = paragraph->code_points.items, count = 0, combined_bits = 0,
             previous = 0;
    seg_grapheme *next_grapheme = paragraph->graphemes.items;
    seg_grapheme_scanner scanner = {};
    size_t current_offset = *byte_offset;
    *byte_offset = length + 1;
    for (size_t next_offset = current_offset; current_offset < length;
         current_offset = next_offset) {
        uint32_t code_point = (uint8_t)text[current_offset];
        code_point = code_point < 0x80 ? (next_offset++, code_point)
                                       : seg_decode_utf8(text, length, &next_offset);
        int remainder_length = code_point < ' ' || code_point >= 0x80
                                   ? get_terminator_remainder(code_point, text, length, next_offset)
                                   : -1;
        if (remainder_length >= 0) {
            *byte_offset = next_offset + (size_t)remainder_length;
            break;
        }
        scanner.previous_code_point = previous;
        if ((code_point | previous) < 0x80 || seg_scan_grapheme_boundary(&scanner, code_point) ||
            count == 0)
            *next_grapheme++ = (seg_grapheme){
                (uint32_t)current_offset, count,
                .space_count = code_point == '\t' ? SPACES_PER_TAB : is_breaking_space(code_point),
                .is_hidden = code_point != '\t' && is_control(code_point)};
        else
            next_grapheme[-1].space_count = 0;
        /* Fonts have no glyphs for control characters, so each is shaped as a space. */
        code_points[count++] = is_control(code_point) ? ' ' : code_point;
        combined_bits |= previous = code_point;
    }
    *next_grapheme = (seg_grapheme){(uint32_t)current_offset, count};
    code_points[count] = 0;
    paragraph->code_points.count = count;
    paragraph->graphemes.count = (size_t)(next_grapheme - paragraph->graphemes.items);
    paragraph->is_ascii = combined_bits < 0x80;
    return true;
}
