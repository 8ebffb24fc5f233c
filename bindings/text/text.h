/* segue.text: iterates over a string by grapheme cluster. */
#ifndef SEG_BINDINGS_TEXT_TEXT_H
#define SEG_BINDINGS_TEXT_TEXT_H

#include <lua.h>

/* Adds segue.text to the `segue` table, which is on top of the stack. */
void seg_open_text(lua_State *L);

/* Converts the one-based caret position at `index` to a byte offset, clamped to [0, `length`]. */
size_t seg_check_byte_offset(lua_State *L, int index, size_t length);

#endif
