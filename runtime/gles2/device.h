/* A GL context: its capabilities, and the resources that have GL objects in it. */
#ifndef SEG_GLES2_DEVICE_H
#define SEG_GLES2_DEVICE_H

#include "runtime/base/memory.h"
#include "runtime/draw/resource.h"
#include "runtime/gles2/api.h"

/* Indices into a resource's `gpu_names`, for a surface, a geometry and a program. */
enum { SEG_GPU_TEXTURE, SEG_GPU_FRAMEBUFFER, SEG_GPU_DEPTH };
enum { SEG_GPU_VERTICES, SEG_GPU_INDICES };
enum { SEG_GPU_PROGRAM };

enum { SEG_ATTRIBUTE_POSITION, SEG_ATTRIBUTE_UV, SEG_ATTRIBUTE_COLOR, SEG_ATTRIBUTE_NORMAL };

typedef struct seg_gl_device {
    seg_env *env;
    seg_gl gl;
    GLint max_texture_size;
    bool has_npot_textures, has_blend_minmax, has_depth24; /* extensions in ES 2.0 */
    seg_gpu_resource *resident_list;
    SEG_ARRAY(uint8_t) scratch;
} seg_gl_device;

[[nodiscard]] bool seg_gl_device_open(seg_gl_device *device, segue_gl_loader_fn loader,
                                      void *loader_user);

/* Resets the GPU state of every resident resource. Deletes the GL objects first, unless
 * `is_context_lost` is true. */
void seg_gl_device_close(seg_gl_device *device, bool is_context_lost);

/* Must be called when the first GL object of `resource` is created. */
void seg_gl_device_register_resource(seg_gl_device *device, seg_gpu_resource *resource);
void seg_gl_device_delete_retired(seg_gl_device *device);

/* Returns a scratch buffer of `size` bytes that is valid until the next call. */
[[nodiscard]] void *seg_gl_device_get_scratch_buffer(seg_gl_device *device, size_t size);

static inline const void *seg_gl_convert_offset(size_t byte_offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes buffer offsets as pointers */
    return (const void *)byte_offset;
}

#endif
