/* segue.assets, and the Lua handles of assets. */
#ifndef SEG_BINDINGS_ASSETS_ASSETS_H
#define SEG_BINDINGS_ASSETS_ASSETS_H

#include "bindings/vm/arguments.h"

extern const char *const SEG_FILTER_NAMES[];

/* Defines the handle type of `kind`, with `methods`. */
void seg_define_handle_type(lua_State *L, seg_asset_kind kind, const luaL_Reg *methods);

/* Reloads the data of `asset` if it was unloaded. */
void seg_ensure_asset_loaded(lua_State *L, seg_asset *asset);

/* Pushes the handle of `asset`. The same handle is reused until Lua collects it. */
void seg_push_asset(lua_State *L, seg_asset *asset);

/* Points the handle of `old_asset`, if any, at `new_asset`, which must be of the same kind. */
void seg_retarget_handle(lua_State *L, seg_asset *old_asset, seg_asset *new_asset);

/* Acquires an asset in the scope of the running screen, and pushes its handle. */
int seg_push_requested_asset(lua_State *L, const seg_asset_source *request);

/* Reads the validated asset description at `description_index`. Pushes one value; the result's
 * `path` is valid while that value is on the stack. */
seg_asset_source seg_read_asset_source(lua_State *L, int description_index);

/* Adds segue.assets to the `segue` table, which is on top of the stack. */
void seg_open_assets(lua_State *L);

#endif
