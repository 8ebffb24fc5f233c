#include "bindings/stdlib/traversal.h"

#include "bindings/stdlib/key_order_cache.h"
#include "bindings/values/keys.h"

/* For a table with at most this many keys, a full pass is cheap enough for `next(t)`. */
constexpr int MAX_UNCACHED_KEYS = 16;

enum { TABLE_INDEX = 1, KEY_INDEX };

/* The key list of each cursor is an upvalue of `next`. */
static int get_key_list_index(const seg_cursor_cache *cursors, const seg_traversal_cursor *cursor) {
    return lua_upvalueindex((int)(cursor - cursors->items) + 1);
}

static inline seg_traversal_cursor *find_cursor(seg_cursor_cache *cursors, uint64_t table_id) {
    if (cursors->items[cursors->last_used_index].table_id == table_id)
        return &cursors->items[cursors->last_used_index];
    for (int i = 0; i < SEG_CURSOR_COUNT; i++)
        if (cursors->items[i].table_id == table_id)
            return &cursors->items[cursors->last_used_index = i];
    return nullptr;
}

/* A cursor's priority is the cost of building its key list plus `base_priority`, which rises with
 * each eviction. A long traversal thus survives the short traversals that its loop body abandons,
 * but is eventually evicted. */
static seg_traversal_cursor *acquire_cursor(seg_cursor_cache *cursors,
                                            seg_traversal_cursor initial_state) {
    seg_traversal_cursor *cursor = find_cursor(cursors, initial_state.table_id);
    if (!cursor) {
        cursor = cursors->items;
        for (int i = 1; i < SEG_CURSOR_COUNT; i++)
            if (cursors->items[i].priority < cursor->priority) cursor = &cursors->items[i];
        if (cursor->priority > cursors->base_priority) cursors->base_priority = cursor->priority;
        cursors->last_used_index = (int)(cursor - cursors->items);
    }
    *cursor = initial_state;
    cursor->priority = cursors->base_priority + 1;
    return cursor;
}

