/* GPU textures and framebuffers for surfaces. Each function may change the GL bindings. */
#ifndef SEG_GLES2_TEXTURES_H
#define SEG_GLES2_TEXTURES_H

#include "runtime/draw/surface.h"
#include "runtime/gles2/device.h"

/* Binds the texture of `surface`, and uploads its dirty rows. */
[[nodiscard]] bool seg_gl_bind_surface(seg_gl_device *device, seg_surface *surface,
                                       seg_filter filter);

/* Uploads dirty rows of `surface` up to `*byte_budget` bytes, rounded up to a row, and subtracts
 * the uploaded size from `*byte_budget`. */
[[nodiscard]] bool seg_gl_upload_dirty_rows(seg_gl_device *device, seg_surface *surface,
                                            size_t *byte_budget);

/* Binds the framebuffer of `target`. A new framebuffer is cleared to transparent, which changes the
 * scissor box. */
[[nodiscard]] bool seg_gl_bind_target(seg_gl_device *device, seg_surface *target);

/* Attaches a depth buffer to `target` if it has none. Its framebuffer must be bound. */
[[nodiscard]] bool seg_gl_ensure_depth_buffer(seg_gl_device *device, seg_surface *target);

#endif
