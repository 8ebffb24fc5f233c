#include "runtime/text/graphemes.h"

#include <utf8proc.h>

constexpr int REPLACEMENT_CHARACTER = 0xFFFD;
constexpr int ZERO_WIDTH_JOINER = 0x200D;
constexpr int MAX_UTF8_LENGTH = 4;

uint32_t seg_decode_utf8(const char *text, size_t length, size_t *byte_offset) {
    const uint8_t *bytes = (const uint8_t *)text + *byte_offset;
    utf8proc_int32_t code_point;
    utf8proc_ssize_t size =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)(length - *byte_offset), &code_point);
    *byte_offset += size > 0 ? (size_t)size : 1;
    return size > 0 ? (uint32_t)code_point : REPLACEMENT_CHARACTER;
}

/* The viramas of Devanagari, Bengali, Gujarati, Oriya, Telugu and Malayalam. A consonant after a
 * virama forms a conjunct, which utf8proc treats as one cluster only from version 2.9. */
static bool is_linker(uint32_t code_point) {
    return code_point == 0x94D || code_point == 0x9CD || code_point == 0xACD ||
           code_point == 0xB4D || code_point == 0xC4D || code_point == 0xD4D;
}

static bool is_consonant(uint32_t code_point) {
    uint32_t block_offset = code_point & 0x7F;
    return is_linker(code_point - block_offset + 0x4D) && block_offset >= 0x15 &&
           block_offset <= 0x39;
}

bool seg_scan_grapheme_boundary(seg_grapheme_scanner *scanner, uint32_t code_point) {
    bool is_boundary = utf8proc_grapheme_break_stateful((int32_t)scanner->previous_code_point,
                                                        (int32_t)code_point, &scanner->state);
    if (is_boundary) scanner->state = 0;
    is_boundary &= !(scanner->is_after_linker && is_consonant(code_point));
    scanner->is_after_linker =
        is_linker(code_point) || (scanner->is_after_linker && code_point == ZERO_WIDTH_JOINER);
    scanner->previous_code_point = code_point;
    return is_boundary;
}

size_t seg_find_grapheme_end(const char *text, size_t length, size_t start) {
    seg_grapheme_scanner scanner = {};
    seg_scan_grapheme_boundary(&scanner, seg_decode_utf8(text, length, &start));
    for (size_t byte_offset = start; byte_offset < length; start = byte_offset)
        if (seg_scan_grapheme_boundary(&scanner, seg_decode_utf8(text, length, &byte_offset)))
            break;
    return start;
}

static size_t find_code_point_start(const char *text, size_t length, size_t byte_offset,
                                    uint32_t *code_point) {
    size_t start = byte_offset;
    while (start > 0 && byte_offset - start < MAX_UTF8_LENGTH - 1 && (text[start] & 0xC0) == 0x80)
        start--;
    size_t end = start;
    *code_point = seg_decode_utf8(text, length, &end);
    if (end > byte_offset) return start;
    *code_point = REPLACEMENT_CHARACTER;
    return byte_offset;
}

/* Whether there is a cluster boundary between `previous` and `current` in every context. */
static bool is_unconditional_boundary(uint32_t previous, uint32_t current) {
    return previous != ZERO_WIDTH_JOINER && !is_linker(previous) &&
           utf8proc_grapheme_break((int32_t)previous, (int32_t)current);
}

size_t seg_find_grapheme_start(const char *text, size_t length, size_t byte_offset) {
    uint32_t current, previous;
    size_t start = find_code_point_start(text, length, byte_offset, &current);
    while (start > 0) {
        size_t previous_start = find_code_point_start(text, length, start - 1, &previous);
        if (is_unconditional_boundary(previous, current)) break;
        start = previous_start;
        current = previous;
    }
    for (size_t end; (end = seg_find_grapheme_end(text, length, start)) <= byte_offset;)
        start = end;
    return start;
}
