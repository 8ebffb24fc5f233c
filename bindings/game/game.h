/* Loads game.lua and applies its settings to the engine. */
#ifndef SEG_BINDINGS_GAME_GAME_H
#define SEG_BINDINGS_GAME_GAME_H

#include "bindings/vm/state.h"

#define SEG_GAME_FILE "game.lua"

/* The loading steps, which a reload also uses. Each raises a Lua error on failure. seg_push_game
 * returns the stack index of the validated table. `changed_keys_index` is the stack index of the
 * set of settings to apply, or 0 to apply all settings. */
int seg_push_game(lua_State *L);
void seg_apply_game(lua_State *L, int game_index, int changed_keys_index);
void seg_run_main(lua_State *L, int game_index);

/* Reads and validates game.lua, and runs its `main`. Raises a Lua error on failure. */
void seg_load_game(lua_State *L, const segue_config *config);

/* Queues `screen_name`, or the game's `start` screens if it is NULL, before any request that `main`
 * made. */
[[nodiscard]] bool seg_queue_start_screens(segue_runtime *runtime, const char *screen_name);

#endif
