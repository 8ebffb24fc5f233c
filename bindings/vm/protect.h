/* The only protected entry point into Lua. */
#ifndef SEG_BINDINGS_VM_PROTECT_H
#define SEG_BINDINGS_VM_PROTECT_H

#include "bindings/vm/state.h"

/* Calls `body` with `data` as a light userdata. A Lua error becomes the runtime's last error, with
 * a source location and a traceback. All Lua code runs inside this call, so no error unwinds
 * through the engine. */
[[nodiscard]] bool seg_call_protected(segue_runtime *runtime, lua_CFunction body, void *data);

/* The message handler of seg_call_protected. */
int seg_add_traceback(lua_State *L);

#endif
