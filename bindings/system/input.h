/* segue.input, and the Input object that is passed to handleInput. */
#ifndef SEG_BINDINGS_SYSTEM_INPUT_H
#define SEG_BINDINGS_SYSTEM_INPUT_H

#include "bindings/vm/state.h"

/* Binds `action` to the button name, or list of button names, at `index`. */
void seg_bind_action(lua_State *L, const char *action, int index);

/* Resolves the action name or raw button name at `index` to a set of buttons. */
const seg_button_set *seg_check_button_set(lua_State *L, int index);

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_input(lua_State *L);

#endif
