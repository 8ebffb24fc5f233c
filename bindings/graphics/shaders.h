/* The shader functions of segue.graphics, and the Shader asset handle. */
#ifndef SEG_BINDINGS_GRAPHICS_SHADERS_H
#define SEG_BINDINGS_GRAPHICS_SHADERS_H

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_shaders(lua_State *L);

#endif
