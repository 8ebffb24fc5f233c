#include "runtime/gles2/textures.h"

#include <stb_image_resize.h>
#include <string.h>

static bool is_power_of_two(int size) { return (size & (size - 1)) == 0; }

/* ES 2.0 without extensions can repeat and mipmap only textures with power-of-two dimensions. */
static bool can_repeat(const seg_gl_device *device, const seg_surface *surface) {
    return device->has_npot_textures ||
           (is_power_of_two(surface->width) && is_power_of_two(surface->height));
}

static bool is_repeating(const seg_surface *surface) {
    return surface->wrap[0] || surface->wrap[1];
}

static void set_sampling(const seg_gl *gl, seg_surface *surface, seg_filter filter) {
    static const GLint WRAP_MODES[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    GLint gl_filter = filter == SEG_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, gl_filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      surface->has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : gl_filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, WRAP_MODES[surface->wrap[0]]);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, WRAP_MODES[surface->wrap[1]]);
    surface->gpu_filter = filter;
    memcpy(surface->gpu_wrap, surface->wrap, sizeof surface->wrap);
}

static void finish_upload(const seg_gl_device *device, seg_surface *surface) {
    surface->dirty_top = surface->dirty_bottom = 0;
    if (surface->has_mipmaps) device->gl.GenerateMipmap(GL_TEXTURE_2D);
    if (surface->retains_pixels) return;
    seg_free(device->env, surface->pixels);
    surface->pixels = nullptr;
}

static void allocate_texture(const seg_gl *gl, int width, int height, const void *pixels) {
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static int round_up_to_power_of_two(int size) {
    int power = 1;
    while (power < size) power *= 2;
    return power;
}

static bool upload_resized(const seg_gl_device *device, seg_surface *surface, seg_filter filter) {
    int width = round_up_to_power_of_two(surface->width),
        height = round_up_to_power_of_two(surface->height);
    uint8_t *pixels = seg_alloc_raw(device->env, (size_t)width * (size_t)height * 4);
    if (!pixels) return false;
    bool ok = stbir_resize_uint8_generic(
        surface->pixels, surface->width, surface->height, 0, pixels, width, height, 0, 4,
        STBIR_ALPHA_CHANNEL_NONE, 0,
        surface->wrap[0] == SEG_WRAP_REPEAT ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP,
        filter == SEG_FILTER_NEAREST ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE,
        STBIR_COLORSPACE_LINEAR, nullptr);
    if (ok) {
        allocate_texture(&device->gl, width, height, pixels);
        finish_upload(device, surface);
    }
    seg_free(device->env, pixels);
    return ok || seg_fail_with_status(device->env, SEGUE_ERROR_MEMORY,
                                      "out of memory while resizing texture '%s' to %d x %d pixels",
                                      surface->name, width, height);
}

static bool create_texture(seg_gl_device *device, seg_surface *surface, seg_filter filter) {
    const seg_gl *gl = &device->gl;
    if (surface->width > device->max_texture_size || surface->height > device->max_texture_size)
        return seg_fail_with_status(
            device->env, SEGUE_ERROR_GRAPHICS,
            "'%s' is %d x %d pixels, which exceeds the GPU's maximum texture size "
            "of %d; reduce its size",
            surface->name, surface->width, surface->height, device->max_texture_size);
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    if (!surface->pixels || can_repeat(device, surface) ||
        !(is_repeating(surface) || surface->has_mipmaps)) {
        allocate_texture(gl, surface->width, surface->height, nullptr);
    } else if (!upload_resized(device, surface, filter)) {
        gl->DeleteTextures(1, &texture);
        return false;
    }
    surface->resource.gpu_names[SEG_GPU_TEXTURE] = texture;
    seg_gl_device_register_resource(device, &surface->resource);
    set_sampling(gl, surface, filter);
    return true;
}

static bool bind_texture(seg_gl_device *device, seg_surface *surface, seg_filter filter) {
    if (surface->is_target && is_repeating(surface) && !can_repeat(device, surface))
        return seg_fail_with_status(
            device->env, SEGUE_ERROR_GRAPHICS,
            "%s is %d x %d pixels, but this GPU can repeat a canvas only if each "
            "dimension is a power of two",
            surface->name, surface->width, surface->height);
    if (!surface->resource.gpu_names[SEG_GPU_TEXTURE])
        return create_texture(device, surface, filter);
    device->gl.BindTexture(GL_TEXTURE_2D, surface->resource.gpu_names[SEG_GPU_TEXTURE]);
    return true;
}

/* ES 2.0 has no GL_UNPACK_ROW_LENGTH, so entire rows are uploaded. */
static void upload_rows(const seg_gl_device *device, seg_surface *surface, size_t *byte_budget) {
    size_t row_size = (size_t)surface->width * SEG_BYTES_PER_PIXEL;
    size_t row_count = (size_t)(surface->dirty_bottom - surface->dirty_top);
    if (row_count == 0) return;
    if (row_count > *byte_budget / row_size) row_count = *byte_budget / row_size + 1;
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, surface->dirty_top, surface->width,
                             (GLsizei)row_count, GL_RGBA, GL_UNSIGNED_BYTE,
                             surface->pixels + (size_t)surface->dirty_top * row_size);
    *byte_budget -= row_count * row_size < *byte_budget ? row_count * row_size : *byte_budget;
    surface->dirty_top += (int)row_count;
    if (surface->dirty_top == surface->dirty_bottom) finish_upload(device, surface);
}

