/* C functions for the built-in scripts. scripts/types/native.lua documents each function. */
#ifndef SEG_BINDINGS_GAME_NATIVE_H
#define SEG_BINDINGS_GAME_NATIVE_H

#include <lua.h>

/* Creates the module "native", which only the built-in scripts can require. */
void seg_open_native(lua_State *L);

#endif
