#include "runtime/gles2/glsl.h"

static_assert(SEG_BUILT_IN_UNIFORM_COUNT <= SEG_MAX_BUILT_IN_UNIFORMS,
              "`gpu_locations` must hold every built-in uniform");

const char *const SEG_BUILT_IN_UNIFORM_NAMES[] = {"TransformProjectionMatrix",
                                                  "TransformMatrix",
                                                  "ProjectionMatrix",
                                                  "NormalMatrix",
                                                  "ConstantColor",
                                                  "love_ScreenSize",
                                                  "seg_FromPixels",
                                                  "seg_FromFragment",
                                                  "seg_Light",
                                                  "seg_Mode"};

/* Each array concatenates its files, which must be ASCII and end with a newline. The prologues
 * contain no comments, because their line count is the offset of __LINE__ in a game's shader.
 * precision.glsl selects highp where available: mediump cannot address each texel of a large atlas
 * page. */
static const char VERTEX_PROLOGUE[] = {
#embed "shaders/version.glsl" suffix(, )
#embed "shaders/precision.glsl" suffix(, )
#embed "shaders/common.glsl" suffix(, )
#embed "shaders/vertex_prologue.glsl" suffix(, 0)
};

/* A VolumeImage stores its slices in one 2D texture, so GL_OES_texture_3D is not required. Its
 * `shape` is the slice width, the slice height, the slice count (negative for nearest filtering)
 * and the column count. */
static const char PIXEL_PROLOGUE[] = {
#embed "shaders/version.glsl" suffix(, )
#embed "shaders/pixel_extensions.glsl" suffix(, )
#embed "shaders/precision.glsl" suffix(, )
#embed "shaders/common.glsl" suffix(, )
#embed "shaders/pixel_prologue.glsl" suffix(, 0)
};

static const char VERTEX_DEFAULT[] = {
#embed "shaders/vertex_default.glsl" suffix(, 0)
};

static const char PIXEL_DEFAULT[] = {
#embed "shaders/pixel_default.glsl" suffix(, 0)
};

/* An epilogue starts with a newline, because the last line of a game's shader may lack one. */
static const char VERTEX_EPILOGUE[] = {
    '\n',
#embed "shaders/vertex_epilogue.glsl" suffix(, 0)
};

static const char PIXEL_EPILOGUE[] = {
    '\n',
#embed "shaders/pixel_epilogue.glsl" suffix(, 0)
};

static const char QUAD_VERTEX[] = {
#embed "shaders/version.glsl" suffix(, )
#embed "shaders/quad_vertex.glsl" suffix(, 0)
};

static const char QUAD_PIXEL[] = {
#embed "shaders/version.glsl" suffix(, )
#embed "shaders/precision.glsl" suffix(, )
#embed "shaders/quad_pixel.glsl" suffix(, 0)
};

const char *const SEG_GLSL_PROLOGUES[] = {VERTEX_PROLOGUE, PIXEL_PROLOGUE};
const char *const SEG_GLSL_DEFAULTS[] = {VERTEX_DEFAULT, PIXEL_DEFAULT};
const char *const SEG_GLSL_EPILOGUES[] = {VERTEX_EPILOGUE, PIXEL_EPILOGUE};
const char *const SEG_GLSL_QUADS[] = {QUAD_VERTEX, QUAD_PIXEL};
