/* Reloads game.lua. Every step that can fail precedes the first state change. */
#include "bindings/game/reload.h"

#include "bindings/assets/assets.h"
#include "bindings/game/game.h"
#include "bindings/system/input.h"
#include "bindings/text/locale.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "runtime/assets/names.h"

/* Returns the existing asset that `name` refers to, if `new_source` has the same kind, or NULL. */
static seg_asset *find_replaced_asset(seg_assets *assets, const char *name,
                                      const seg_asset_source *new_source) {
    const seg_asset_source *source = seg_assets_find_source(assets, name);
    return source && source->kind == new_source->kind ? seg_assets_find(assets, source) : nullptr;
}

static void load_moved_asset(lua_State *L, const char *name, int entry_index, void *staging_scope) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_asset_source new_source = seg_read_asset_source(L, entry_index);
    if (find_replaced_asset(&runtime->assets, name, &new_source) &&
        !seg_assets_acquire(&runtime->assets, staging_scope, &new_source))
        seg_raise_unless(L, seg_catalog_add_error_location(&runtime->flow.catalog, "assets", name));
}

static void move_asset(lua_State *L, const char *name, int entry_index, void *) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_assets *assets = &runtime->assets;
    seg_asset_source new_source = seg_read_asset_source(L, entry_index);
    seg_asset *old_asset = find_replaced_asset(assets, name, &new_source),
              *new_asset = seg_assets_find(assets, &new_source);
    if (!old_asset || !new_asset || old_asset == new_asset) return;
    seg_assets_pin(assets, old_asset);
    seg_retarget_handle(L, old_asset, new_asset);
    seg_raise_unless(
        L, seg_assets_replace_reference(assets, &assets->game_scope, old_asset, new_asset));
    for (size_t i = 0; i < runtime->flow.screens.count; i++)
        seg_raise_unless(
            L, seg_assets_replace_reference(assets, &runtime->flow.screens.items[i]->asset_scope,
                                            old_asset, new_asset));
}

static void remove_asset(lua_State *, const char *name, int, void *assets) {
    seg_assets_undeclare(assets, name);
}

static void remove_screen(lua_State *, const char *name, int, void *catalog) {
    seg_catalog_remove_screen(catalog, name);
}

static void update_action(lua_State *L, const char *name, int entry_index, void *actions) {
    if (lua_toboolean(L, entry_index))
        seg_bind_action(L, name, entry_index);
    else
        seg_raise_unless(L, seg_action_map_reset(actions, name));
}

void seg_reload_game(lua_State *L, seg_asset_scope *staging_scope) {
    segue_runtime *runtime = seg_get_runtime(L);
    int game_index = seg_push_game(L);
    seg_push_slot(L, SEG_SLOT_GAME);
    lua_pushvalue(L, game_index);
    seg_call_built_in(L, "game.changes", "compute", 2, 1);
    int changes_index = lua_gettop(L);
    seg_for_each_entry(L, changes_index, "changedAssets", load_moved_asset, staging_scope);
    seg_apply_languages(L, game_index);

    seg_for_each_entry(L, changes_index, "changedAssets", move_asset, nullptr);
    seg_for_each_entry(L, changes_index, "removedAssets", remove_asset, &runtime->assets);
    seg_for_each_entry(L, changes_index, "removedScreens", remove_screen, &runtime->flow.catalog);
    seg_for_each_entry(L, changes_index, "actions", update_action, &runtime->input.actions);
    lua_getfield(L, changes_index, "settings");
    seg_apply_game(L, game_index, lua_gettop(L));
    runtime->flow.needs_music_update = true;
    seg_run_main(L, game_index);
}
