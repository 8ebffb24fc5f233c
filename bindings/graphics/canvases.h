/* The canvas functions of segue.graphics. */
#ifndef SEG_BINDINGS_GRAPHICS_CANVASES_H
#define SEG_BINDINGS_GRAPHICS_CANVASES_H

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_canvases(lua_State *L);

/* Texture methods that raise an argument error unless the texture is a canvas. */
int seg_canvas_render_to(lua_State *L);
int seg_canvas_is_blank(lua_State *L);
int seg_canvas_release(lua_State *L);

#endif