static int end_traversal(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

static inline int advance_cursor(lua_State *L, seg_cursor_cache *cursors,
                                 seg_traversal_cursor *cursor) {
    int list_index = get_key_list_index(cursors, cursor);
    cursor->priority =
        cursors->base_priority + (uint64_t)(cursor->key_count + cursor->array_length);
    while (cursor->position < cursor->key_count) {
        lua_rawgeti(L, list_index, ++cursor->position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE_INDEX) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    *cursor = (seg_traversal_cursor){};
    return end_traversal(L);
}

/* Continues in the key list on top of the stack. The cursor is acquired after the list is built,
 * because building it may run finalizers that traverse tables. */
static int begin_key_list(lua_State *L, seg_cursor_cache *cursors,
                          seg_traversal_cursor initial_state) {
    seg_traversal_cursor *cursor = acquire_cursor(cursors, initial_state);
    lua_replace(L, get_key_list_index(cursors, cursor));
    return advance_cursor(L, cursors, cursor);
}

static bool push_item(lua_State *L, lua_Integer index) {
    lua_pushinteger(L, index);
    if (lua_rawgeti(L, TABLE_INDEX, index) != LUA_TNIL) return true;
    lua_pop(L, 2);
    return false;
}

static int begin_traversal(lua_State *L, seg_cursor_cache *cursors, uint64_t table_id) {
    seg_traversal_cursor *stale_cursor = find_cursor(cursors, table_id);
    /* A loop that repeatedly breaks early is treated as an emptiness check too. */
    bool was_abandoned = stale_cursor && stale_cursor->phase == SEG_CURSOR_KEY_LIST;
    bool is_full_traversal = cursors->pairs_table_id == table_id && !was_abandoned;
    cursors->pairs_table_id = 0;
    if (stale_cursor) *stale_cursor = (seg_traversal_cursor){};
    if (seg_has_key_order_cache(L, TABLE_INDEX)) return seg_push_next_cached_entry(L);
    if (push_item(L, 1)) return 2;
    lua_Integer length = seg_push_keys_with_limit(
        L, TABLE_INDEX, 0, is_full_traversal ? LUA_MAXINTEGER : MAX_UNCACHED_KEYS);
    if (length == 0) return end_traversal(L);
    if (length > 0)
        return begin_key_list(
            L, cursors, (seg_traversal_cursor){table_id, SEG_CURSOR_KEY_LIST, .key_count = length});
    seg_create_key_order_cache(L, TABLE_INDEX);
    return seg_push_next_cached_entry(L);
}

/* The path for a key that is in the array part, or that differs from the cursor's last key. */
static int find_successor(lua_State *L, seg_cursor_cache *cursors,
                          seg_traversal_cursor cursor_state) {
    lua_Integer index = lua_type(L, KEY_INDEX) == LUA_TNUMBER ? lua_tointeger(L, KEY_INDEX) : 0;
    if (index > 0 && index < LUA_MAXINTEGER && push_item(L, index + 1)) return 2;
    if (cursor_state.phase == SEG_CURSOR_KEY_LIST &&
        (index <= 0 || index >= cursor_state.array_length)) {
        lua_pushvalue(L, get_key_list_index(cursors, find_cursor(cursors, cursor_state.table_id)));
    } else {
        cursor_state = (seg_traversal_cursor){cursor_state.table_id, SEG_CURSOR_KEY_LIST,
                                              .array_length = index > 0 ? index : 0};
        cursor_state.key_count = seg_push_keys(L, TABLE_INDEX, cursor_state.array_length);
    }
    cursor_state.position =
        seg_find_key_upper_bound(L, lua_gettop(L), cursor_state.key_count, KEY_INDEX);
    return begin_key_list(L, cursors, cursor_state);
}

static int get_next_entry(lua_State *L) {
    if (lua_type(L, TABLE_INDEX) != LUA_TTABLE) return luaL_typeerror(L, TABLE_INDEX, "table");
    seg_cursor_cache *cursors = &seg_get_runtime(L)->vm->stdlib.cursors;
    uint64_t table_id = seg_read_object_id(lua_topointer(L, TABLE_INDEX));
    if (lua_isnoneornil(L, KEY_INDEX)) return begin_traversal(L, cursors, table_id);

    seg_traversal_cursor *cursor = find_cursor(cursors, table_id);
    if (!cursor)
        cursor = acquire_cursor(
            cursors, (seg_traversal_cursor){table_id, seg_has_key_order_cache(L, TABLE_INDEX)
                                                          ? SEG_CURSOR_KEY_ORDER_CACHE
                                                          : SEG_CURSOR_ARRAY});
    if (cursor->phase == SEG_CURSOR_KEY_ORDER_CACHE) return seg_push_next_cached_entry(L);
    if (cursor->phase == SEG_CURSOR_KEY_LIST) {
        lua_rawgeti(L, get_key_list_index(cursors, cursor), cursor->position);
        if (lua_rawequal(L, -1, KEY_INDEX)) return advance_cursor(L, cursors, cursor);
    }
    return find_successor(L, cursors, *cursor);
}

static int finish_pairs(lua_State *, int, lua_KContext) { return 3; }

static int begin_pairs(lua_State *L) {
    luaL_checkany(L, TABLE_INDEX);
    if (luaL_getmetafield(L, TABLE_INDEX, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, TABLE_INDEX);
        lua_callk(L, 1, 3, 0, finish_pairs);
        return 3;
    }
    luaL_checktype(L, TABLE_INDEX, LUA_TTABLE);
    seg_get_runtime(L)->vm->stdlib.cursors.pairs_table_id =
        seg_read_object_id(lua_topointer(L, TABLE_INDEX));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, TABLE_INDEX);
    lua_pushnil(L);
    return 3;
}

void seg_open_traversal(lua_State *L) {
    seg_open_keys(L);
    seg_open_key_order_caches(L);
    for (int i = 0; i < SEG_CURSOR_COUNT; i++) lua_pushnil(L);
    lua_pushcclosure(L, get_next_entry, SEG_CURSOR_COUNT);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "next");
    lua_pushcclosure(L, begin_pairs, 1);
    lua_setglobal(L, "pairs");
}
