/* The globals of a game: the safe Lua libraries, a `require` that loads the game's files, and
 * `segue`. */
#ifndef SEG_BINDINGS_GAME_SANDBOX_H
#define SEG_BINDINGS_GAME_SANDBOX_H

#include <lua.h>
#include <stdint.h>

/* Sets the game's globals. `seed` seeds math.random. */
void seg_open_sandbox(lua_State *L, uint64_t seed);

#endif
