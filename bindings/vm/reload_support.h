/* Hot reload support for bindings. */
#ifndef SEG_BINDINGS_VM_RELOAD_SUPPORT_H
#define SEG_BINDINGS_VM_RELOAD_SUPPORT_H

#include "bindings/vm/state.h"

/* For a `binding` that takes a name and a value, and must not take effect until a reloading file
 * has run to completion. Returns true if the call was deferred; `binding` is then called again
 * later. */
bool seg_defer_if_reloading(lua_State *L, lua_CFunction binding);

/* Replaces the function on top of the stack with its latest hot-reloaded version. */
void seg_resolve_latest_function(lua_State *L);

#endif
