/* The positions of table traversals in progress (see stdlib/traversal.h). */
#ifndef SEG_BINDINGS_VM_CURSORS_H
#define SEG_BINDINGS_VM_CURSORS_H

#include <lua.h>
#include <stdint.h>

constexpr int SEG_CURSOR_COUNT = 8;

/* The position of a traversal, cached so that its next step needs no search. */
typedef struct seg_traversal_cursor {
    uint64_t table_id; /* the table's object id; 0 if the cursor is free */
    enum { SEG_CURSOR_ARRAY, SEG_CURSOR_KEY_LIST, SEG_CURSOR_KEY_ORDER_CACHE } phase;
    lua_Integer array_length;        /* the key list omits the integers 1 to this count */
    lua_Integer position, key_count; /* the position in the key list, and its length */
    uint64_t priority;               /* the cursor with the lowest priority is evicted first */
} seg_traversal_cursor;

/* Zeroing this struct invalidates every cursor, which is always safe. */
typedef struct seg_cursor_cache {
    seg_traversal_cursor items[SEG_CURSOR_COUNT];
    int last_used_index;
    uint64_t base_priority;  /* the priority of the last evicted cursor */
    uint64_t pairs_table_id; /* the object id of the table just passed to `pairs` */
} seg_cursor_cache;

#endif
