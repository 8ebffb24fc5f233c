/* The Lua side of hot reload. scripts/reload implements the merge. */
#ifndef SEG_BINDINGS_GAME_RELOAD_H
#define SEG_BINDINGS_GAME_RELOAD_H

#include "bindings/vm/state.h"

/* The `reload` callback of seg_script_hooks. */
[[nodiscard]] bool seg_reload_script(segue_runtime *runtime, const char *path,
                                     seg_reload_state *effect);

/* Reloads game.lua. `staging_scope` retains the assets that the reload loads, and the caller must
 * release them. Raises a Lua error on failure. */
void seg_reload_game(lua_State *L, seg_asset_scope *staging_scope);

#endif
