#include "bindings/game/digest.h"

#include "bindings/scene/nodes.h"
#include "bindings/screens/screen.h"
#include "bindings/values/asset_handle.h"
#include "bindings/values/iterator.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "runtime/base/hash.h"

/* A breadth-first traversal: tables get sequential ids and are queued, so nesting depth uses no C
 * stack. */
typedef struct hash_traversal {
    int ids_index, queue_index;
    lua_Integer table_count;
    uint64_t hash;
    size_t value_count;
} hash_traversal;

static bool is_weak_table(lua_State *L) {
    if (luaL_getmetafield(L, -1, "__mode") == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

static lua_Integer get_or_assign_table_id(lua_State *L, hash_traversal *traversal) {
    lua_pushvalue(L, -1);
    lua_rawget(L, traversal->ids_index);
    lua_Integer table_id = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (table_id || is_weak_table(L)) return table_id;
    lua_pushvalue(L, -1);
    lua_rawseti(L, traversal->queue_index, ++traversal->table_count);
    lua_pushvalue(L, -1);
    lua_pushinteger(L, traversal->table_count);
    lua_rawset(L, traversal->ids_index);
    return traversal->table_count;
}

/* Pops a value and mixes it into `traversal->hash`. */
static void mix_value(lua_State *L, hash_traversal *traversal) {
    int type = lua_type(L, -1);
    uint64_t hash = seg_hash_uint64(traversal->hash, (uint64_t)type);
    const seg_asset *asset = type == LUA_TUSERDATA ? seg_test_asset(L, -1) : nullptr;
    if (asset) hash = seg_hash_bytes(hash, asset->path, strlen(asset->path));
    if (type == LUA_TBOOLEAN) hash = seg_hash_uint64(hash, (uint64_t)lua_toboolean(L, -1));
    if (type == LUA_TSTRING) hash = seg_hash_bytes(hash, lua_tostring(L, -1), lua_rawlen(L, -1));
    if (type == LUA_TTABLE || (type == LUA_TUSERDATA && seg_test_node(L, -1)))
        hash = seg_hash_uint64(hash, (uint64_t)get_or_assign_table_id(L, traversal));
    if (type == LUA_TNUMBER)
        hash = lua_isinteger(L, -1) ? seg_hash_uint64(hash, (uint64_t)lua_tointeger(L, -1))
                                    : seg_hash_double(~hash, lua_tonumber(L, -1));
    traversal->hash = hash;
    traversal->value_count++;
    lua_pop(L, 1);
}

static void mix_fields(lua_State *L, hash_traversal *traversal, int table_index) {
    seg_table_iterator iterator = seg_begin_iteration(L, table_index);
    while (iterator.position < iterator.item_count && seg_push_next_entry(L, &iterator))
        mix_value(L, traversal);
    traversal->hash =
        seg_hash_uint64(seg_hash_uint64(traversal->hash, (uint64_t)iterator.item_count),
                        (uint64_t)iterator.key_count);
    while (seg_push_next_entry(L, &iterator)) {
        mix_value(L, traversal);
        mix_value(L, traversal);
    }
}

/* Pops a value, and returns `hash` combined with everything reachable from that value. */
static uint64_t hash_value_graph(lua_State *L, seg_digest *digest, uint64_t hash) {
    int root_index = lua_gettop(L);
    hash_traversal traversal = {
        .ids_index = root_index + 1, .queue_index = root_index + 2, .hash = hash};
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, root_index);
    mix_value(L, &traversal);
    for (lua_Integer i = 1; i <= traversal.table_count; i++, lua_settop(L, traversal.queue_index)) {
        lua_rawgeti(L, traversal.queue_index, i);
        if (!lua_istable(L, -1)) seg_push_node_snapshot(L, -1);
        mix_fields(L, &traversal, lua_gettop(L));
    }
    lua_settop(L, root_index - 1);
    digest->value_count += traversal.value_count;
    return traversal.hash;
}

static int add_digest_parts(lua_State *L) {
    seg_digest *digest = lua_touserdata(L, 1);
    segue_runtime *runtime = seg_get_runtime(L);
    seg_use_load_timeout(L);
    for (size_t i = 0; i < digest->screen_count; i++) {
        seg_push_screen_self(L, runtime->flow.screens.items[i]);
        digest->parts.items[i].hash =
            (uint32_t)hash_value_graph(L, digest, digest->parts.items[i].hash);
    }
    seg_push_slot(L, SEG_SLOT_SEGUE);
    lua_pushliteral(L, "state");
    lua_rawget(L, -2);
    uint64_t random_hash = 0;
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(runtime->vm->stdlib.random_state->words); i++)
        random_hash = seg_hash_uint64(random_hash, runtime->vm->stdlib.random_state->words[i]);
    seg_raise_unless(L, seg_digest_add_part(&runtime->env, digest, "segue.state",
                                            hash_value_graph(L, digest, runtime->flow.is_paused)) &&
                            seg_digest_add_part(&runtime->env, digest, "math.random", random_hash));
    return 0;
}

bool seg_digest_scripts(segue_runtime *runtime, seg_digest *digest) {
    return seg_call_protected(runtime, add_digest_parts, digest);
}
