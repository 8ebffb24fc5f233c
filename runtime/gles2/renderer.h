/* Executes a draw list on OpenGL ES 2.0. Unless stated otherwise, every function requires the
 * host's context to be current, and preserves the GL state. */
#ifndef SEG_GLES2_RENDERER_H
#define SEG_GLES2_RENDERER_H

#include "runtime/draw/atlas.h"
#include "runtime/draw/draw_list.h"
#include "runtime/view/viewport.h"

typedef struct seg_renderer seg_renderer;

[[nodiscard]] seg_renderer *seg_renderer_new(seg_atlas *atlas, segue_gl_loader_fn loader,
                                             void *loader_user);

/* Deletes all GPU objects. Makes no GL calls if `is_context_lost` is true. `renderer` may be
 * NULL. */
void seg_renderer_free(seg_renderer *renderer, bool is_context_lost);

/* Compiles the new programs in `list`. Returns the first program that fails, with the error set, or
 * NULL. */
[[nodiscard]] seg_program *seg_renderer_build_programs(seg_renderer *renderer,
                                                       const seg_draw_list *list);

/* A zero-initialized value selects the bound framebuffer. */
typedef struct seg_render_destination {
    unsigned texture; /* a host texture to render into */
    /* If not NULL, the frame is rendered offscreen, and `area` is read into `pixels` as
     * premultiplied RGBA, top row first. */
    uint8_t *pixels;
    seg_pixel_box area;
} seg_render_destination;

[[nodiscard]] bool seg_renderer_draw(seg_renderer *renderer, const seg_draw_list *list,
                                     const seg_viewport *viewport,
                                     const seg_render_destination *destination);

/* Uploads about `byte_budget` bytes of `resources` (surfaces and geometries), in order. */
[[nodiscard]] bool seg_renderer_upload(seg_renderer *renderer, seg_gpu_resource *const *resources,
                                       size_t resource_count, size_t byte_budget);

/* Retires the renderer's offscreen surfaces. Does not require a GL context. */
void seg_renderer_trim(seg_renderer *renderer);

#endif
