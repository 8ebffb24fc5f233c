/* Lua's allocator. Assigns each block an object id (vm/object_id.h) and enforces the script memory
 * limit.
 *
 * Lua produces no traceback for a failed allocation. An allocation that exceeds the limit therefore
 * succeeds; the hook then runs a full collection and, if the heap is still too large, raises an
 * ordinary error. Only an allocation that would exceed twice the limit fails. */
#ifndef SEG_BINDINGS_VM_HEAP_H
#define SEG_BINDINGS_VM_HEAP_H

#include "bindings/vm/pool.h"

typedef struct seg_heap {
    seg_slab_pool pool;
    size_t limit_bytes;
    size_t used_bytes, large_bytes; /* the size of all blocks, and of those outside the pool */
    size_t threshold_bytes; /* the limit; after an error, slightly above the usage at that time */
    bool is_check_pending;  /* the hook must check the memory usage */
    bool is_limit_exceeded; /* the last failure was due to the limit, not to the host's allocator */
} seg_heap;

/* A lua_Alloc. `user` is the seg_vm. */
[[nodiscard]] void *seg_heap_allocate(void *user, void *block, size_t old_size, size_t size);

#endif
