/* Decodes PNG, JPEG, BMP, TGA and GIF files, and applies the EXIF orientation of a JPEG. */
#ifndef SEG_IMAGE_IMAGE_H
#define SEG_IMAGE_IMAGE_H

#include "runtime/base/limits.h"
#include "runtime/files/files.h"

typedef struct seg_image {
    int width, height;
    uint8_t *pixels; /* premultiplied RGBA; the caller frees it with seg_free */
} seg_image;

[[nodiscard]] bool seg_image_load(const seg_files *files, const char *path, seg_image *image);

/* Like seg_image_load, but ignores the file's alpha channel. */
[[nodiscard]] bool seg_image_load_opaque(const seg_files *files, const char *path,
                                         seg_image *image);

/* Sets only image->width and image->height. */
[[nodiscard]] bool seg_image_read_size(const seg_files *files, const char *path, seg_image *image);

/* Writes a PNG file. `image` must be opaque. */
[[nodiscard]] bool seg_image_save(seg_files *files, const char *path, const seg_image *image);

#endif
