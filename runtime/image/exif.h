/* Reads the EXIF orientation of a JPEG file. */
#ifndef SEG_IMAGE_EXIF_H
#define SEG_IMAGE_EXIF_H

#include "runtime/files/files.h"

/* The transform from stored to displayed pixels. Mirroring is applied before the axes are
 * swapped. */
typedef struct seg_orientation {
    bool mirrors_x, mirrors_y, swaps_axes;
} seg_orientation;

/* Returns the identity orientation if `file` is not a JPEG or has no orientation tag. */
seg_orientation seg_exif_get_orientation(const seg_bytes *file);

#endif
