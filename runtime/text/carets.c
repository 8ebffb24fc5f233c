#include "runtime/text/carets.h"

constexpr float ADJACENCY_TOLERANCE = 0.01F;

const seg_caret *seg_find_caret(const seg_layout *layout, size_t byte_offset) {
    size_t low = 0, high = layout->caret_count;
    while (high - low > 1) {
        size_t midpoint = (low + high) / 2;
        *(layout->carets[midpoint].byte_offset <= byte_offset ? &low : &high) = midpoint;
    }
    return &layout->carets[low];
}

const seg_caret *seg_find_nearest_caret(const seg_layout *layout, const seg_font *font,
                                        seg_point point) {
    size_t line_index =
        (size_t)seg_clamp(point.y / seg_get_line_advance(font), 0, (float)layout->line_count - 1);
    const seg_caret *nearest = seg_find_caret(layout, layout->lines[line_index].start_offset);
    const seg_caret *end = layout->carets + layout->caret_count;
    float x = seg_clamp(point.x, -1e7F, 1e7F);
    for (const seg_caret *caret = nearest; caret < end && caret->line_index == line_index; caret++)
        if (fabs((double)caret->x - x) < fabs((double)nearest->x - x)) nearest = caret;
    return nearest;
}

seg_rect seg_get_next_selection_box(const seg_font *font, const seg_caret **cursor,
                                    const seg_caret *end) {
    const seg_caret *first = *cursor, *caret = first + 1;
    seg_rect box = {first->cluster_x, (float)first->line_index * seg_get_line_advance(font),
                    first->cluster_width, (float)font->height};
    for (; caret < end && caret->line_index == first->line_index; caret++) {
        if (caret->cluster_width == 0) continue;
        if (fabsf(caret->cluster_x + caret->cluster_width - box.x) < ADJACENCY_TOLERANCE)
            box.x = caret->cluster_x;
        else if (fabsf(box.x + box.width - caret->cluster_x) >= ADJACENCY_TOLERANCE)
            break;
        box.width += caret->cluster_width;
    }
    *cursor = caret;
    return box;
}
