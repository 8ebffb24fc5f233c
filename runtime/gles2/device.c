#include "runtime/gles2/device.h"

#include "runtime/draw/geometry.h"
#include "runtime/draw/program.h"

static bool has_extension(const seg_gl *gl, const char *name) {
    const char *cursor = (const char *)gl->GetString(GL_EXTENSIONS);
    for (size_t length = strlen(name); cursor && (cursor = strstr(cursor, name)); cursor += length)
        if (cursor[length] == ' ' || cursor[length] == '\0') return true;
    return false;
}

bool seg_gl_device_open(seg_gl_device *device, segue_gl_loader_fn loader, void *loader_user) {
    const seg_gl *gl = &device->gl;
    if (!seg_gl_load_functions(device->env, &device->gl, loader, loader_user)) return false;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_texture_size);
    device->has_npot_textures = gl->is_es3 || has_extension(gl, "GL_OES_texture_npot");
    device->has_blend_minmax = gl->is_es3 || has_extension(gl, "GL_EXT_blend_minmax");
    device->has_depth24 = gl->is_es3 || has_extension(gl, "GL_OES_depth24");
    return true;
}

void seg_gl_device_register_resource(seg_gl_device *device, seg_gpu_resource *resource) {
    resource->next_resident = device->resident_list;
    device->resident_list = resource;
}

static void delete_objects(const seg_gl *gl, const seg_gpu_resource *resource) {
    const GLuint *names = resource->gpu_names;
    if (resource->kind == SEG_RESOURCE_PROGRAM) gl->DeleteProgram(names[SEG_GPU_PROGRAM]);
    if (resource->kind == SEG_RESOURCE_GEOMETRY) gl->DeleteBuffers(2, names);
    if (resource->kind != SEG_RESOURCE_SURFACE) return;
    gl->DeleteFramebuffers(1, &names[SEG_GPU_FRAMEBUFFER]);
    gl->DeleteRenderbuffers(1, &names[SEG_GPU_DEPTH]);
    gl->DeleteTextures(1, &names[SEG_GPU_TEXTURE]);
}

/* A resource that still has its CPU-side data is uploaded again to the next context. */
static void reset_gpu_state(seg_gpu_resource *resource) {
    memset(resource->gpu_names, 0, sizeof resource->gpu_names);
    if (resource->kind == SEG_RESOURCE_PROGRAM) {
        seg_program *program = (seg_program *)resource;
        program->gpu_version = program->failed_version = 0;
    } else if (resource->kind == SEG_RESOURCE_SURFACE) {
        seg_surface *surface = (seg_surface *)resource;
        surface->has_contents = false;
        surface->dirty_top = 0;
        surface->dirty_bottom = surface->pixels ? surface->height : 0;
    }
}

void seg_gl_device_delete_retired(seg_gl_device *device) {
    for (seg_gpu_resource **link = &device->resident_list; *link;) {
        seg_gpu_resource *resource = *link;
        if (!resource->is_retired) {
            link = &resource->next_resident;
            continue;
        }
        *link = resource->next_resident;
        delete_objects(&device->gl, resource);
        reset_gpu_state(resource);
    }
}

void seg_gl_device_close(seg_gl_device *device, bool is_context_lost) {
    for (; device->resident_list; device->resident_list = device->resident_list->next_resident) {
        if (!is_context_lost) delete_objects(&device->gl, device->resident_list);
        reset_gpu_state(device->resident_list);
    }
    SEG_ARRAY_RELEASE(device->env, device->scratch);
}

void *seg_gl_device_get_scratch_buffer(seg_gl_device *device, size_t size) {
    return SEG_ARRAY_RESERVE(device->env, device->scratch, size + 1) ? device->scratch.items
                                                                     : nullptr;
}
