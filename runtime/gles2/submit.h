/* Translates the commands of a draw list into GL calls. The host's GL state must have been saved
 * with seg_gl_save_state. */
#ifndef SEG_GLES2_SUBMIT_H
#define SEG_GLES2_SUBMIT_H

#include "runtime/gles2/buffers.h"

/* GL objects that persist between draw lists. */
typedef struct seg_render_resources {
    seg_gl_device device;
    GLuint quad_program;
    GLint quad_projection_location;
    seg_program *default_program; /* for meshes without a shader */
    seg_quad_buffers quads;
} seg_render_resources;

/* A framebuffer that commands render into. */
typedef struct seg_render_target {
    GLuint framebuffer;
    int width, height;
    seg_affine from_pixels; /* from draw list pixels to GL window coordinates (y up) */
    seg_surface *surface;   /* the surface that owns `framebuffer`, or NULL */
} seg_render_target;

/* Commands without a target render to `window`. `window->surface` must be set if any of them uses
 * depth. */
[[nodiscard]] bool seg_gl_submit_list(seg_render_resources *resources, const seg_draw_list *list,
                                      const seg_render_target *window);

/* Draws `surface`, whose rows are in GL order, over all of `render_target`. */
[[nodiscard]] bool seg_gl_composite_surface(seg_render_resources *resources, seg_surface *surface,
                                            const seg_render_target *render_target,
                                            seg_blend_mode blend);

#endif
