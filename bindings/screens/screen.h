/* The screen class that calls a Lua script's callbacks, and the `self.screen` handle. */
#ifndef SEG_BINDINGS_SCREENS_SCREEN_H
#define SEG_BINDINGS_SCREENS_SCREEN_H

#include "bindings/vm/state.h"

/* The `user` pointer is the runtime, and a spec's `script` is a path or a table of callbacks. */
extern const seg_screen_class SEG_LUA_SCREEN_CLASS;

/* Returns the screen of the `self.screen` handle at `index`, or NULL if it has been unloaded. */
seg_screen *seg_check_screen(lua_State *L, int index);

/* Raises an error unless the value at `index` is a table or nil. The error has the game's source
 * location, because a built-in script makes the call for a host command. */
void seg_check_params(lua_State *L, int index);

/* These push the `self.screen` handle and the `self` table of `screen`, or nil if it has none. */
void seg_push_screen_handle(lua_State *L, const seg_screen *screen);
void seg_push_screen_self(lua_State *L, const seg_screen *screen);

/* Pushes a copy of `route_params` with the fields of the payload at `index` merged over it. If
 * `as_params` is false, the payload is a result: it is pushed unchanged unless `route_params` is
 * set and the payload is a table or nil. */
void seg_push_params(lua_State *L, seg_script_ref route_params, int index, bool as_params);

/* Registers the metatable of `self.screen` handles. */
void seg_open_screen_handle(lua_State *L);

#endif
