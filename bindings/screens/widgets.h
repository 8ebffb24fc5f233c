/* Connects a screen's script to the widgets that its `widgets` callback returns. `self_index` is
 * the stack index of the screen's `self` table. */
#ifndef SEG_BINDINGS_SCREENS_WIDGETS_H
#define SEG_BINDINGS_SCREENS_WIDGETS_H

#include "bindings/vm/state.h"

/* Call after `load` and `reloaded`, with the script on top of the stack. Returns whether the script
 * has a `widgets` callback. */
bool seg_build_widgets(lua_State *L, const seg_screen *screen, int self_index);

/* Dispatches input to the widgets of the screen at `self_index`. Call before `handleInput`, which
 * does not receive input that the widgets consume. */
void seg_handle_widget_input(lua_State *L, int self_index);

/* Call after `draw`. */
void seg_draw_widgets(lua_State *L, int self_index);

/* If the entry at `entry_index` declares a stock screen, pushes the equivalent scripted entry and
 * returns its index. Otherwise returns `entry_index`. */
int seg_expand_stock_entry(lua_State *L, const char *name, int entry_index);

/* Applies the preferences that a stock options screen saved in an earlier run. */
void seg_apply_stock_preferences(lua_State *L);

/* Adds `segue.ui` to the table on top of the stack. */
void seg_open_ui(lua_State *L);

extern const luaL_Reg SEG_WIDGET_NATIVES[];

#endif
