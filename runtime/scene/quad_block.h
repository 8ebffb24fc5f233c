/* Sprites and particles are drawn in blocks of SEG_BLOCK_SIZE. Auto-vectorized loops compute the
 * corners, and a final loop only copies them into quads. */
#ifndef SEG_SCENE_QUAD_BLOCK_H
#define SEG_SCENE_QUAD_BLOCK_H

#include "runtime/draw/draw_list.h"

constexpr int SEG_BLOCK_SIZE = 64;

/* Attribute for a static function: compiles an AVX2 clone, selected at load time, with
 * bit-identical results. Disabled under sanitizers, which are not yet initialized when the clone is
 * selected. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(SEGUE_SANITIZED)
#define SEG_VECTORIZED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define SEG_VECTORIZED
#endif

typedef struct seg_quad_block {
    seg_point corners[4][SEG_BLOCK_SIZE];
    seg_rgba colors[SEG_BLOCK_SIZE];
    int32_t is_visible[SEG_BLOCK_SIZE];
} seg_quad_block;

/* Sets the corners of quad `i` from its `center` and its two half-extent vectors. */
static inline void seg_quad_block_set_corners(seg_quad_block *block, int i, seg_point center,
                                              seg_point half_x, seg_point half_y) {
    seg_point diagonal = {half_x.x + half_y.x, half_x.y + half_y.y};
    seg_point antidiagonal = {half_x.x - half_y.x, half_x.y - half_y.y};
    block->corners[0][i] = (seg_point){center.x - diagonal.x, center.y - diagonal.y};
    block->corners[1][i] = (seg_point){center.x + antidiagonal.x, center.y + antidiagonal.y};
    block->corners[2][i] = (seg_point){center.x + diagonal.x, center.y + diagonal.y};
    block->corners[3][i] = (seg_point){center.x - antidiagonal.x, center.y - antidiagonal.y};
}

/* Draws the visible quads with indices in [first, end). */
[[nodiscard]] bool seg_quad_block_paint(seg_draw_list *list, const seg_quad_block *block, int first,
                                        int end, const seg_surface_region *region,
                                        seg_filter filter);

#endif
