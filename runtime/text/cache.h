/* Caches text layouts, so that drawing a string again costs one lookup. If a font's digits are
 * interchangeable in layout, strings that differ only in their digits share one layout. */
#ifndef SEG_TEXT_CACHE_H
#define SEG_TEXT_CACHE_H

#include "runtime/text/glyphs.h"
#include "runtime/text/layout.h"

constexpr int SEG_RECENT_LOOKUP_SLOTS = 1024;

/* A glyph of a shared layout that displays the digit at its byte offset in the current text. */
typedef struct seg_digit_slot {
    uint32_t glyph_index, positioned_index;
    float x_offset;
} seg_digit_slot;

typedef struct seg_layout {
    seg_map_entry entry;
    size_t size_bytes;
    uint64_t last_drawn_frame; /* 0 if the layout has only been measured */
    seg_rect bounds;
    size_t line_count, glyph_count, caret_count, digit_count;
    seg_text_line *lines;
    seg_layout_glyph *glyphs;
    seg_caret *carets;
    seg_digit_slot *digits;
    bool is_digit_dependent; /* not shareable, e.g. a digit is part of a keycap sequence */

    /* Valid for `atlas_generation` and `raster_scale` (pixels per unit) of the last draw. */
    seg_rasterized_glyph *positioned_glyphs;
    size_t positioned_count;
    uint64_t atlas_generation;
    seg_point raster_scale;
    bool has_single_surface;
} seg_layout;

typedef struct seg_text_cache {
    seg_env *env;
    seg_layout_context layout_context;
    seg_rasterizer rasterizer;
    seg_map layouts;
    SEG_ARRAY(char) key, transient_key;
    SEG_ARRAY(seg_digit_slot) digits;
    size_t used_bytes, budget_bytes;
    uint64_t frame; /* starts at 1, and is incremented when a frame begins */

    /* A huge text is cached only on its second lookup, and so is a short text once `has_overflowed`
     * is set. Until then it uses `transient_layout`, which points into `layout_context`. */
    bool has_overflowed;
    seg_layout transient_layout;
    SEG_ARRAY(seg_rasterized_glyph) transient_positioned_glyphs;
    struct {
        uint32_t hash, frame;
    } recent_lookups[SEG_RECENT_LOOKUP_SLOTS];

    /* Scratch buffers in which the bindings concatenate colored text. */
    SEG_ARRAY(char) joined_text;
    SEG_ARRAY(seg_color_span) spans;
} seg_text_cache;

void seg_text_cache_init(seg_text_cache *cache, seg_env *env);
void seg_text_cache_release(seg_text_cache *cache);
void seg_text_cache_clear(seg_text_cache *cache);

/* `language_tag` selects language-specific glyph forms, and may be NULL. `is_right_to_left` is the
 * direction used to align text that has no letters. */
void seg_text_cache_set_language(seg_text_cache *cache, const char *language_tag,
                                 bool is_right_to_left);

[[nodiscard]] static inline bool seg_text_validate_length(seg_env *env, size_t length) {
    return length <= SEG_MAX_TEXT_SIZE ||
           seg_fail(env, "%zu bytes of text exceed the limit of %d", length, SEG_MAX_TEXT_SIZE);
}

/* The result is valid until the next call. */
[[nodiscard]] seg_layout *seg_text_get_layout(seg_text_cache *cache, const seg_font *font,
                                              const seg_text *text);

#endif
