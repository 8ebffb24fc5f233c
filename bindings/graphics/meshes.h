/* segue.graphics.newMesh and the Mesh type. */
#ifndef SEG_BINDINGS_GRAPHICS_MESHES_H
#define SEG_BINDINGS_GRAPHICS_MESHES_H

#include "runtime/draw/painter.h"

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_meshes(lua_State *L);

/* Draws argument 1 if it is a Mesh. Returns false if it has another type. */
[[nodiscard]] bool seg_try_draw_mesh(lua_State *L, seg_painter *painter);

#endif
