#include "runtime/scene/quad_block.h"

#include <string.h>

bool seg_quad_block_paint(seg_draw_list *list, const seg_quad_block *block, int first, int end,
                          const seg_surface_region *region, seg_filter filter) {
    int visible_count = 0;
    for (int i = first; i < end; i++) visible_count += block->is_visible[i];
    if (visible_count == 0) return true;
    seg_quad *restrict quad =
        seg_draw_list_add_quads(list, region->surface, filter, (size_t)visible_count);
    if (!quad) return false;
    const seg_point texels[4] = {{region->u0, region->v0},
                                 {region->u1, region->v0},
                                 {region->u1, region->v1},
                                 {region->u0, region->v1}};
    for (int i = first; i < end; i++) {
        if (!block->is_visible[i]) continue;
        const seg_rgba color = block->colors[i];
        for (int corner = 0; corner < 4; corner++) {
            char *vertex = (char *)&quad->corners[corner];
            memcpy(vertex + offsetof(seg_vertex, x), &block->corners[corner][i], sizeof(seg_point));
            memcpy(vertex + offsetof(seg_vertex, u), &texels[corner], sizeof(seg_point));
            memcpy(vertex + offsetof(seg_vertex, color), &color, sizeof color);
        }
        quad++;
    }
    return true;
}
