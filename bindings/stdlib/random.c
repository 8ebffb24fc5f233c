#include "bindings/stdlib/random.h"

#include "runtime/base/hash.h"

enum { ORIGINAL_RANDOMSEED = 1, ORIGINAL_RANDOM };

/* Without an argument, the original math.randomseed would seed from the clock. */
static int seed_random(lua_State *L) {
    if (lua_isnone(L, 1)) {
        lua_pushvalue(L, lua_upvalueindex(ORIGINAL_RANDOM));
        lua_pushinteger(L, 0);
        lua_call(L, 1, 1);
    }
    lua_pushvalue(L, lua_upvalueindex(ORIGINAL_RANDOMSEED));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/* Each frame is seeded from its frame number, so that a replay can reproduce a single frame. */
void seg_swap_random_state(segue_runtime *runtime) {
    seg_random_state *random_state = runtime->vm->stdlib.random_state;
    if (!runtime->is_composing) {
        *random_state = runtime->vm->stdlib.logic_random_state;
        return;
    }
    runtime->vm->stdlib.logic_random_state = *random_state;
    uint64_t frame_seed = seg_hash_uint64(runtime->config.seed, (uint64_t)runtime->frame_count);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(random_state->words); i++)
        random_state->words[i] = seg_hash_uint64(frame_seed, i);
}

void seg_open_random(lua_State *L, uint64_t seed) {
    seg_vm *vm = seg_get_runtime(L)->vm;
    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    lua_getfield(L, -2, "random");
    if (!lua_getupvalue(L, -1, 1) || lua_rawlen(L, -1) != sizeof(seg_random_state))
        luaL_error(
            L, "unsupported Lua build: the state of math.random does not have the Lua 5.4 layout");
    vm->stdlib.random_state = lua_touserdata(L, -1);
    seg_set_slot(L, SEG_SLOT_RANDOM);
    lua_pushvalue(L, -2);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_call(L, 1, 0);
    lua_pushcclosure(L, seed_random, 2);
    lua_setfield(L, -2, "randomseed");
    lua_pop(L, 1);
}
