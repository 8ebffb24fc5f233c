/* Fallback fonts, which supply the glyphs that a font lacks. */
#ifndef SEG_TEXT_FALLBACKS_H
#define SEG_TEXT_FALLBACKS_H

#include "runtime/base/map.h"
#include "runtime/text/face.h"

constexpr int SEG_MAX_FALLBACKS = 8;

typedef struct seg_sized_face {
    const seg_face *face;
    float size; /* in a seg_face_list, 0 means the size of the primary font */
} seg_sized_face;

typedef struct seg_face_list {
    size_t count;
    seg_sized_face items[SEG_MAX_FALLBACKS];
} seg_face_list;

typedef struct seg_fallback_entry {
    seg_map_entry entry;
    seg_face_list list;
} seg_fallback_entry;

/* The fallbacks that game.lua declares. A zeroed struct is empty. */
typedef struct seg_declared_fallbacks {
    seg_map by_file;
    seg_face_list global_list, built_in_list;
} seg_declared_fallbacks;

typedef struct seg_fallbacks {
    seg_map by_font;                 /* set by scripts; overrides `declared.by_file` */
    seg_declared_fallbacks declared; /* in use */
    seg_declared_fallbacks staged;   /* from a game.lua that is being loaded */
} seg_fallbacks;

/* A primary font followed by all of its fallbacks, in lookup order. */
typedef struct seg_font_chain {
    size_t count;
    seg_sized_face items[1 + 3 * SEG_MAX_FALLBACKS];
} seg_font_chain;

/* Returns NULL if no script has set fallbacks for `font`. */
seg_fallback_entry *seg_fallbacks_find(const seg_fallbacks *fallbacks, const seg_font *font);

/* Adds an empty entry for `font`, which must not have an entry yet. */
[[nodiscard]] seg_fallback_entry *seg_fallbacks_add(seg_env *env, seg_fallbacks *fallbacks,
                                                    const seg_font *font);

void seg_fallbacks_build_chain(const seg_fallbacks *fallbacks, const seg_font *font,
                               seg_font_chain *chain);

/* Returns the index in `chain` of the first face that covers all `code_points` of a grapheme
 * cluster, else of the first that covers its base character, else 0. */
uint8_t seg_chain_select_font(const seg_font_chain *chain, const uint32_t *code_points,
                              size_t count);

/* Whether `face` has a glyph for `code_point`, or `code_point` is default-ignorable. */
bool seg_face_has_code_point(const seg_face *face, uint32_t code_point);

#endif
