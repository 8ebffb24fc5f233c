#include "bindings/game/reload.h"

#include "bindings/game/game.h"
#include "bindings/text/locale.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "runtime/base/path.h"

typedef struct reload_request {
    const char *path;
    seg_reload_state *effect;
    seg_asset_scope *staging_scope;
} reload_request;

static void mark_screens_reloaded(lua_State *L, const char *path) {
    segue_runtime *runtime = seg_get_runtime(L);
    for (size_t i = 0; i < runtime->flow.screens.count; i++) {
        seg_screen *screen = runtime->flow.screens.items[i];
        seg_path script_path;
        seg_push_value(L, seg_screen_get_spec(screen)->script);
        screen->has_pending_reload |=
            lua_type(L, -1) == LUA_TSTRING &&
            seg_path_normalize(&runtime->env, lua_tostring(L, -1), &script_path) &&
            strcmp(script_path.text, path) == 0;
        lua_pop(L, 1);
    }
}

static void reload_module(lua_State *L, const reload_request *request) {
    lua_pushstring(L, request->path);
    lua_pushboolean(L, request->effect->was_edited);
    seg_call_built_in(L, "reload.modules", "reload", 2, 2);
    if (lua_isnil(L, -1)) return;
    request->effect->affects_all_screens |= lua_toboolean(L, -2);
    for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        seg_raise_unless(L, seg_string_list_append(&seg_get_runtime(L)->env,
                                                   &request->effect->stale_paths,
                                                   lua_tostring(L, -1)));
    mark_screens_reloaded(L, request->path);
}

static int reload_file(lua_State *L) {
    const reload_request *request = lua_touserdata(L, 1);
    seg_use_load_timeout(L);
    if (!request->path) {
        seg_call_built_in(L, "reload.modules", "applyPendingReplacements", 0, 0);
        return 0;
    }
    seg_push_slot(L, SEG_SLOT_DATA_FILES);
    seg_push_slot(L, SEG_SLOT_MODULES);
    /* A data file that the game has loaded as a table must still return a table. */
    if (lua_getfield(L, 2, request->path) != LUA_TNIL) {
        seg_push_file(L, request->path);
        seg_push_data_table(L, request->path);
    }
    request->effect->affects_all_screens |= seg_reload_language(L, request->path);
    if (lua_getfield(L, 3, request->path) != LUA_TNIL) reload_module(L, request);
    if (strcmp(request->path, SEG_GAME_FILE) != 0) return 0;
    seg_reload_game(L, request->staging_scope);
    request->effect->affects_all_screens = true;
    return 0;
}

bool seg_reload_script(segue_runtime *runtime, const char *path, seg_reload_state *effect) {
    seg_asset_scope staging_scope = {};
    bool ok =
        seg_call_protected(runtime, reload_file, &(reload_request){path, effect, &staging_scope});
    seg_assets_release_scope(&runtime->assets, &staging_scope);
    seg_runtime_reset_painter(runtime);
    return ok;
}
