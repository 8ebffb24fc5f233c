/* Vertex and index buffers: one pair for a list's quads, and a pair for each geometry. */
#ifndef SEG_GLES2_BUFFERS_H
#define SEG_GLES2_BUFFERS_H

#include "runtime/draw/draw_list.h"
#include "runtime/gles2/device.h"

typedef struct seg_quad_buffers {
    GLuint names[2];
    size_t indexed_quad_count;
    bool is_bound;
    const seg_geometry
        *bound_geometry; /* the attributes' source instead of these buffers, or NULL */
    size_t base_quad;    /* the quad at which the attribute pointers start */
} seg_quad_buffers;

[[nodiscard]] bool seg_gl_upload_quads(seg_gl_device *device, seg_quad_buffers *buffers,
                                       const seg_quad *quads, size_t quad_count);
void seg_gl_draw_quads(const seg_gl *gl, seg_quad_buffers *buffers, size_t first_quad,
                       size_t quad_count);

/* Binds the buffers of `geometry`, and uploads it if the GPU's version is out of date. */
[[nodiscard]] bool seg_gl_bind_geometry(seg_gl_device *device, seg_geometry *geometry);

[[nodiscard]] bool seg_gl_draw_mesh(seg_gl_device *device, seg_quad_buffers *buffers,
                                    const seg_mesh_draw *draw);

/* Disables the normal attribute, which only meshes use. */
void seg_gl_unbind_geometry(const seg_gl *gl, seg_quad_buffers *buffers);

#endif
