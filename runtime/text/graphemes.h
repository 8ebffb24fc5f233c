/* UTF-8 decoding and grapheme cluster segmentation. */
#ifndef SEG_TEXT_GRAPHEMES_H
#define SEG_TEXT_GRAPHEMES_H

#include <stddef.h>
#include <stdint.h>

/* Decodes the code point at `*byte_offset`, and advances `*byte_offset` past it. Each invalid byte
 * decodes as U+FFFD. */
uint32_t seg_decode_utf8(const char *text, size_t length, size_t *byte_offset);

/* A zeroed struct is the state at the start of a text. */
typedef struct seg_grapheme_scanner {
    uint32_t previous_code_point;
    int32_t state;
    bool is_after_linker; /* after a virama, which forms a conjunct with the next consonant */
} seg_grapheme_scanner;

/* Returns whether `code_point` starts a grapheme cluster. Call it for each code point in order. */
bool seg_scan_grapheme_boundary(seg_grapheme_scanner *scanner, uint32_t code_point);

/* Returns the start offset of the grapheme cluster that contains `byte_offset`, which must be less
 * than `length`. */
size_t seg_find_grapheme_start(const char *text, size_t length, size_t byte_offset);

/* Returns the end offset of the grapheme cluster that begins at `start`, which must be less than
 * `length`. */
size_t seg_find_grapheme_end(const char *text, size_t length, size_t start);

#endif
