/* segue.screens: requests that change the screen stack, preloading and registration. */
#ifndef SEG_BINDINGS_SCREENS_SCREENS_H
#define SEG_BINDINGS_SCREENS_SCREENS_H

#include "bindings/vm/state.h"

/* Whether the params tables `a` and `b` are equal. The comparison is shallow and raw. */
bool seg_are_params_equal(void *runtime, seg_script_ref a, seg_script_ref b);

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_screens(lua_State *L);

#endif
