#include "runtime/gles2/submit.h"

#include "runtime/gles2/glsl.h"
#include "runtime/gles2/programs.h"
#include "runtime/gles2/textures.h"

/* Caches the current GL state, to avoid redundant calls. */
typedef struct submit_context {
    seg_render_resources *resources;
    const seg_gl *gl;
    const seg_draw_list *list;
    seg_render_target window, render_target;
    const seg_draw_command *last_command; /* the last draw command since `render_target` changed */
    seg_matrix projection;                /* the projection of the last command */
    seg_pixel_box clip;
    seg_blend_mode blend;
    bool has_depth_or_culling; /* depth testing or culling may be enabled */
} submit_context;

static const seg_pixel_box UNKNOWN_CLIP = {-1, -1, -1, -1};

static submit_context begin_submit(seg_render_resources *resources, const seg_draw_list *list,
                                   const seg_render_target *window) {
    for (GLuint attribute = 0; attribute < SEG_ATTRIBUTE_NORMAL; attribute++)
        resources->device.gl.EnableVertexAttribArray(attribute);
    return (submit_context){resources, &resources->device.gl, list, *window,
                            .blend = SEG_BLEND_COUNT};
}

/* A target's first row is its top row, as in an image, so that shaders sample both identically. */
static bool set_render_target(submit_context *context, seg_surface *target) {
    if (target && !seg_gl_bind_target(&context->resources->device, target)) return false;
    if (target)
        context->render_target =
            (seg_render_target){0, target->width, target->height, SEG_AFFINE_IDENTITY, target};
    else
        context->gl->BindFramebuffer(GL_FRAMEBUFFER,
                                     (context->render_target = context->window).framebuffer);
    context->gl->Viewport(0, 0, context->render_target.width, context->render_target.height);
    context->last_command = nullptr;
    context->clip = UNKNOWN_CLIP;
    return true;
}

static void set_clip(submit_context *context, seg_pixel_box clip) {
    if (seg_box_equals(clip, context->clip)) return;
    seg_pixel_box box = seg_affine_map_to_box(&context->render_target.from_pixels,
                                              seg_box_to_rect(context->clip = clip));
    context->gl->Scissor(box.left, box.top, box.right - box.left, box.bottom - box.top);
}

