/* Deterministic seeding of math.random. The generator is Lua's; drawing uses a separate state. */
#ifndef SEG_BINDINGS_STDLIB_RANDOM_H
#define SEG_BINDINGS_STDLIB_RANDOM_H

#include "bindings/vm/state.h"

/* Seeds math.random with `seed`, and replaces math.randomseed. */
void seg_open_random(lua_State *L, uint64_t seed);

/* Switches the generator state between the game logic and drawing. Call before and after each
 * frame. */
void seg_swap_random_state(segue_runtime *runtime);

#endif
