/* The segue.graphics state (color, transform and scissor), and readers of transform arguments. */
#ifndef SEG_BINDINGS_GRAPHICS_GRAPHICS_H
#define SEG_BINDINGS_GRAPHICS_GRAPHICS_H

#include "bindings/vm/arguments.h"

/* Reads the angle, scale, origin and shear arguments that start at `index`, and composes them with
 * `transform` in its local space. */
void seg_apply_transform_arguments(lua_State *L, int index, seg_affine *transform);

/* Returns the painter's transform, translated by `x` and `y` and composed with the optional
 * arguments that start at `index`. `argument_count` is the stack index of the last argument. */
static inline seg_affine seg_read_draw_transform(lua_State *L, const seg_painter *painter, float x,
                                                 float y, int index, int argument_count) {
    seg_affine transform = painter->transform;
    seg_point origin = seg_affine_apply(&transform, x, y);
    transform.x = origin.x;
    transform.y = origin.y;
    if (argument_count >= index) seg_apply_transform_arguments(L, index, &transform);
    return transform;
}

/* Returns the transform that the arguments of segue.graphics.draw give to a mesh or model. */
static inline seg_affine seg_read_mesh_transform(lua_State *L, const seg_painter *painter) {
    float x = seg_check_optional_float(L, 2, 0), y = seg_check_optional_float(L, 3, 0);
    return seg_read_draw_transform(L, painter, x, y, 4, lua_gettop(L));
}

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_graphics(lua_State *L);

#endif
