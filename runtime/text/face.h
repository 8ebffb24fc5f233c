/* Font faces. HarfBuzz parses the file, because it checks bounds and stb_truetype does not. */
#ifndef SEG_TEXT_FACE_H
#define SEG_TEXT_FACE_H

#include "runtime/base/env.h"

#include <hb.h>

constexpr int SEG_MAX_FONT_SIZE = 1024;
constexpr int SEG_DEFAULT_FONT_SIZE = 12;

typedef struct seg_face {
    uint64_t id;                 /* cache key; never reused */
    const char *path;            /* empty for the built-in font */
    hb_font_t *hb_font;          /* scaled in font units */
    hb_set_t *contextual_glyphs; /* glyphs whose rules may go beyond a pair; NULL if unknown */
    bool has_digits;
    bool has_interchangeable_digits; /* replacing one digit with another moves no glyph */
    struct {
        uint16_t glyph_id;
        float x_offset; /* in ems; centers the digit in the advance of '0' */
    } digits[10];
    int units_per_em;
    hb_font_extents_t extents;
} seg_face;

/* A face at a size. Metrics are integer logical units, identical on every display. */
typedef struct seg_font {
    const seg_face *face;
    float size; /* em size in logical units */
    int ascent, descent, height;
    float line_height;       /* multiplier of `height` */
    bool has_tabular_digits; /* every digit gets the advance of '0' */
} seg_font;

/* The face borrows `data` until seg_face_close. `name` is used in error messages. `index` is the
 * zero-based index of the face in a font collection. */
[[nodiscard]] bool seg_face_open(seg_env *env, seg_face *face, const char *name, const char *data,
                                 size_t size, unsigned index);
void seg_face_close(seg_face *face);

/* Sets `font->face`, and computes the metrics for `font->size`. */
void seg_font_set_face(seg_font *font, const seg_face *face);

#endif
