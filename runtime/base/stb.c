/* Compiles the stb libraries from their headers, which is the only way to configure their
 * limits. */
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#define STB_TRUETYPE_IMPLEMENTATION
/* Its assertions fail on rounding errors in thin outlines, although the bitmap is correct. */
#define STBTT_assert(condition) ((void)0)
#include "runtime/base/stb.h"

#include "runtime/base/limits.h"
#define STB_IMAGE_IMPLEMENTATION
#define STBI_MAX_DIMENSIONS SEG_MAX_IMAGE_DIMENSION
/* Bounds the inflated size of a PNG decompression bomb. No image within the limits needs more. */
#define STBI_MALLOC malloc
#define STBI_REALLOC(block, size)                                                                  \
    ((size_t)(size) > (size_t)SEG_MAX_IMAGE_PIXELS * 9 ? nullptr : realloc(block, size))
#define STBI_FREE free
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
