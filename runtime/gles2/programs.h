/* Compiles shader programs and uploads their uniforms. */
#ifndef SEG_GLES2_PROGRAMS_H
#define SEG_GLES2_PROGRAMS_H

#include "runtime/draw/draw_list.h"
#include "runtime/gles2/device.h"

/* Compiles and links one complete source per stage. Returns 0 on failure. */
[[nodiscard]] GLuint seg_gl_link_built_in(seg_gl_device *device,
                                          const char *const texts[SEG_STAGE_COUNT]);

/* Compiles `program` if its source has changed. The error message names the game's file and line.
 * If an older version compiled, it stays in use, and the failure is reported once per version. */
[[nodiscard]] bool seg_gl_build_program(seg_gl_device *device, seg_program *program);

/* Uploads the uniform values of `command` to the current program, and binds their textures. */
[[nodiscard]] bool seg_gl_apply_uniform_values(seg_gl_device *device, const seg_draw_list *list,
                                               const seg_draw_command *command);

#endif
