/* segue.window: fullscreen, rotation, scale mode and viewport queries. */
#ifndef SEG_BINDINGS_SYSTEM_WINDOW_H
#define SEG_BINDINGS_SYSTEM_WINDOW_H

#include <lua.h>

/* Indexed by seg_scale_mode, and NULL-terminated. */
extern const char *const SEG_SCALE_MODE_NAMES[];

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_window(lua_State *L);

#endif
