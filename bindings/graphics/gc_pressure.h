/* Reports native allocations to the Lua garbage collector. */
#ifndef SEG_BINDINGS_GRAPHICS_GC_PRESSURE_H
#define SEG_BINDINGS_GRAPHICS_GC_PRESSURE_H

#include <lua.h>

/* Call before allocating `byte_count` bytes that a small userdata will own. Runs a proportional
 * collection step, or a full collection if `*used_bytes` would exceed `max_bytes`. */
void seg_add_gc_pressure(lua_State *L, size_t byte_count, const size_t *used_bytes,
                         size_t max_bytes);

#endif
