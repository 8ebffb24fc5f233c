/* Image limits, enforced both by the image module and by the stb_image build in base/stb.c. */
#ifndef SEG_BASE_LIMITS_H
#define SEG_BASE_LIMITS_H

constexpr int SEG_MAX_IMAGE_DIMENSION = 16384;
constexpr int SEG_MAX_IMAGE_PIXELS = 8192 * 8192;

#endif
