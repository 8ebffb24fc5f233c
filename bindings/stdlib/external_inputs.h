/* Machine-dependent results, which are recorded so that a replay reproduces them. */
#ifndef SEG_BINDINGS_STDLIB_EXTERNAL_INPUTS_H
#define SEG_BINDINGS_STDLIB_EXTERNAL_INPUTS_H

#include <lua.h>

/* Replaces collectgarbage. */
void seg_open_external_inputs(lua_State *L);

/* Records and returns a `value` that depends on the machine or on drawing, under the journal name
 * `name`. During a replay, returns the recorded value instead. */
lua_Integer seg_record_or_replay_integer(lua_State *L, const char *name, lua_Integer value);

#endif
