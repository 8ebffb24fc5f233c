/* Converts validated screen entries and routes to the flow's definitions. */
#ifndef SEG_BINDINGS_SCREENS_DEFINITION_H
#define SEG_BINDINGS_SCREENS_DEFINITION_H

#include "bindings/vm/state.h"

/* Defines the screen `name` from the validated entry at `entry_index`. Raises a Lua error on
 * failure. */
seg_screen_spec *seg_define_screen(lua_State *L, const char *name, int entry_index);

/* A seg_entry_reader that adds the route at `entry_index` to the seg_map `routes`. */
void seg_read_route(lua_State *L, const char *event, int entry_index, void *routes);

#endif
