#include "bindings/values/keys.h"

#include "bindings/values/asset_handle.h"
#include "bindings/vm/chunks.h"
#include "runtime/base/hash.h"

#include <stdckdint.h>
#include <stdlib.h>

typedef enum key_rank {
    POSITIVE_INTEGER,
    NUMBER,
    STRING,
    BOOLEAN,
    LIBRARY_FUNCTION,
    ASSET,
    OBJECT,
    ADDRESS
} key_rank;

/* Ordered by `rank`, `number`, `integer` and then `bytes`. */
typedef struct sort_key {
    key_rank rank;
    int index;
    double number;
    uint64_t integer;
    const char *bytes;
    size_t length;
} sort_key;

void seg_open_keys(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_KEY_LISTS);
    seg_set_weak_mode(L, "v");
    /* Key lists share the weak-value metatable of this cache. */
    lua_getmetatable(L, -1);
    seg_set_slot(L, SEG_SLOT_WEAK_VALUES);
    lua_pop(L, 1);
}

void seg_push_new_key_list(lua_State *L, lua_Integer capacity) {
    lua_createtable(L, (int)capacity, 0);
    seg_push_slot(L, SEG_SLOT_WEAK_VALUES);
    lua_setmetatable(L, -2);
}

static sort_key make_bytes_sort_key(key_rank rank, const char *bytes, size_t length) {
    sort_key key = {rank, .bytes = bytes, .length = length};
    for (size_t i = 0; i < sizeof key.integer; i++)
        key.integer = key.integer << 8 | (i < length ? (uint8_t)bytes[i] : 0);
    return key;
}

/* An asset handle may be created while drawing, or recreated after a collection, so its object id
 * is not deterministic. A library function has no object id, and is ranked by name. */
static sort_key make_object_sort_key(lua_State *L, int index) {
    const seg_asset *asset = seg_test_asset(L, index);
    if (asset) {
        sort_key key = make_bytes_sort_key(ASSET, seg_map_get_key(asset), asset->entry.hh.keylen);
        key.number = asset->kind;
        return key;
    }
    uint64_t object_id = seg_get_object_id(L, index);
    if (object_id) return (sort_key){OBJECT, .integer = object_id};
    lua_pushvalue(L, index);
    seg_call_built_in(L, "core.library_ranks", "getRank", 1, 1);
    uint64_t rank = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return rank ? (sort_key){LIBRARY_FUNCTION, .integer = rank}
                : (sort_key){ADDRESS, .integer = (uintptr_t)lua_topointer(L, index)};
}

static sort_key make_sort_key(lua_State *L, int index) {
    size_t length;
    switch (lua_type(L, index)) {
    case LUA_TSTRING: {
        const char *bytes = lua_tolstring(L, index, &length);
        return make_bytes_sort_key(STRING, bytes, length);
    }
    case LUA_TNUMBER: {
        lua_Integer integer = lua_tointeger(L, index);
        if (integer > 0) return (sort_key){POSITIVE_INTEGER, .integer = (uint64_t)integer};
        return (sort_key){NUMBER, .number = lua_tonumber(L, index), .integer = (uint64_t)integer};
    }
    case LUA_TBOOLEAN: return (sort_key){BOOLEAN, .integer = (uint64_t)lua_toboolean(L, index)};
    default: return make_object_sort_key(L, lua_absindex(L, index));
    }
}

