/* Saves and restores the host's GL state. */
#ifndef SEG_GLES2_STATE_H
#define SEG_GLES2_STATE_H

#include "runtime/gles2/api.h"

constexpr int SEG_ATTRIBUTE_COUNT = 4;
constexpr int SEG_CAPABILITY_COUNT = 10;
constexpr int SEG_PIXEL_STORE_COUNT = 8;
constexpr int SEG_TEXTURE_UNIT_COUNT = 8;

typedef struct seg_gl_attribute {
    GLint is_enabled, size, type, is_normalized, stride, buffer, is_integer, divisor;
    void *pointer;
} seg_gl_attribute;

typedef struct seg_gl_state {
    GLint program, array_buffer, element_buffer, framebuffer, active_texture;
    GLint textures[SEG_TEXTURE_UNIT_COUNT], samplers[SEG_TEXTURE_UNIT_COUNT];
    GLint viewport[4], scissor[4], blend[6], pixel_store[SEG_PIXEL_STORE_COUNT];
    GLfloat clear_color[4];
    GLboolean color_mask[4], capabilities[SEG_CAPABILITY_COUNT];
    seg_gl_attribute attributes[SEG_ATTRIBUTE_COUNT];
    GLint vertex_array, read_framebuffer, pack_buffer, unpack_buffer; /* OpenGL ES 3 only */

    bool includes_extended_state;
    GLint renderbuffer, depth_function, depth_mask, cull_face, front_face;
    GLfloat clear_depth, depth_range[2];
} seg_gl_state;

/* Saves the GL state to `state`, and resets the state that the renderer does not set to the GL
 * defaults, except that blending and the scissor test are enabled. `includes_extended_state` adds
 * the state that only shaders and meshes modify. */
void seg_gl_save_state(const seg_gl *gl, seg_gl_state *state, bool includes_extended_state);
void seg_gl_restore_state(const seg_gl *gl, const seg_gl_state *state);

#endif
