/* The Texture and Quad types, and segue.graphics.draw. */
#ifndef SEG_BINDINGS_GRAPHICS_TEXTURES_H
#define SEG_BINDINGS_GRAPHICS_TEXTURES_H

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_textures(lua_State *L);

#endif
