/* Versions of pcall, xpcall and the coroutine functions that cooperate with the hook of
 * vm/guard.h. */
#ifndef SEG_BINDINGS_STDLIB_PROTECTED_CALLS_H
#define SEG_BINDINGS_STDLIB_PROTECTED_CALLS_H

#include <lua.h>

/* Replaces pcall, xpcall, coroutine.resume, coroutine.wrap and coroutine.close. */
void seg_open_protected_calls(lua_State *L);

#endif
