/* Iterates over a table without metamethods: first the items 1 to n, then the other keys in the
 * order of values/keys.h. */
#ifndef SEG_BINDINGS_VALUES_ITERATOR_H
#define SEG_BINDINGS_VALUES_ITERATOR_H

#include "bindings/values/keys.h"

typedef struct seg_table_iterator {
    int table_index, key_list_index;   /* absolute stack indices */
    lua_Integer item_count, key_count; /* `key_count` excludes the items */
    lua_Integer position;              /* the number of entries visited */
} seg_table_iterator;

/* Pushes one value, which must stay on the stack until the iteration ends. `table_index` must be
 * absolute. */
static inline seg_table_iterator seg_begin_iteration(lua_State *L, int table_index) {
    lua_Integer item_count = seg_count_items(L, table_index);
    lua_Integer key_count = seg_push_keys(L, table_index, item_count);
    return (seg_table_iterator){table_index, lua_gettop(L), item_count, key_count};
}

/* Whether the last visited entry is one of the items 1 to n. */
static inline bool seg_is_at_item(const seg_table_iterator *iterator) {
    return iterator->position <= iterator->item_count;
}

/* Pops all values above the iterator's key list, then pushes the next key and its value. Both may
 * be nil for an entry that was collected from a weak table. At the end, pushes nothing and returns
 * false. */
static inline bool seg_push_next_entry(lua_State *L, seg_table_iterator *iterator) {
    lua_settop(L, iterator->key_list_index);
    if (iterator->position == iterator->item_count + iterator->key_count) return false;
    iterator->position++;
    if (seg_is_at_item(iterator)) {
        lua_pushinteger(L, iterator->position);
        lua_rawgeti(L, iterator->table_index, iterator->position);
    } else {
        lua_rawgeti(L, iterator->key_list_index, iterator->position - iterator->item_count);
        lua_pushvalue(L, -1);
        lua_rawget(L, iterator->table_index);
    }
    return true;
}

#endif
