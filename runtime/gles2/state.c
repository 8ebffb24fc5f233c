#include "runtime/gles2/state.h"

/* In CAPABILITIES and PIXEL_STORE_PARAMETERS, the OpenGL ES 3 entries come last. */
constexpr int ES2_CAPABILITY_COUNT = 9;
constexpr int ES2_PIXEL_STORE_COUNT = 2;
constexpr int ENABLED_CAPABILITY_COUNT = 2;

static const GLenum CAPABILITIES[SEG_CAPABILITY_COUNT] = {GL_BLEND,
                                                          GL_SCISSOR_TEST,
                                                          GL_DEPTH_TEST,
                                                          GL_STENCIL_TEST,
                                                          GL_CULL_FACE,
                                                          GL_DITHER,
                                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                          GL_SAMPLE_COVERAGE,
                                                          GL_POLYGON_OFFSET_FILL,
                                                          GL_RASTERIZER_DISCARD};

static const GLenum PIXEL_STORE_PARAMETERS[SEG_PIXEL_STORE_COUNT] = {
    GL_UNPACK_ALIGNMENT,   GL_PACK_ALIGNMENT,  GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS};

static const GLenum BLEND_PARAMETERS[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                          GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                          GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static void set_capability(const seg_gl *gl, GLenum capability, bool is_enabled) {
    (is_enabled ? gl->Enable : gl->Disable)(capability);
}

static void save_es3_state(const seg_gl *gl, seg_gl_state *state) {
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static void save_attribute(const seg_gl *gl, GLuint index, seg_gl_attribute *state) {
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &state->is_enabled);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_SIZE, &state->size);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_TYPE, &state->type);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &state->is_normalized);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &state->stride);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &state->buffer);
    gl->GetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &state->pointer);
    if (!gl->is_es3) return;
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_INTEGER, &state->is_integer);
    gl->GetVertexAttribiv(index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &state->divisor);
    if (state->divisor) gl->VertexAttribDivisor(index, 0);
}

static GLuint get_unit_count(const seg_gl_state *state) {
    return state->includes_extended_state ? SEG_TEXTURE_UNIT_COUNT : 1;
}
static GLuint get_attribute_count(const seg_gl_state *state) {
    return SEG_ATTRIBUTE_COUNT - !state->includes_extended_state;
}

/* Iterates in reverse, so that unit 0 is active afterward. */
static void save_texture_units(const seg_gl *gl, seg_gl_state *state) {
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (GLuint unit = get_unit_count(state); unit-- > 0;) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        if (gl->is_es3) gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
        if (state->samplers[unit]) gl->BindSampler(unit, 0);
    }
}

static void restore_texture_units(const seg_gl *gl, const seg_gl_state *state) {
    for (GLuint unit = 0; unit < get_unit_count(state); unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[unit]);
        if (state->samplers[unit]) gl->BindSampler(unit, (GLuint)state->samplers[unit]);
    }
    gl->ActiveTexture((GLenum)state->active_texture);
}

static void save_depth_state(const seg_gl *gl, seg_gl_state *state) {
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &state->renderbuffer);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    gl->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, &state->clear_depth);
    gl->GetFloatv(GL_DEPTH_RANGE, state->depth_range);
    gl->ClearDepthf(1);
    gl->DepthRangef(0, 1);
    gl->DisableVertexAttribArray(SEG_ATTRIBUTE_COUNT - 1);
}

static void restore_depth_state(const seg_gl *gl, const seg_gl_state *state) {
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)state->renderbuffer);
    gl->DepthFunc((GLenum)state->depth_function);
    gl->DepthMask((GLboolean)state->depth_mask);
    gl->CullFace((GLenum)state->cull_face);
    gl->FrontFace((GLenum)state->front_face);
    gl->ClearDepthf(state->clear_depth);
    gl->DepthRangef(state->depth_range[0], state->depth_range[1]);
}

