#include "runtime/gles2/renderer.h"

#include "runtime/gles2/glsl.h"
#include "runtime/gles2/programs.h"
#include "runtime/gles2/state.h"
#include "runtime/gles2/submit.h"
#include "runtime/gles2/textures.h"

struct seg_renderer {
    seg_render_resources resources;
    seg_atlas *atlas;
    seg_surface *capture_surface;
    /* For frames that use depth, because the host's depth buffer must not be cleared. */
    seg_surface *offscreen_surface;
    GLuint host_framebuffer; /* for rendering into a host texture */
};

seg_renderer *seg_renderer_new(seg_atlas *atlas, segue_gl_loader_fn loader, void *loader_user) {
    seg_env *env = atlas->env;
    seg_renderer *renderer = seg_alloc(env, sizeof *renderer);
    if (!renderer) return nullptr;
    seg_render_resources *resources = &renderer->resources;
    renderer->atlas = atlas;
    resources->device.env = env;
    resources->default_program = seg_program_new(env);
    if (resources->default_program && seg_gl_device_open(&resources->device, loader, loader_user))
        resources->quad_program = seg_gl_link_built_in(&resources->device, SEG_GLSL_QUADS);
    if (!resources->quad_program) {
        seg_renderer_free(renderer, true);
        return nullptr;
    }
    resources->quad_projection_location =
        resources->device.gl.GetUniformLocation(resources->quad_program, "projection");
    resources->device.gl.GenFramebuffers(1, &renderer->host_framebuffer);
    return renderer;
}

void seg_renderer_trim(seg_renderer *renderer) {
    seg_atlas_retire(renderer->atlas, renderer->offscreen_surface);
    seg_atlas_retire(renderer->atlas, renderer->capture_surface);
    renderer->offscreen_surface = renderer->capture_surface = nullptr;
}

void seg_renderer_free(seg_renderer *renderer, bool is_context_lost) {
    if (!renderer) return;
    seg_render_resources *resources = &renderer->resources;
    seg_renderer_trim(renderer);
    seg_atlas_retire(renderer->atlas, resources->default_program);
    seg_gl_device_close(&resources->device, is_context_lost);
    if (!is_context_lost) {
        resources->device.gl.DeleteFramebuffers(1, &renderer->host_framebuffer);
        resources->device.gl.DeleteBuffers(2, resources->quads.names);
        resources->device.gl.DeleteProgram(resources->quad_program);
    }
    seg_free(resources->device.env, renderer);
}

seg_program *seg_renderer_build_programs(seg_renderer *renderer, const seg_draw_list *list) {
    for (size_t i = 0; list->has_programs && i < list->commands.count; i++) {
        seg_program *program = list->commands.items[i].state.program;
        if (program && !seg_gl_build_program(&renderer->resources.device, program)) return program;
    }
    return nullptr;
}

