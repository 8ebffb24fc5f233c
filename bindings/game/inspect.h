/* Raw introspection for hot reload. Only scripts/reload calls these functions, so they do not
 * validate their arguments. */
#ifndef SEG_BINDINGS_GAME_INSPECT_H
#define SEG_BINDINGS_GAME_INSPECT_H

#include <lua.h>

/* Creates the module "inspect", which scripts/types/inspect.lua documents. Call before `next` is
 * replaced. */
void seg_open_inspect(lua_State *L);

#endif
