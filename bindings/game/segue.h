/* The `segue` table and its top-level functions. */
#ifndef SEG_BINDINGS_GAME_SEGUE_H
#define SEG_BINDINGS_GAME_SEGUE_H

#include <lua.h>

/* Creates the global `segue` with all of its modules. */
void seg_open_segue(lua_State *L);

#endif
