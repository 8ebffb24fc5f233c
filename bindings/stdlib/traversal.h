/* Deterministic `next` and `pairs`, in the key order of values/keys.h. */
#ifndef SEG_BINDINGS_STDLIB_TRAVERSAL_H
#define SEG_BINDINGS_STDLIB_TRAVERSAL_H

#include <lua.h>

/* Replaces the globals `next` and `pairs`. */
void seg_open_traversal(lua_State *L);

#endif