bool seg_gl_upload_dirty_rows(seg_gl_device *device, seg_surface *surface, size_t *byte_budget) {
    if (!bind_texture(device, surface, surface->gpu_filter)) return false;
    upload_rows(device, surface, byte_budget);
    return true;
}

bool seg_gl_bind_surface(seg_gl_device *device, seg_surface *surface, seg_filter filter) {
    if (filter == SEG_FILTER_EITHER) filter = SEG_FILTER_NEAREST;
    if (!bind_texture(device, surface, filter)) return false;
    upload_rows(device, surface, &(size_t){SIZE_MAX});
    if (surface->gpu_filter != filter ||
        memcmp(surface->gpu_wrap, surface->wrap, sizeof surface->wrap) != 0)
        set_sampling(&device->gl, surface, filter);
    return true;
}

static bool check_framebuffer(const seg_gl_device *device, const seg_surface *target) {
    return device->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           seg_fail_with_status(
               device->env, SEGUE_ERROR_GRAPHICS,
               "cannot create a framebuffer of %d x %d pixels for %s: GL reports it as incomplete",
               target->width, target->height, target->name);
}

bool seg_gl_bind_target(seg_gl_device *device, seg_surface *target) {
    const seg_gl *gl = &device->gl;
    GLuint *names = target->resource.gpu_names;
    if (names[SEG_GPU_FRAMEBUFFER]) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, names[SEG_GPU_FRAMEBUFFER]);
        return true;
    }
    if (!bind_texture(device, target, SEG_FILTER_LINEAR)) return false;
    gl->GenFramebuffers(1, &names[SEG_GPU_FRAMEBUFFER]);
    gl->BindFramebuffer(GL_FRAMEBUFFER, names[SEG_GPU_FRAMEBUFFER]);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             names[SEG_GPU_TEXTURE], 0);
    if (!check_framebuffer(device, target)) return false;
    gl->Scissor(0, 0, target->width, target->height);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    return true;
}

bool seg_gl_ensure_depth_buffer(seg_gl_device *device, seg_surface *target) {
    const seg_gl *gl = &device->gl;
    GLuint *depth_buffer = &target->resource.gpu_names[SEG_GPU_DEPTH];
    if (*depth_buffer) return true;
    gl->GenRenderbuffers(1, depth_buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *depth_buffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER,
                            device->has_depth24 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT16,
                            target->width, target->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                *depth_buffer);
    return check_framebuffer(device, target);
}
