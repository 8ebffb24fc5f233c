/* table.sort as a stable merge sort. Stock Lua's quicksort derives some pivots from the clock. */
#ifndef SEG_BINDINGS_STDLIB_SORT_H
#define SEG_BINDINGS_STDLIB_SORT_H

#include <lua.h>

/* Replaces table.sort. */
void seg_open_stable_sort(lua_State *L);

#endif