static void clear_target(const seg_gl *gl, const seg_render_target *render_target) {
    gl->Scissor(0, 0, render_target->width, render_target->height);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

/* Redirects `render_target` to a transparent surface of the same size, which is cached in
 * `*cached_surface`. */
static bool redirect_offscreen(seg_renderer *renderer, seg_surface **cached_surface,
                               seg_render_target *render_target) {
    seg_gl_device *device = &renderer->resources.device;
    if (!*cached_surface || (*cached_surface)->width != render_target->width ||
        (*cached_surface)->height != render_target->height) {
        seg_atlas_retire(renderer->atlas, *cached_surface);
        *cached_surface = seg_surface_new_target(device->env, render_target->width,
                                                 render_target->height, "the window");
    }
    if (!*cached_surface || !seg_gl_bind_target(device, *cached_surface)) return false;
    render_target->surface = *cached_surface;
    render_target->framebuffer = (*cached_surface)->resource.gpu_names[SEG_GPU_FRAMEBUFFER];
    clear_target(&device->gl, render_target);
    return true;
}

static void attach_texture(const seg_renderer *renderer, GLuint texture) {
    const seg_gl *gl = &renderer->resources.device.gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->host_framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static bool open_destination(seg_renderer *renderer, const seg_render_destination *destination,
                             seg_render_target *window) {
    const seg_gl_device *device = &renderer->resources.device;
    if (destination->pixels)
        return redirect_offscreen(renderer, &renderer->capture_surface, window);
    if (!destination->texture) return true;
    attach_texture(renderer, destination->texture);
    if (device->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return seg_fail_with_status(
            device->env, SEGUE_ERROR_GRAPHICS,
            "cannot render to texture %u (incomplete framebuffer); expected a 2D "
            "RGBA texture of nonzero size",
            destination->texture);
    window->framebuffer = renderer->host_framebuffer;
    clear_target(&device->gl, window);
    return true;
}

static bool submit_frame(seg_renderer *renderer, const seg_draw_list *list,
                         const seg_viewport *viewport, const seg_render_target *window) {
    seg_pixel_box window_bounds = {0, 0, viewport->unrotated_width, viewport->unrotated_height};
    bool needs_depth = false, is_fully_cleared = false;
    for (size_t i = 0; list->meshes.count > 0 && i < list->commands.count; i++) {
        const seg_draw_command *command = &list->commands.items[i];
        if (command->state.target) continue;
        needs_depth |= command->type == SEG_COMMAND_CLEAR_DEPTH;
        is_fully_cleared |=
            command->type == SEG_COMMAND_CLEAR && seg_box_equals(command->clip, window_bounds);
    }
    if (!needs_depth) return seg_gl_submit_list(&renderer->resources, list, window);
    seg_render_target offscreen_target = *window;
    return redirect_offscreen(renderer, &renderer->offscreen_surface, &offscreen_target) &&
           seg_gl_submit_list(&renderer->resources, list, &offscreen_target) &&
           seg_gl_composite_surface(&renderer->resources, renderer->offscreen_surface, window,
                                    is_fully_cleared ? SEG_BLEND_REPLACE : SEG_BLEND_ALPHA);
}

static void read_pixels(const seg_gl *gl, const seg_render_destination *destination,
                        const seg_render_target *window) {
    int width = destination->area.right - destination->area.left;
    uint8_t *row = destination->pixels;
    gl->BindFramebuffer(GL_FRAMEBUFFER, window->framebuffer);
    for (int y = destination->area.top; y < destination->area.bottom;
         y++, row += (ptrdiff_t)width * SEG_BYTES_PER_PIXEL)
        gl->ReadPixels(destination->area.left, window->height - 1 - y, width, 1, GL_RGBA,
                       GL_UNSIGNED_BYTE, row);
}

bool seg_renderer_draw(seg_renderer *renderer, const seg_draw_list *list,
                       const seg_viewport *viewport, const seg_render_destination *destination) {
    const seg_gl *gl = &renderer->resources.device.gl;
    seg_gl_state host_state;
    seg_gl_save_state(gl, &host_state, list->has_programs);
    seg_affine flip_y = {1, 0, 0, -1, 0, (float)viewport->pixel_height};
    seg_render_target window = {(GLuint)host_state.framebuffer, viewport->pixel_width,
                                viewport->pixel_height,
                                seg_affine_compose(&flip_y, &viewport->to_framebuffer)};
    bool ok = open_destination(renderer, destination, &window) &&
              submit_frame(renderer, list, viewport, &window);
    if (ok && destination->pixels) read_pixels(gl, destination, &window);
    /* Detach the host's texture: an attachment would keep it alive after the host deletes it. */
    if (destination->texture) attach_texture(renderer, 0);
    if (renderer->atlas->retired_list) seg_gl_device_delete_retired(&renderer->resources.device);
    seg_gl_restore_state(gl, &host_state);
    return ok;
}

static bool upload_resource(seg_gl_device *device, seg_gpu_resource *resource,
                            size_t *byte_budget) {
    if (resource->kind == SEG_RESOURCE_SURFACE)
        return seg_gl_upload_dirty_rows(device, (seg_surface *)resource, byte_budget);
    size_t size = seg_geometry_get_size_bytes((seg_geometry *)resource);
    *byte_budget -= size < *byte_budget ? size : *byte_budget;
    return seg_gl_bind_geometry(device, (seg_geometry *)resource);
}

bool seg_renderer_upload(seg_renderer *renderer, seg_gpu_resource *const *resources,
                         size_t resource_count, size_t byte_budget) {
    seg_gl_device *device = &renderer->resources.device;
    seg_gl_state host_state;
    seg_gl_save_state(&device->gl, &host_state, false);
    bool ok = true;
    for (size_t i = 0; ok && byte_budget > 0 && i < resource_count; i++)
        ok = upload_resource(device, resources[i], &byte_budget);
    seg_gl_restore_state(&device->gl, &host_state);
    return ok;
}
