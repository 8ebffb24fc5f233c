/* The shape-drawing functions of segue.graphics. */
#ifndef SEG_BINDINGS_GRAPHICS_SHAPES_H
#define SEG_BINDINGS_GRAPHICS_SHAPES_H

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_shapes(lua_State *L);

#endif
