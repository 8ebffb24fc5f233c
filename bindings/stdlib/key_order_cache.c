#include "bindings/stdlib/key_order_cache.h"

#include "bindings/values/keys.h"
#include "bindings/vm/arguments.h"

typedef struct key_order_cache {
    lua_Integer length;
    lua_Integer cleared_count; /* leading keys that are known to be cleared */
} key_order_cache;

/* The cache's user values. POSITIONS_VALUE, created on first use, maps a key to its position in the
 * key list. A key that the last refresh removed may still be the current key of a traversal, so it
 * maps to the negated position of its predecessor. */
enum { KEY_LIST_VALUE = 1, POSITIONS_VALUE, USER_VALUE_COUNT = POSITIONS_VALUE };
enum { TABLE_INDEX = 1, KEY_INDEX, CACHE_INDEX, LIST_INDEX };

void seg_open_key_order_caches(lua_State *L) {
    seg_set_slot_weak_mode(L, SEG_SLOT_KEY_ORDER_CACHES, "k");
    seg_set_slot_weak_mode(L, SEG_SLOT_DRAW_KEY_ORDER_CACHES, "k");
}

static void push_caches_and_table(lua_State *L, int table_index) {
    seg_push_slot(L, seg_get_runtime(L)->is_composing ? SEG_SLOT_DRAW_KEY_ORDER_CACHES
                                                      : SEG_SLOT_KEY_ORDER_CACHES);
    lua_pushvalue(L, table_index);
}

bool seg_has_key_order_cache(lua_State *L, int table_index) {
    if (!seg_get_runtime(L)->vm->stdlib.has_key_order_cache) return false;
    push_caches_and_table(L, table_index);
    bool has_cache = lua_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 2);
    return has_cache;
}

void seg_create_key_order_cache(lua_State *L, int table_index) {
    push_caches_and_table(L, table_index);
    key_order_cache *cache = lua_newuserdatauv(L, sizeof *cache, USER_VALUE_COUNT);
    *cache = (key_order_cache){.length = seg_push_keys(L, table_index, 0)};
    lua_setiuservalue(L, -2, KEY_LIST_VALUE);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    seg_get_runtime(L)->vm->stdlib.has_key_order_cache = true;
}

static int push_new_position_map(lua_State *L, lua_Integer capacity) {
    lua_createtable(L, 0, (int)capacity);
    seg_set_weak_mode(L, "k");
    return lua_gettop(L);
}

/* Pops a key and maps it to `position`. */
static void set_key_position(lua_State *L, int positions_index, lua_Integer position) {
    lua_pushinteger(L, position);
    lua_rawset(L, positions_index);
}

static int push_position_map(lua_State *L, const key_order_cache *cache) {
    if (lua_getiuservalue(L, CACHE_INDEX, POSITIONS_VALUE) != LUA_TNIL) return lua_gettop(L);
    lua_pop(L, 1);
    int positions_index = push_new_position_map(L, cache->length);
    for (lua_Integer i = 1; i <= cache->length; i++) {
        if (lua_rawgeti(L, LIST_INDEX, i) == LUA_TNIL)
            lua_pop(L, 1);
        else
            set_key_position(L, positions_index, i);
    }
    lua_pushvalue(L, positions_index);
    lua_setiuservalue(L, CACHE_INDEX, POSITIONS_VALUE);
    return positions_index;
}

/* Pushes the sorted list of the table's keys that a traversal of `cache` would miss, and returns
 * its length. */
static lua_Integer push_added_keys(lua_State *L, const key_order_cache *cache) {
    int positions_index = push_position_map(L, cache), added_set_index = positions_index + 1;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, TABLE_INDEX); lua_settop(L, added_set_index + 1)) {
        lua_pushvalue(L, -2);
        lua_rawget(L, positions_index);
        if (lua_tointeger(L, -1) > cache->cleared_count) continue;
        lua_pushvalue(L, added_set_index + 1);
        set_key_position(L, added_set_index, 0);
    }
    return seg_push_keys(L, added_set_index, 0);
}

