/* A deterministic order for table keys: positive integers, other numbers, strings (bytewise), false
 * and true, library functions, assets by path, and then other objects by ascending object id.
 *
 * A key list is a Lua array of sorted keys. Its values are weak, so it keeps no object alive and
 * may have holes. */
#ifndef SEG_BINDINGS_VALUES_KEYS_H
#define SEG_BINDINGS_VALUES_KEYS_H

#include "bindings/vm/state.h"

void seg_open_keys(lua_State *L);

/* Pushes an empty key list. */
void seg_push_new_key_list(lua_State *L, lua_Integer capacity);

/* Counts the items before the first nil, whereas `#` may return any border. `table_index` must be
 * absolute. */
lua_Integer seg_count_items(lua_State *L, int table_index);

/* Pushes the table's key list, without the integers 1 to `array_length`, and returns its length.
 * Tables with the same keys share one list, which must not be modified. Pushes nil if the list
 * would be empty. */
lua_Integer seg_push_keys(lua_State *L, int table_index, lua_Integer array_length);

/* As seg_push_keys, but pushes nothing and returns -1 as soon as the key count exceeds
 * `max_count`. */
[[nodiscard]] lua_Integer seg_push_keys_with_limit(lua_State *L, int table_index,
                                                   lua_Integer array_length, lua_Integer max_count);

/* Returns how many keys of the list at `list_index` sort at or before the key at `key_index`, which
 * need not be in the list. */
lua_Integer seg_find_key_upper_bound(lua_State *L, int list_index, lua_Integer length,
                                     int key_index);

#endif
