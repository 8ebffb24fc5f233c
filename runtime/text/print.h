/* Draws text, rasterized at its size in display pixels. */
#ifndef SEG_TEXT_PRINT_H
#define SEG_TEXT_PRINT_H

#include "runtime/draw/painter.h"
#include "runtime/text/cache.h"

/* `transform` maps text coordinates, whose origin is the top left corner, to pixels. */
[[nodiscard]] bool seg_paint_text(seg_painter *painter, seg_text_cache *cache, const seg_font *font,
                                  const seg_text *text, const seg_affine *transform);

#endif
