/* Converts between Lua values and segue_value. */
#ifndef SEG_BINDINGS_VALUES_HOST_VALUE_H
#define SEG_BINDINGS_VALUES_HOST_VALUE_H

#include <lua.h>
#include <segue/value.h>

/* Both functions raise a Lua error for a value that is malformed, too deeply nested or too
 * large. */
void seg_push_host_value(lua_State *L, const segue_value *value);

/* Pushes an anchor table that owns the result's memory. A value that cannot be converted becomes
 * nil if `is_lenient` is set, and raises an error otherwise. */
const segue_value *seg_convert_to_host_value(lua_State *L, int index, bool is_lenient);

#endif