static bool set_blend(submit_context *context, seg_blend_mode blend) {
    static const GLenum BLEND_PARAMETERS[SEG_BLEND_COUNT][5] = {
        {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        {GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        {GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_COLOR},
        {GL_FUNC_ADD, GL_DST_COLOR, GL_ZERO, GL_DST_COLOR, GL_ZERO},
        {GL_MAX, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        {GL_MIN, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        {GL_FUNC_ADD, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}};
    if (blend == context->blend) return true;
    const GLenum *parameters = BLEND_PARAMETERS[context->blend = blend];
    if ((parameters[0] == GL_MAX || parameters[0] == GL_MIN) &&
        !context->resources->device.has_blend_minmax)
        return seg_fail_with_status(
            context->resources->device.env, SEGUE_ERROR_GRAPHICS,
            "blend mode '%s' requires GL_EXT_blend_minmax, which this GPU does not support",
            parameters[0] == GL_MAX ? "lighten" : "darken");
    (blend == SEG_BLEND_REPLACE ? context->gl->Disable : context->gl->Enable)(GL_BLEND);
    context->gl->BlendEquation(parameters[0]);
    context->gl->BlendFuncSeparate(parameters[1], parameters[2], parameters[3], parameters[4]);
    return true;
}

static seg_affine get_clip_space_transform(const seg_render_target *render_target) {
    seg_affine from_gl = {2 / (float)render_target->width,  0,  0,
                          2 / (float)render_target->height, -1, -1};
    return seg_affine_compose(&from_gl, &render_target->from_pixels);
}

static void upload_affine_rows(const seg_gl *gl, GLint location, seg_affine m) {
    gl->Uniform3fv(location, 2, (GLfloat[]){m.a, m.c, m.x, m.b, m.d, m.y});
}

static void use_quad_program(const submit_context *context) {
    context->gl->UseProgram(context->resources->quad_program);
    upload_affine_rows(context->gl, context->resources->quad_projection_location,
                       get_clip_space_transform(&context->render_target));
}

static void upload_matrix(const seg_gl *gl, GLint location, const seg_matrix *m) {
    if (location >= 0) gl->UniformMatrix4fv(location, 1, GL_FALSE, m->columns[0]);
}

/* `previous_draw` is the draw whose uniforms the program currently has, or NULL. */
static void upload_draw_uniforms(submit_context *context, const GLint *locations,
                                 const seg_draw_state *state, const seg_mesh_draw *draw,
                                 const seg_mesh_draw *previous_draw) {
#define IS_CHANGED(field)                                                                          \
    (!previous_draw ||                                                                             \
     !seg_is_memory_equal(&previous_draw->field, &draw->field, sizeof draw->field))
    const seg_gl *gl = context->gl;
    bool is_mesh = draw->geometry != nullptr;
    if (IS_CHANGED(to_pixels)) {
        context->projection = seg_matrix_multiply(
            seg_matrix_from_affine(get_clip_space_transform(&context->render_target), 1),
            draw->to_pixels);
        upload_matrix(gl, locations[SEG_UNIFORM_PROJECTION], &context->projection);
    }
    seg_matrix world_to_clip = seg_matrix_multiply(context->projection, draw->world);
    upload_matrix(gl, locations[SEG_UNIFORM_TRANSFORM_PROJECTION], &world_to_clip);
    upload_matrix(gl, locations[SEG_UNIFORM_TRANSFORM], &draw->world);
    float normal_matrix[3][3] = {};
    if (is_mesh) seg_matrix_compute_normal_matrix(draw->world, normal_matrix);
    gl->UniformMatrix3fv(locations[SEG_UNIFORM_NORMAL], 1, GL_FALSE, normal_matrix[0]);
    if (IS_CHANGED(color)) gl->Uniform4fv(locations[SEG_UNIFORM_COLOR], 1, draw->color);
    if (IS_CHANGED(light))
        gl->Uniform3fv(locations[SEG_UNIFORM_LIGHT], 3, (const GLfloat *)&draw->light);
    if (IS_CHANGED(alpha_cutoff))
        gl->Uniform3fv(
            locations[SEG_UNIFORM_MODE], 1,
            (GLfloat[]){is_mesh ? 0 : 1, state->is_premultiplied ? 0 : 1, draw->alpha_cutoff});
#undef IS_CHANGED
}

static void upload_target_uniforms(const submit_context *context, const GLint *locations,
                                   const seg_draw_state *state, bool is_mesh) {
    const seg_gl *gl = context->gl;
    seg_affine to_logical =
        is_mesh ? SEG_AFFINE_IDENTITY : seg_affine_invert(&state->base_transform);
    seg_affine to_fragment =
        seg_affine_compose(&context->render_target.from_pixels, &state->base_transform);
    gl->Uniform4fv(locations[SEG_UNIFORM_SCREEN_SIZE], 1,
                   (GLfloat[]){state->logical_size.x, state->logical_size.y, 1, 0});
    gl->Uniform4fv(locations[SEG_UNIFORM_FROM_PIXELS], 1,
                   (GLfloat[]){to_logical.a, to_logical.d, to_logical.x, to_logical.y});
    upload_affine_rows(gl, locations[SEG_UNIFORM_FROM_FRAGMENT], seg_affine_invert(&to_fragment));
}

/* Quads get the uniforms of an equivalent 2D mesh in logical units. */
static void upload_built_in_uniforms(submit_context *context, const GLint *locations,
                                     const seg_draw_command *command,
                                     const seg_draw_command *last_command) {
    const seg_draw_state *state = &command->state;
    const seg_mesh_draw *meshes = context->list->meshes.items;
    bool is_mesh = command->type == SEG_COMMAND_MESH;
    bool has_same_state = last_command && last_command->type == command->type &&
                          seg_is_memory_equal(&last_command->state, state, sizeof *state);
    if (!has_same_state) upload_target_uniforms(context, locations, state, is_mesh);
    if (is_mesh)
        upload_draw_uniforms(context, locations, state, &meshes[command->mesh_index],
                             has_same_state ? &meshes[last_command->mesh_index] : nullptr);
    else if (!has_same_state)
        upload_draw_uniforms(
            context, locations, state,
            &(seg_mesh_draw){.world = SEG_IDENTITY_MATRIX,
                             .to_pixels = seg_matrix_from_affine(state->base_transform, 1),
                             .color = {1, 1, 1, 1}},
            nullptr);
}

static seg_program *get_program(const submit_context *context, const seg_draw_command *command) {
    if (command->state.program) return command->state.program;
    return command->type == SEG_COMMAND_MESH ? context->resources->default_program : nullptr;
}

static bool set_program(submit_context *context, const seg_draw_command *command) {
    seg_gl_device *device = &context->resources->device;
    seg_program *program = get_program(context, command);
    const seg_draw_command *last_command = context->last_command;
    bool is_current = last_command && get_program(context, last_command) == program;
    context->last_command = command;
    if (!program) {
        if (!is_current) use_quad_program(context);
        return true;
    }
    if (!seg_gl_build_program(device, program)) return false;
    if (!is_current) context->gl->UseProgram(program->resource.gpu_names[SEG_GPU_PROGRAM]);
    upload_built_in_uniforms(context, program->gpu_locations, command, last_command);
    return !command->state.program ||
           (is_current && last_command->uniform_offset == command->uniform_offset) ||
           seg_gl_apply_uniform_values(device, context->list, command);
}

static void set_depth_and_culling(submit_context *context, const seg_mesh_draw *mesh) {
    const seg_gl *gl = context->gl;
    bool uses_depth = mesh && seg_mesh_draw_uses_depth(mesh),
         uses_culling = mesh && mesh->cull_mode;
    if (!uses_depth && !uses_culling && !context->has_depth_or_culling) return;
    context->has_depth_or_culling = uses_depth || uses_culling;
    (uses_depth ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    (uses_culling ? gl->Enable : gl->Disable)(GL_CULL_FACE);
    if (!context->has_depth_or_culling) return;
    const seg_affine *m = &context->render_target.from_pixels;
    gl->DepthFunc(GL_NEVER + (GLenum)mesh->depth_test);
    gl->DepthMask((GLboolean)mesh->writes_depth);
    gl->CullFace(mesh->cull_mode == SEG_CULL_FRONT ? GL_FRONT : GL_BACK);
    gl->FrontFace(m->a * m->d - m->b * m->c < 0 ? GL_CCW : GL_CW);
}

static bool clear_depth(submit_context *context) {
    if (!seg_gl_ensure_depth_buffer(&context->resources->device, context->render_target.surface))
        return false;
    context->gl->Scissor(0, 0, context->render_target.width, context->render_target.height);
    context->clip = UNKNOWN_CLIP;
    context->gl->DepthMask(GL_TRUE);
    context->gl->Clear(GL_DEPTH_BUFFER_BIT);
    return true;
}

static bool execute_command(submit_context *context, size_t index) {
    const seg_draw_list *list = context->list;
    const seg_draw_command *command = &list->commands.items[index];
    seg_gl_device *device = &context->resources->device;
    if (command->type == SEG_COMMAND_CLEAR_DEPTH) return clear_depth(context);
    set_clip(context, command->clip);
    if (command->type == SEG_COMMAND_CLEAR) {
        seg_rgba color = command->color;
        context->gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                                (float)color.a / 255);
        context->gl->Clear(GL_COLOR_BUFFER_BIT);
        return true;
    }
    const seg_mesh_draw *mesh =
        command->type == SEG_COMMAND_MESH ? &list->meshes.items[command->mesh_index] : nullptr;
    set_depth_and_culling(context, mesh);
    const seg_draw_command *last_command = context->last_command;
    bool is_surface_bound = last_command && last_command->surface == command->surface &&
                            last_command->filter == command->filter;
    if (!set_blend(context, command->state.blend) || !set_program(context, command) ||
        !(is_surface_bound || seg_gl_bind_surface(device, command->surface, command->filter)))
        return false;
    if (!mesh) {
        seg_gl_draw_quads(context->gl, &context->resources->quads, command->first_quad,
                          seg_draw_list_get_quad_count(list, index));
        return true;
    }
    return seg_gl_draw_mesh(device, &context->resources->quads, mesh);
}

static bool ensure_framebuffer(seg_gl_device *device, seg_surface *surface) {
    return !surface || !surface->is_target || surface->resource.gpu_names[SEG_GPU_FRAMEBUFFER] ||
           seg_gl_bind_target(device, surface);
}

/* Creates and clears each sampled canvas that has never been drawn into: it must read as
 * transparent, but a new texture's contents are undefined. */
static bool create_sampled_targets(submit_context *context) {
    const seg_draw_list *list = context->list;
    for (size_t i = 0; i < list->commands.count; i++) {
        const seg_draw_command *command = &list->commands.items[i];
        if (!ensure_framebuffer(&context->resources->device, command->surface)) return false;
        for (const seg_uniform_value *value = seg_get_first_uniform_value(list, command); value;
             value = seg_get_next_uniform_value(value))
            if (!ensure_framebuffer(&context->resources->device, value->surface)) return false;
    }
    return true;
}

bool seg_gl_submit_list(seg_render_resources *resources, const seg_draw_list *list,
                        const seg_render_target *window) {
    submit_context context = begin_submit(resources, list, window);
    bool ok = create_sampled_targets(&context) &&
              seg_gl_upload_quads(&resources->device, &resources->quads, list->quads.items,
                                  list->quads.count);
    for (size_t i = 0; ok && i < list->commands.count; i++) {
        seg_surface *target = list->commands.items[i].state.target;
        bool is_target_changed = i == 0 || target != list->commands.items[i - 1].state.target;
        ok = (!is_target_changed || set_render_target(&context, target)) &&
             execute_command(&context, i);
    }
    set_depth_and_culling(&context, nullptr);
    seg_gl_unbind_geometry(context.gl, &resources->quads);
    return ok;
}

bool seg_gl_composite_surface(seg_render_resources *resources, seg_surface *surface,
                              const seg_render_target *render_target, seg_blend_mode blend) {
    seg_render_target untransformed_target = {render_target->framebuffer, render_target->width,
                                              render_target->height, SEG_AFFINE_IDENTITY};
    submit_context context = begin_submit(resources, nullptr, &untransformed_target);
    seg_rgba white = {0xFF, 0xFF, 0xFF, 0xFF};
    seg_quad quad;
    seg_quad_set_rect(&quad, (seg_vertex){0, 0, 0, 0, white},
                      (seg_vertex){(float)untransformed_target.width,
                                   (float)untransformed_target.height, 1, 1, white});
    if (!set_render_target(&context, nullptr) ||
        !seg_gl_upload_quads(&resources->device, &resources->quads, &quad, 1) ||
        !set_blend(&context, blend) ||
        !seg_gl_bind_surface(&resources->device, surface, SEG_FILTER_NEAREST))
        return false;
    set_clip(&context,
             (seg_pixel_box){0, 0, untransformed_target.width, untransformed_target.height});
    use_quad_program(&context);
    seg_gl_draw_quads(context.gl, &resources->quads, 0, 1);
    return true;
}
