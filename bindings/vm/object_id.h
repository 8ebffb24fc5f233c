/* Object ids: sequence numbers that the allocator (vm/heap.h) assigns. Addresses differ between
 * runs, but the allocation order of two objects does not. */
#ifndef SEG_BINDINGS_VM_OBJECT_ID_H
#define SEG_BINDINGS_VM_OBJECT_ID_H

#include "bindings/vm/pool.h"

#include <lua.h>

typedef struct seg_object_id_state {
    uint64_t last_id;
    const char *last_userdata_block;
    ptrdiff_t payload_offsets[3]; /* in a userdata with 0, 1 and 2 user values */
} seg_object_id_state;

/* Call once, before any finalizer exists. */
void seg_measure_userdata_offsets(lua_State *L, seg_object_id_state *object_ids);

/* `address` is the result of lua_topointer for a table or a closure. */
static inline uint64_t seg_read_object_id(const void *address) {
    return ((const uint64_t *)address)[-1] >> SEG_POOL_OFFSET_BITS;
}

/* Returns 0 for a light C function, a light userdata, or a value that is not an object. */
uint64_t seg_get_object_id(lua_State *L, int index);

#endif
