/* Parses declarations from a shader's source, so that an invalid use is reported at the script's
 * source location, and in runs without a GL context. */
#ifndef SEG_DRAW_DECLARATIONS_H
#define SEG_DRAW_DECLARATIONS_H

#include "runtime/base/hint.h"
#include "runtime/draw/program.h"

bool seg_has_stage_function(const char *text, seg_shader_stage stage);

/* `name` may have a member or index suffix, as in "lights[1].color". If `hint` is not NULL, each
 * non-matching uniform name is added to it as a candidate. */
seg_uniform_declaration seg_find_declaration(const seg_program *program, const char *name,
                                             seg_spelling_hint *hint);

#endif
