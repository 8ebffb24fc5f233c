/* Draws meshes and model parts: in 2D, or in 3D if a projection is set. */
#ifndef SEG_DRAW_MESH_DRAW_H
#define SEG_DRAW_MESH_DRAW_H

#include "runtime/draw/painter.h"

typedef struct seg_submesh {
    seg_geometry *geometry;
    seg_primitive primitive;
    uint32_t first_element, element_count;
    seg_surface *surface; /* NULL if untextured */
    seg_filter filter;
    const seg_matrix *local_transform; /* applied before all other transforms; may be NULL */
    float color[4], alpha_cutoff;
    bool is_alpha_masked; /* fragments that pass the cutoff ignore the texture's alpha */
    bool is_single_sided; /* back faces are culled, unless the style sets a cull mode */
} seg_submesh;

/* `m` transforms to pixels: from the submesh's coordinates in 2D, or from the screen's logical
 * units in 3D. */
[[nodiscard]] bool seg_paint_submesh(seg_painter *painter, const seg_submesh *submesh,
                                     const seg_affine *m);

/* Makes the next draw that uses depth clear the depth buffer first. Each screen starts in this
 * state. */
void seg_painter_invalidate_depth(seg_painter *painter);

/* Returns the effective depth test and sets `*writes_depth`. By default, testing and writing are
 * enabled in 3D and disabled in 2D. */
seg_depth_comparison seg_get_depth_mode(const seg_mesh_state *mesh_state, bool *writes_depth);

#endif
