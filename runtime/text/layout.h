/* Shapes, wraps and aligns text, in logical units. The result is the same on every display. */
#ifndef SEG_TEXT_LAYOUT_H
#define SEG_TEXT_LAYOUT_H

#include "runtime/text/shaper.h"

constexpr int SEG_MAX_TEXT_SIZE = 1 << 20;

typedef enum seg_align {
    SEG_ALIGN_LEFT,
    SEG_ALIGN_CENTER,
    SEG_ALIGN_RIGHT,
    SEG_ALIGN_JUSTIFY,
    SEG_ALIGN_START, /* left in a left-to-right paragraph, right in a right-to-left paragraph */
    SEG_ALIGN_END
} seg_align;

/* The color of the bytes before `end_offset`. It is multiplied by the painter's color. */
typedef struct seg_color_span {
    uint32_t end_offset;
    float color[4];
} seg_color_span;

typedef struct seg_text {
    const char *bytes; /* UTF-8 */
    size_t length;
    float wrap_width; /* width for wrapping and alignment, or INFINITY */
    seg_align align;
    bool needs_carets;
    const seg_color_span *spans; /* if there are any, the last must end at `length` */
    size_t span_count;
} seg_text;

/* `x` uses advances rounded to integer units, which is sharpest at one pixel per unit and matches
 * LÖVE's widths. Magnification would expose the rounding, so `subpixel_x` uses the font's exact
 * advances, scaled to the same line width. */
typedef struct seg_layout_glyph {
    uint16_t id;
    uint8_t font_index; /* index in the font chain */
    uint32_t byte_offset;
    float x, subpixel_x, y; /* on the baseline */
} seg_layout_glyph;

typedef struct seg_text_line {
    uint32_t start_offset, end_offset; /* byte offsets in the text */
    float x, width;
} seg_text_line;

/* A caret position: before a grapheme cluster, or at the end of a paragraph. */
typedef struct seg_caret {
    uint32_t byte_offset, line_index;
    float x;
    float cluster_x, cluster_width; /* of the grapheme cluster */
} seg_caret;

/* The result of the last layout, and the scratch buffers used to compute it. */
typedef struct seg_layout_context {
    seg_env *env;
    seg_shaper shaper;
    bool is_right_to_left; /* of the language; aligns text that has no letters */
    seg_paragraph paragraph;
    SEG_ARRAY(uint32_t) visual_order;   /* a line's grapheme indices, from left to right */
    SEG_ARRAY(seg_layout_glyph) glyphs; /* excludes spaces */
    SEG_ARRAY(seg_text_line) lines;
    SEG_ARRAY(seg_caret) carets; /* sorted by byte offset */
} seg_layout_context;

void seg_layout_context_init(seg_layout_context *context, seg_env *env);
void seg_layout_context_release(seg_layout_context *context);

/* Frees the last result and the scratch buffers, which one long text may have enlarged. */
void seg_layout_context_trim(seg_layout_context *context);

[[nodiscard]] bool seg_compute_text_layout(seg_layout_context *context, const seg_font *font,
                                           const seg_text *text);

/* Returns the distance between the tops of consecutive lines. */
static inline float seg_get_line_advance(const seg_font *font) {
    return (float)seg_round((float)font->height * font->line_height);
}

#endif
