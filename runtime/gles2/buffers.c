#include "runtime/gles2/buffers.h"

/* ES 2.0 has only 16-bit indices. */
constexpr int VERTICES_PER_DRAW = 65536;
constexpr int QUADS_PER_DRAW = VERTICES_PER_DRAW / 4;
constexpr int INDICES_PER_QUAD = 6;

static void bind_buffers(const seg_gl *gl, const GLuint names[2]) {
    gl->BindBuffer(GL_ARRAY_BUFFER, names[SEG_GPU_VERTICES]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[SEG_GPU_INDICES]);
}

static bool upload_quad_indices(seg_gl_device *device, seg_quad_buffers *buffers,
                                size_t quad_count) {
    if (quad_count <= buffers->indexed_quad_count || buffers->indexed_quad_count == QUADS_PER_DRAW)
        return true;
    quad_count = 2 * quad_count < QUADS_PER_DRAW ? 2 * quad_count : QUADS_PER_DRAW;
    static const uint16_t QUAD_INDICES[INDICES_PER_QUAD] = {0, 1, 2, 0, 2, 3};
    size_t index_count = quad_count * INDICES_PER_QUAD;
    uint16_t *indices = seg_gl_device_get_scratch_buffer(device, index_count * sizeof *indices);
    if (!indices) return false;
    for (size_t i = 0; i < index_count; i++)
        indices[i] = (uint16_t)(i / INDICES_PER_QUAD * 4 + QUAD_INDICES[i % INDICES_PER_QUAD]);
    device->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *indices),
                          indices, GL_STATIC_DRAW);
    buffers->indexed_quad_count = quad_count;
    return true;
}

bool seg_gl_upload_quads(seg_gl_device *device, seg_quad_buffers *buffers, const seg_quad *quads,
                         size_t quad_count) {
    const seg_gl *gl = &device->gl;
    if (!buffers->names[0]) gl->GenBuffers(2, buffers->names);
    bind_buffers(gl, buffers->names);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(quad_count * sizeof *quads), quads,
                   GL_STREAM_DRAW);
    buffers->is_bound = false;
    return upload_quad_indices(device, buffers, quad_count);
}

static void set_attribute_pointer(const seg_gl *gl, GLuint attribute, GLint component_count,
                                  GLsizei stride, size_t offset) {
    bool is_color = attribute == SEG_ATTRIBUTE_COLOR;
    gl->VertexAttribPointer(attribute, component_count, is_color ? GL_UNSIGNED_BYTE : GL_FLOAT,
                            is_color, stride, seg_gl_convert_offset(offset));
}

void seg_gl_unbind_geometry(const seg_gl *gl, seg_quad_buffers *buffers) {
    if (buffers->bound_geometry) gl->DisableVertexAttribArray(SEG_ATTRIBUTE_NORMAL);
    buffers->bound_geometry = nullptr;
}

static void set_quad_attributes(const seg_gl *gl, seg_quad_buffers *buffers, size_t base_quad) {
    constexpr int STRIDE = sizeof(seg_vertex);
    size_t byte_offset = base_quad * sizeof(seg_quad);
    seg_gl_unbind_geometry(gl, buffers);
    if (!buffers->is_bound) bind_buffers(gl, buffers->names);
    set_attribute_pointer(gl, SEG_ATTRIBUTE_POSITION, 2, STRIDE,
                          byte_offset + offsetof(seg_vertex, x));
    set_attribute_pointer(gl, SEG_ATTRIBUTE_UV, 2, STRIDE, byte_offset + offsetof(seg_vertex, u));
    set_attribute_pointer(gl, SEG_ATTRIBUTE_COLOR, 4, STRIDE,
                          byte_offset + offsetof(seg_vertex, color));
    buffers->base_quad = base_quad;
    buffers->is_bound = true;
}

void seg_gl_draw_quads(const seg_gl *gl, seg_quad_buffers *buffers, size_t first_quad,
                       size_t quad_count) {
    while (quad_count > 0) {
        size_t draw_quad_count = quad_count < QUADS_PER_DRAW ? quad_count : QUADS_PER_DRAW;
        if (!buffers->is_bound ||
            first_quad + draw_quad_count > buffers->base_quad + QUADS_PER_DRAW)
            set_quad_attributes(gl, buffers, first_quad);
        size_t index_byte_offset =
            (first_quad - buffers->base_quad) * INDICES_PER_QUAD * sizeof(uint16_t);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)(draw_quad_count * INDICES_PER_QUAD),
                         GL_UNSIGNED_SHORT, seg_gl_convert_offset(index_byte_offset));
        first_quad += draw_quad_count;
        quad_count -= draw_quad_count;
    }
}

