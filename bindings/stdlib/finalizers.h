/* Deferred finalizers. A table with a __gc metamethod gets a sentinel userdata that is collected
 * with it. The sentinel's __gc only queues the table. */
#ifndef SEG_BINDINGS_STDLIB_FINALIZERS_H
#define SEG_BINDINGS_STDLIB_FINALIZERS_H

#include "bindings/vm/state.h"

/* Replaces setmetatable. */
void seg_open_finalizers(lua_State *L);

/* As lua_setmetatable, for a metatable that a game can access. Lua runs __gc with hooks disabled
 * and during any allocation, so a game's __gc is deferred until seg_run_finalizers or
 * seg_run_finalizers_between_ticks. */
void seg_set_metatable(lua_State *L, int table_index);

/* Runs the queued finalizers. An error in a finalizer is logged as a warning, as in stock Lua. */
void seg_run_finalizers(lua_State *L);

/* As seg_run_finalizers, from outside Lua. A finalizer that is aborted halts the game. */
void seg_run_finalizers_between_ticks(segue_runtime *runtime);

#endif
