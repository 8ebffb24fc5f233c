/* Rasterizes glyphs into the atlas. */
#ifndef SEG_TEXT_GLYPHS_H
#define SEG_TEXT_GLYPHS_H

#include "runtime/base/stb.h"
#include "runtime/draw/atlas.h"
#include "runtime/text/face.h"

constexpr int SEG_GLYPH_CACHE_SLOTS = 512;

/* A glyph's rectangle in raster pixels, and its texture coordinates in the atlas page. */
typedef struct seg_rasterized_glyph {
    float x0, y0, u0, v0, x1, y1, u1, v1;
    seg_surface *surface; /* NULL for an empty glyph */
    uint32_t byte_offset; /* in the source text */
} seg_rasterized_glyph;

typedef struct seg_glyph_cache_entry {
    uint64_t face_id, atlas_generation;
    uint32_t glyph_id;
    seg_point em_pixels;
    seg_rasterized_glyph glyph;
} seg_glyph_cache_entry;

typedef struct seg_rasterizer {
    seg_env *env;
    hb_draw_funcs_t *draw_funcs;
    SEG_ARRAY(stbtt_vertex) outline;
    bool has_outline_error;
    seg_point bounds_min, bounds_max; /* bounds of `outline` */
    SEG_ARRAY(uint8_t) coverage;
    seg_glyph_cache_entry glyph_cache[SEG_GLYPH_CACHE_SLOTS]; /* faster than an atlas lookup */
} seg_rasterizer;

void seg_rasterizer_init(seg_rasterizer *rasterizer, seg_env *env);
void seg_rasterizer_release(seg_rasterizer *rasterizer);

[[nodiscard]] bool seg_rasterizer_load_glyph(seg_rasterizer *rasterizer, seg_atlas *atlas,
                                             const seg_face *face, uint32_t glyph_id,
                                             seg_point em_pixels, seg_glyph_cache_entry *entry);

/* Returns the glyph rasterized at `em_pixels` per em on each axis, with its baseline origin at (0,
 * 0). The result is valid until the next call. */
[[nodiscard]] static inline const seg_rasterized_glyph *
seg_rasterizer_get_glyph(seg_rasterizer *rasterizer, seg_atlas *atlas, const seg_face *face,
                         uint32_t glyph_id, seg_point em_pixels) {
    size_t slot =
        (glyph_id + 97 * (face->id + (size_t)seg_round(em_pixels.x))) % SEG_GLYPH_CACHE_SLOTS;
    seg_glyph_cache_entry *entry = &rasterizer->glyph_cache[slot];
    bool is_cached = entry->glyph_id == glyph_id && entry->face_id == face->id &&
                     entry->em_pixels.x == em_pixels.x && entry->em_pixels.y == em_pixels.y &&
                     entry->atlas_generation == atlas->generation;
    return is_cached ||
                   seg_rasterizer_load_glyph(rasterizer, atlas, face, glyph_id, em_pixels, entry)
               ? &entry->glyph
               : nullptr;
}

#endif
