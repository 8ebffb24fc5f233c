/* Caches the key order of a large table after `next(t)` is called on it, or after a `pairs` loop
 * over it is abandoned and restarted within one tick.
 *
 * Finding the smallest key takes a pass over the table, which is too slow for an emptiness check.
 * The cache returns its first key that is still in the table. Keys added after the cache was
 * created are detected at the end of a traversal, and appended. This order depends only on the game
 * logic, because drawing uses separate caches. */
#ifndef SEG_BINDINGS_STDLIB_KEY_ORDER_CACHE_H
#define SEG_BINDINGS_STDLIB_KEY_ORDER_CACHE_H

#include "bindings/vm/state.h"

void seg_open_key_order_caches(lua_State *L);

/* `table_index` must be absolute. */
bool seg_has_key_order_cache(lua_State *L, int table_index);
void seg_create_key_order_cache(lua_State *L, int table_index);

/* As `next`, for the table at index 1, which must have a cache, and the key at index 2. */
int seg_push_next_cached_entry(lua_State *L);

#endif