static int compare_sort_keys(const void *first, const void *second) {
    const sort_key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    if (a->integer != b->integer) return a->integer < b->integer ? -1 : 1;
    size_t common_length = a->length < b->length ? a->length : b->length;
    int order = common_length ? memcmp(a->bytes, b->bytes, common_length) : 0;
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* Hashes the identity of the key on top of the stack, or returns 0 for a skipped integer. A key
 * list keeps its strings alive, so their addresses are unique while it exists. An object's address
 * may be reused, so objects are hashed by object id. */
static inline uint64_t hash_key(lua_State *L, lua_Integer array_length) {
    int type = lua_type(L, -1);
    uint64_t identity;
    if (type == LUA_TSTRING) {
        identity = (uintptr_t)lua_topointer(L, -1);
    } else if (type == LUA_TTABLE) {
        identity = seg_read_object_id(lua_topointer(L, -1));
    } else if (type == LUA_TNUMBER) {
        int is_integer;
        identity = (uint64_t)lua_tointegerx(L, -1, &is_integer);
        if (is_integer && identity - 1 < (uint64_t)array_length) return 0;
        if (!is_integer) identity = seg_hash_double(0, lua_tonumber(L, -1));
    } else {
        identity = type == LUA_TBOOLEAN ? (uint64_t)lua_toboolean(L, -1) : seg_get_object_id(L, -1);
        if (!identity) identity = (uintptr_t)lua_topointer(L, -1);
    }
    return seg_hash_uint64((uint64_t)type * 0xD6E8FEB86659FD93U, identity) | 1;
}

static lua_Integer push_sorted_keys(lua_State *L, int table_index, lua_Integer array_length,
                                    lua_Integer expected_count) {
    lua_createtable(L, (int)expected_count, 0);
    int unsorted_index = lua_gettop(L), count = 0;
    for (lua_pushnil(L); lua_next(L, table_index);) {
        lua_pop(L, 1);
        if (!hash_key(L, array_length)) continue;
        lua_pushvalue(L, -1);
        lua_rawseti(L, unsorted_index, ++count);
    }
    size_t keys_size;
    if (ckd_mul(&keys_size, count, sizeof(sort_key)))
        luaL_error(L, "cannot sort %d table keys: the buffer size overflows", count);
    sort_key *keys = lua_newuserdatauv(L, keys_size, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted_index, i + 1);
        keys[i] = make_sort_key(L, -1);
        keys[i].index = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_sort_keys);
    seg_push_new_key_list(L, count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted_index, keys[i].index);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, unsorted_index);
    lua_pop(L, 1);
    return count;
}

lua_Integer seg_count_items(lua_State *L, int table_index) {
    lua_Integer item_count = 0;
    for (; lua_rawgeti(L, table_index, item_count + 1) != LUA_TNIL; item_count++) lua_pop(L, 1);
    lua_pop(L, 1);
    return item_count;
}

lua_Integer seg_push_keys(lua_State *L, int table_index, lua_Integer array_length) {
    return seg_push_keys_with_limit(L, table_index, array_length, LUA_MAXINTEGER);
}

lua_Integer seg_push_keys_with_limit(lua_State *L, int table_index, lua_Integer array_length,
                                     lua_Integer max_count) {
    lua_Integer count = 0;
    uint64_t fingerprint = 0;
    for (lua_pushnil(L); lua_next(L, table_index);) {
        lua_pop(L, 1);
        uint64_t key_hash = hash_key(L, array_length);
        fingerprint += key_hash;
        count += key_hash != 0;
        if (count <= max_count) continue;
        lua_pop(L, 1);
        return -1;
    }
    if (count == 0) {
        lua_pushnil(L);
        return 0;
    }
    seg_push_slot(L, SEG_SLOT_KEY_LISTS);
    if (lua_rawgeti(L, -1, (lua_Integer)fingerprint) == LUA_TNIL) {
        lua_pop(L, 1);
        /* Sorting allocates, so a collection may remove entries from a weak table. */
        lua_Integer expected_count = count;
        count = push_sorted_keys(L, table_index, array_length, expected_count);
        lua_pushvalue(L, -1);
        if (count == expected_count)
            lua_rawseti(L, -3, (lua_Integer)fingerprint);
        else
            lua_pop(L, 1);
    }
    lua_remove(L, -2);
    return count;
}

lua_Integer seg_find_key_upper_bound(lua_State *L, int list_index, lua_Integer length,
                                     int key_index) {
    sort_key target_key = make_sort_key(L, key_index);
    lua_Integer low = 0, high = length;
    while (low < high) {
        lua_Integer middle = low + (high - low) / 2, probe_index = middle;
        while (probe_index < high && lua_rawgeti(L, list_index, probe_index + 1) == LUA_TNIL)
            probe_index++, lua_pop(L, 1);
        bool is_at_or_before = false;
        if (probe_index < high) {
            sort_key probe_key = make_sort_key(L, -1);
            is_at_or_before = compare_sort_keys(&probe_key, &target_key) <= 0;
            lua_pop(L, 1);
        }
        if (is_at_or_before)
            low = probe_index + 1;
        else
            high = middle;
    }
    return low;
}
