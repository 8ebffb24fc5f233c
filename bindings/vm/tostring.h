/* Deterministic tostring and string.format: objects get sequential ids, in the order in which they
 * are first converted to a string. */
#ifndef SEG_BINDINGS_VM_TOSTRING_H
#define SEG_BINDINGS_VM_TOSTRING_H

#include <lua.h>

/* Replaces tostring and string.format. */
void seg_open_tostring(lua_State *L);

/* As luaL_tolstring, but prints an object's sequential id instead of its address. */
const char *seg_push_tostring(lua_State *L, int index);

#endif
