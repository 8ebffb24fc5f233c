/* Converts Lua transition descriptions, and runs transition scripts. */
#ifndef SEG_BINDINGS_SCREENS_TRANSITIONS_H
#define SEG_BINDINGS_SCREENS_TRANSITIONS_H

#include "bindings/vm/arguments.h"

/* Reads the `transition` field of the schema-validated table at `table_index`. */
seg_transition seg_read_transition_field(lua_State *L, int table_index);

/* A seg_flow_callbacks callback. Evaluates a transition script at `position`, and writes the result
 * to `transform`. */
[[nodiscard]] bool seg_run_transition_script(void *runtime,
                                             const seg_transition_state *transition_state,
                                             double position, seg_script_transform *transform);

#endif
