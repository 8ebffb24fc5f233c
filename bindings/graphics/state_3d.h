/* The segue.graphics state that applies to meshes and models: matrices, light, depth test and
 * culling. */
#ifndef SEG_BINDINGS_GRAPHICS_STATE_3D_H
#define SEG_BINDINGS_GRAPHICS_STATE_3D_H

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_state_3d(lua_State *L);

#endif
