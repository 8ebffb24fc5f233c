/* Calls from the game to the host: host functions, and callbacks of screens written in C. */
#ifndef SEG_BINDINGS_SCREENS_HOST_CALLS_H
#define SEG_BINDINGS_SCREENS_HOST_CALLS_H

#include "bindings/vm/state.h"

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_host(lua_State *L);

/* Functions that are registered in the built-in module "native". */
extern const luaL_Reg SEG_HOST_NATIVES[];

/* Adds the host's functions to segue.host. Call before the game's `main` runs. Raises a Lua error
 * on failure. */
void seg_define_host_functions(lua_State *L);

/* Raises a Lua error unless each of the host's screen classes names a screen that is declared
 * without a script. Call after the game's `main` has run. */
void seg_validate_host_screens(lua_State *L);

/* Dispatches `call` to the host's class for a screen with `host = true`, if the host registered
 * one. The table at `storage_index` anchors the screen's instance data. Raises a Lua error on
 * failure. */
void seg_call_host_screen(lua_State *L, seg_screen *screen, const seg_screen_call *call,
                          int storage_index);

/* Appends `result` to the return values of the running host function. */
[[nodiscard]] bool seg_add_host_result(segue_runtime *runtime, const segue_value *result);

/* A seg_flow_callbacks callback. Passes a host message to its segue.host.on listener. */
[[nodiscard]] bool seg_dispatch_host_message(void *runtime, const char *name, seg_script_ref value);

#endif