static bool is_key_in_table(lua_State *L) {
    lua_pushvalue(L, -1);
    bool is_present = lua_rawget(L, TABLE_INDEX) != LUA_TNIL;
    lua_pop(L, 1);
    return is_present;
}

/* If the table has new keys, removes the cleared keys from `cache` and appends the new keys.
 * Returns the number of retained keys, or -1 if there are no new keys. */
static lua_Integer refresh_cache(lua_State *L, key_order_cache *cache) {
    lua_Integer added_count = push_added_keys(L, cache), retained_count = 0;
    if (added_count == 0) return -1;
    int added_keys_index = lua_gettop(L),
        positions_index = push_new_position_map(L, cache->length + added_count),
        new_list_index = positions_index + 1;
    seg_push_new_key_list(L, cache->length - cache->cleared_count + added_count);
    for (lua_Integer i = 1; i <= cache->length; i++, lua_settop(L, new_list_index)) {
        if (lua_rawgeti(L, LIST_INDEX, i) == LUA_TNIL) continue;
        bool is_retained = i > cache->cleared_count && is_key_in_table(L);
        lua_pushvalue(L, -1);
        if (is_retained) lua_rawseti(L, new_list_index, ++retained_count);
        set_key_position(L, positions_index, is_retained ? retained_count : -retained_count);
    }
    for (lua_Integer i = 1; i <= added_count; i++, lua_settop(L, new_list_index)) {
        if (lua_rawgeti(L, added_keys_index, i) == LUA_TNIL) continue;
        lua_pushvalue(L, -1);
        lua_rawseti(L, new_list_index, retained_count + i);
        set_key_position(L, positions_index, retained_count + i);
    }
    *cache = (key_order_cache){.length = retained_count + added_count};
    lua_copy(L, new_list_index, LIST_INDEX);
    lua_setiuservalue(L, CACHE_INDEX, KEY_LIST_VALUE);
    lua_setiuservalue(L, CACHE_INDEX, POSITIONS_VALUE);
    return retained_count;
}

/* A key without a position was cleared before the cache was created, when the order was still
 * sorted. */
static lua_Integer find_key_position(lua_State *L, const key_order_cache *cache) {
    int positions_index = push_position_map(L, cache), has_position;
    lua_pushvalue(L, KEY_INDEX);
    lua_rawget(L, positions_index);
    lua_Integer position = lua_tointegerx(L, -1, &has_position);
    if (!has_position) return seg_find_key_upper_bound(L, LIST_INDEX, cache->length, KEY_INDEX);
    return position < 0 ? -position : position;
}

int seg_push_next_cached_entry(lua_State *L) {
    lua_settop(L, KEY_INDEX);
    push_caches_and_table(L, TABLE_INDEX);
    lua_rawget(L, -2);
    lua_replace(L, CACHE_INDEX);
    key_order_cache *cache = lua_touserdata(L, CACHE_INDEX);
    lua_getiuservalue(L, CACHE_INDEX, KEY_LIST_VALUE);
    bool is_first_step = lua_isnil(L, KEY_INDEX);
    lua_Integer position = is_first_step ? 0 : find_key_position(L, cache);
    for (; position >= 0; position = refresh_cache(L, cache)) {
        for (position = position > cache->cleared_count ? position : cache->cleared_count;
             position < cache->length; position++) {
            lua_settop(L, LIST_INDEX);
            lua_rawgeti(L, LIST_INDEX, position + 1);
            lua_pushvalue(L, -1);
            if (lua_rawget(L, TABLE_INDEX) != LUA_TNIL) return 2;
            cache->cleared_count += is_first_step;
        }
    }
    if (is_first_step) {
        push_caches_and_table(L, TABLE_INDEX);
        lua_pushnil(L);
        lua_rawset(L, -3);
    }
    lua_pushnil(L);
    return 1;
}
