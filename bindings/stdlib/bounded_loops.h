/* Bounds the `string` and `table` functions whose arguments set the iteration count of a C loop,
 * which no hook can interrupt. Also protects the string metatable. */
#ifndef SEG_BINDINGS_STDLIB_BOUNDED_LOOPS_H
#define SEG_BINDINGS_STDLIB_BOUNDED_LOOPS_H

#include <lua.h>

/* Replaces string.rep and table.move, and makes the string metatable read-only. */
void seg_open_bounded_loops(lua_State *L);

#endif