void seg_gl_save_state(const seg_gl *gl, seg_gl_state *state, bool includes_extended_state) {
    *state = (seg_gl_state){.includes_extended_state = includes_extended_state};
    save_texture_units(gl, state);
    if (gl->is_es3) {
        /* Use the default vertex array object, so that those of the host are never modified. */
        gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
        gl->BindVertexArray(0);
        save_es3_state(gl, state);
    }
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    /* A program flagged for deletion is destroyed when another is bound, so it cannot be
     * restored. */
    GLint is_deleted = GL_FALSE;
    if (state->program) gl->GetProgramiv((GLuint)state->program, GL_DELETE_STATUS, &is_deleted);
    if (is_deleted) state->program = 0;
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    gl->GetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &state->element_buffer);
    gl->GetIntegerv(GL_FRAMEBUFFER_BINDING, &state->framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    gl->GetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(BLEND_PARAMETERS); i++)
        gl->GetIntegerv(BLEND_PARAMETERS[i], &state->blend[i]);
    for (int i = 0; i < (gl->is_es3 ? SEG_CAPABILITY_COUNT : ES2_CAPABILITY_COUNT); i++) {
        state->capabilities[i] = gl->IsEnabled(CAPABILITIES[i]);
        set_capability(gl, CAPABILITIES[i], i < ENABLED_CAPABILITY_COUNT);
    }
    for (int i = 0; i < (gl->is_es3 ? SEG_PIXEL_STORE_COUNT : ES2_PIXEL_STORE_COUNT); i++) {
        gl->GetIntegerv(PIXEL_STORE_PARAMETERS[i], &state->pixel_store[i]);
        gl->PixelStorei(PIXEL_STORE_PARAMETERS[i], i < ES2_PIXEL_STORE_COUNT ? 4 : 0);
    }
    for (GLuint i = 0; i < get_attribute_count(state); i++)
        save_attribute(gl, i, &state->attributes[i]);
    if (includes_extended_state) save_depth_state(gl, state);
}

static void restore_attribute(const seg_gl *gl, GLuint index, const seg_gl_attribute *state) {
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->buffer);
    if (state->is_integer)
        gl->VertexAttribIPointer(index, state->size, (GLenum)state->type, state->stride,
                                 state->pointer);
    else
        gl->VertexAttribPointer(index, state->size, (GLenum)state->type,
                                (GLboolean)state->is_normalized, state->stride, state->pointer);
    if (state->divisor) gl->VertexAttribDivisor(index, (GLuint)state->divisor);
    (state->is_enabled ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(index);
}

void seg_gl_restore_state(const seg_gl *gl, const seg_gl_state *state) {
    const GLint *blend = state->blend;
    const GLfloat *clear_color = state->clear_color;
    for (GLuint i = 0; i < get_attribute_count(state); i++)
        restore_attribute(gl, i, &state->attributes[i]);
    for (int i = 0; i < (gl->is_es3 ? SEG_CAPABILITY_COUNT : ES2_CAPABILITY_COUNT); i++)
        set_capability(gl, CAPABILITIES[i], state->capabilities[i]);
    for (int i = 0; i < (gl->is_es3 ? SEG_PIXEL_STORE_COUNT : ES2_PIXEL_STORE_COUNT); i++)
        gl->PixelStorei(PIXEL_STORE_PARAMETERS[i], state->pixel_store[i]);
    gl->BlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
    gl->BlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
    gl->ColorMask(state->color_mask[0], state->color_mask[1], state->color_mask[2],
                  state->color_mask[3]);
    gl->ClearColor(clear_color[0], clear_color[1], clear_color[2], clear_color[3]);
    gl->Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->BindFramebuffer(GL_FRAMEBUFFER, (GLuint)state->framebuffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, (GLuint)state->element_buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    gl->UseProgram((GLuint)state->program);
    if (gl->is_es3) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
        gl->BindVertexArray((GLuint)state->vertex_array);
    }
    if (state->includes_extended_state) restore_depth_state(gl, state);
    restore_texture_units(gl, state);
}
