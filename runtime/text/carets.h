/* Converts between byte offsets in a text and caret positions. Each layout must have carets. */
#ifndef SEG_TEXT_CARETS_H
#define SEG_TEXT_CARETS_H

#include "runtime/text/cache.h"

/* Returns the caret before the grapheme cluster that contains `byte_offset`. */
const seg_caret *seg_find_caret(const seg_layout *layout, size_t byte_offset);

/* Returns the caret nearest to `point.x` on the line nearest to `point.y`. */
const seg_caret *seg_find_nearest_caret(const seg_layout *layout, const seg_font *font,
                                        seg_point point);

/* Returns the bounding box of the visually adjacent grapheme clusters from `*cursor` up to `end`
 * (exclusive), and advances `*cursor` past those clusters. */
seg_rect seg_get_next_selection_box(const seg_font *font, const seg_caret **cursor,
                                    const seg_caret *end);

#endif
