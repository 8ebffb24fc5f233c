/* segue.save, and the file I/O that scripts/core/save.lua uses. */
#ifndef SEG_BINDINGS_SYSTEM_SAVE_H
#define SEG_BINDINGS_SYSTEM_SAVE_H

#include <lauxlib.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_save(lua_State *L);

/* Functions that are registered in the built-in module "native". */
extern const luaL_Reg SEG_SAVE_NATIVES[];

#endif
