/* Built-in GLSL ES 1.00 sources: the program for quads without a shader, and the code that wraps a
 * game's shader. */
#ifndef SEG_GLES2_GLSL_H
#define SEG_GLES2_GLSL_H

#include "runtime/draw/program.h"

typedef enum seg_built_in_uniform {
    SEG_UNIFORM_TRANSFORM_PROJECTION,
    SEG_UNIFORM_TRANSFORM,
    SEG_UNIFORM_PROJECTION,
    SEG_UNIFORM_NORMAL,
    SEG_UNIFORM_COLOR,
    SEG_UNIFORM_SCREEN_SIZE,
    SEG_UNIFORM_FROM_PIXELS,   /* scale and offset from a quad's pixels to logical units */
    SEG_UNIFORM_FROM_FRAGMENT, /* two matrix rows from gl_FragCoord to logical units */
    SEG_UNIFORM_LIGHT,
    /* x: 1 if vertex colors are premultiplied; y: 1 if `effect` uses straight alpha; z: the alpha
     * cutoff. */
    SEG_UNIFORM_MODE,
    SEG_BUILT_IN_UNIFORM_COUNT
} seg_built_in_uniform;

extern const char *const SEG_BUILT_IN_UNIFORM_NAMES[SEG_BUILT_IN_UNIFORM_COUNT];

/* Each array is indexed by seg_shader_stage. A stage's source is its prologue, the game's source or
 * else the default source, and its epilogue. */
extern const char *const SEG_GLSL_PROLOGUES[], *const SEG_GLSL_DEFAULTS[],
                                                   *const SEG_GLSL_EPILOGUES[];
extern const char *const SEG_GLSL_QUADS[];

#endif
