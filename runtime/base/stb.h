/* stb_truetype with float vertices instead of 16-bit integers, so that outlines cannot overflow. */
#ifndef SEG_BASE_STB_H
#define SEG_BASE_STB_H

typedef struct seg_outline_vertex {
    float x, y, cx, cy, cx1, cy1;
    unsigned char type;
} seg_outline_vertex;

#define stbtt_vertex seg_outline_vertex
#define stbtt_vertex_type float
#include <stb_truetype.h>

#endif