/* Geometry with more vertices than 16-bit indices can address is uploaded unindexed, with its
 * vertices in index order. */
static bool uses_index_buffer(const seg_geometry *geometry) {
    return geometry->indices.count > 0 && geometry->vertices.count <= VERTICES_PER_DRAW;
}

static bool upload_geometry(seg_gl_device *device, const seg_geometry *geometry, GLenum usage) {
    const seg_gl *gl = &device->gl;
    const seg_mesh_vertex *vertices = geometry->vertices.items;
    const uint32_t *indices = geometry->indices.items;
    size_t index_count = geometry->indices.count, vertex_count = geometry->vertices.count;
    seg_mesh_vertex *unindexed_vertices = nullptr;
    if (uses_index_buffer(geometry)) {
        uint16_t *short_indices =
            seg_gl_device_get_scratch_buffer(device, index_count * sizeof *short_indices);
        if (!short_indices) return false;
        for (size_t i = 0; i < index_count; i++) short_indices[i] = (uint16_t)indices[i];
        gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof *short_indices),
                       short_indices, usage);
    } else if (index_count > 0) {
        unindexed_vertices = seg_alloc_raw(device->env, index_count * sizeof *unindexed_vertices);
        if (!unindexed_vertices) return false;
        for (size_t i = 0; i < index_count; i++) unindexed_vertices[i] = vertices[indices[i]];
        vertex_count = index_count;
    }
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof *vertices),
                   unindexed_vertices ? unindexed_vertices : vertices, usage);
    seg_free(device->env, unindexed_vertices);
    return true;
}

bool seg_gl_bind_geometry(seg_gl_device *device, seg_geometry *geometry) {
    GLuint *names = geometry->resource.gpu_names;
    bool is_new = !names[SEG_GPU_VERTICES];
    if (is_new) {
        device->gl.GenBuffers(2, names);
        seg_gl_device_register_resource(device, &geometry->resource);
        geometry->gpu_version = ~geometry->version;
    }
    bind_buffers(&device->gl, names);
    if (geometry->gpu_version != geometry->version &&
        !upload_geometry(device, geometry, is_new ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW))
        return false;
    geometry->gpu_version = geometry->version;
    return true;
}

static bool set_geometry_attributes(seg_gl_device *device, seg_quad_buffers *buffers,
                                    seg_geometry *geometry) {
    constexpr int STRIDE = sizeof(seg_mesh_vertex);
    const seg_gl *gl = &device->gl;
    buffers->is_bound = false;
    if (!seg_gl_bind_geometry(device, geometry)) return false;
    set_attribute_pointer(gl, SEG_ATTRIBUTE_POSITION, 3, STRIDE,
                          offsetof(seg_mesh_vertex, position));
    set_attribute_pointer(gl, SEG_ATTRIBUTE_UV, 2, STRIDE, offsetof(seg_mesh_vertex, uv));
    set_attribute_pointer(gl, SEG_ATTRIBUTE_COLOR, 4, STRIDE, offsetof(seg_mesh_vertex, color));
    set_attribute_pointer(gl, SEG_ATTRIBUTE_NORMAL, 3, STRIDE, offsetof(seg_mesh_vertex, normal));
    gl->EnableVertexAttribArray(SEG_ATTRIBUTE_NORMAL);
    buffers->bound_geometry = geometry;
    return true;
}

bool seg_gl_draw_mesh(seg_gl_device *device, seg_quad_buffers *buffers, const seg_mesh_draw *draw) {
    static const GLenum PRIMITIVE_MODES[] = {GL_TRIANGLE_FAN, GL_TRIANGLE_STRIP, GL_TRIANGLES,
                                             GL_POINTS};
    const seg_gl *gl = &device->gl;
    if (buffers->bound_geometry != draw->geometry &&
        !set_geometry_attributes(device, buffers, draw->geometry))
        return false;
    if (uses_index_buffer(draw->geometry))
        gl->DrawElements(PRIMITIVE_MODES[draw->primitive], (GLsizei)draw->element_count,
                         GL_UNSIGNED_SHORT,
                         seg_gl_convert_offset(draw->first_element * sizeof(uint16_t)));
    else
        gl->DrawArrays(PRIMITIVE_MODES[draw->primitive], (GLint)draw->first_element,
                       (GLsizei)draw->element_count);
    return true;
}
