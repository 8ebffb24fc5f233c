/* Compares a screenshot with a golden image in a game's tests/golden directory. */
#ifndef SEG_IMAGE_GOLDEN_H
#define SEG_IMAGE_GOLDEN_H

#include "runtime/base/path.h"
#include "runtime/image/image.h"

typedef struct seg_golden_comparison {
    const char *name;
    int tolerance;               /* maximum difference per channel, 0 to 255 */
    size_t max_differing_pixels; /* number of pixels that may exceed `tolerance` */
    bool should_update;
    seg_path written_path; /* the golden image's path if it was written, otherwise empty */
} seg_golden_comparison;

/* Composites `actual` over black, in place, and compares it. On a mismatch, overwrites the golden
 * image if `should_update` is set; otherwise writes `actual` and a diff image next to it, and
 * fails. */
[[nodiscard]] bool seg_golden_check(seg_files *files, seg_golden_comparison *comparison,
                                    seg_image *actual);

#endif
