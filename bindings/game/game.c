#include "bindings/game/game.h"

#include "bindings/assets/assets.h"
#include "bindings/screens/definition.h"
#include "bindings/screens/host_calls.h"
#include "bindings/screens/notices.h"
#include "bindings/screens/resume.h"
#include "bindings/screens/screen.h"
#include "bindings/screens/screens.h"
#include "bindings/screens/transitions.h"
#include "bindings/screens/widgets.h"
#include "bindings/system/input.h"
#include "bindings/system/window.h"
#include "bindings/text/locale.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "runtime/assets/names.h"

static int prefix_source_location(lua_State *L) {
    const char *const *key_path = lua_touserdata(L, 1);
    seg_env *env = &seg_get_runtime(L)->env;
    const char *message = lua_pushstring(L, env->error);
    seg_push_file(L, SEG_GAME_FILE);
    lua_pushstring(L, key_path[0]);
    lua_pushstring(L, key_path[1]);
    seg_call_built_in(L, "game.report", "getSourceLocation", 3, 1);
    seg_fail_with_status(env, env->status, "%s: %s", lua_tostring(L, -1), message);
    return 0;
}

static void add_error_location(void *runtime, const char *section, const char *name) {
    /* The caller reports the last error, whether or not this succeeds. */
    (void)seg_call_protected(runtime, prefix_source_location, (const char *[]){section, name});
}

static const seg_flow_callbacks FLOW_CALLBACKS = {
    seg_unref_value,           add_error_location,        seg_handle_stack_change,
    seg_dispatch_host_message, seg_run_transition_script, seg_are_params_equal};

/* A screen that a script has registered under `name` takes precedence. */
static void read_screen(lua_State *L, const char *name, int entry_index, void *definitions) {
    const seg_screen_definition *existing_definition = seg_map_find_name(definitions, name);
    if (!existing_definition || !existing_definition->spec.source_location)
        seg_define_screen(L, name, entry_index);
}

static void read_asset(lua_State *L, const char *name, int entry_index, void *assets) {
    seg_asset_source source = seg_read_asset_source(L, entry_index);
    seg_raise_unless(L, seg_assets_declare(assets, name, &source));
}

static void read_action(lua_State *L, const char *name, int entry_index, void *) {
    seg_bind_action(L, name, entry_index);
}

static bool should_apply(lua_State *L, int changed_keys_index, const char *key) {
    return !changed_keys_index || seg_get_boolean_field(L, changed_keys_index, key);
}

static void read_display_settings(lua_State *L, int game_index, int changed_keys_index) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_view_settings *view = &runtime->view_settings;
    lua_getfield(L, game_index, "title");
    char *title = seg_copy_string(&runtime->env, luaL_optstring(L, -1, "Segue"));
    seg_raise_unless(L, title);
    seg_free(&runtime->env, runtime->title);
    runtime->title = title;
    lua_pop(L, 1);
    view->width = SEG_DEFAULT_WIDTH;
    view->height = SEG_DEFAULT_HEIGHT;
    runtime->window_width = runtime->window_height = 0;
    seg_read_size_field(L, game_index, "size", &view->width, &view->height);
    seg_read_size_field(L, game_index, "window", &runtime->window_width, &runtime->window_height);
    if (should_apply(L, changed_keys_index, "scale"))
        view->scale_mode = (seg_scale_mode)seg_get_option_field(
            L, game_index, "scale", SEG_SCALE_FIT, SEG_SCALE_MODE_NAMES);
    if (should_apply(L, changed_keys_index, "rotation"))
        view->rotation = (int)seg_get_number_field(L, game_index, "rotation", 0);
    if (should_apply(L, changed_keys_index, "fullscreen"))
        runtime->is_fullscreen = seg_get_boolean_field(L, game_index, "fullscreen");
    seg_runtime_update_viewport(runtime);
}

/* A recording identifies its game by `id`, else by `title`, else by the first start screen. */
static void begin_journal(lua_State *L, int game_index, const segue_config *config) {
    segue_runtime *runtime = seg_get_runtime(L);
    const seg_string_list *start_screens = &runtime->flow.catalog.start_screens;
    const char *name = start_screens->count > 0 ? start_screens->items[0] : "";
    if (seg_push_field(L, game_index, "id") || seg_push_field(L, game_index, "title"))
        name = luaL_checkstring(L, -1);
    seg_raise_unless(L, seg_player_validate_game(&runtime->env, &runtime->player, name) &&
                            seg_recorder_start(runtime, config, name));
}

int seg_push_game(lua_State *L) {
    seg_push_file(L, SEG_GAME_FILE);
    seg_push_data(L, SEG_GAME_FILE, lua_tostring(L, -1), lua_rawlen(L, -1));
    int game_index = lua_gettop(L);
    lua_pushvalue(L, game_index);
    lua_pushvalue(L, game_index - 1);
    seg_call_built_in(L, "game.schema", "checkGame", 2, 0);
    return game_index;
}

void seg_apply_game(lua_State *L, int game_index, int changed_keys_index) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_catalog *catalog = &runtime->flow.catalog;
    read_display_settings(L, game_index, changed_keys_index);
    runtime->clock.step_seconds =
        seg_get_number_field(L, game_index, "step", SEG_DEFAULT_STEP_SECONDS);
    seg_catalog_clear_settings(catalog);
    catalog->default_transition = seg_read_transition_field(L, game_index);
    seg_read_names_field(L, game_index, "start", &catalog->start_screens);
    seg_read_names_field(L, game_index, "fallback", &catalog->fallback_screens);
    seg_read_names_field(L, game_index, "loading", &catalog->loading_screens);
    if (!changed_keys_index) seg_for_each_entry(L, game_index, "actions", read_action, nullptr);
    if (should_apply(L, changed_keys_index, "assets"))
        seg_for_each_entry(L, game_index, "assets", read_asset, &runtime->assets);
    if (should_apply(L, changed_keys_index, "screens"))
        seg_for_each_entry(L, game_index, "screens", read_screen, &catalog->definitions);
    seg_for_each_entry(L, game_index, "on", seg_read_route, &catalog->global_routes);
    lua_pushvalue(L, game_index);
    seg_set_slot(L, SEG_SLOT_GAME);
}

void seg_run_main(lua_State *L, int game_index) {
    if (seg_push_field(L, game_index, "main")) seg_push_module(L, seg_check_name(L, -1), "main");
}

void seg_load_game(lua_State *L, const segue_config *config) {
    segue_runtime *runtime = seg_get_runtime(L);
    runtime->flow.catalog.callbacks = &FLOW_CALLBACKS;
    runtime->flow.catalog.callbacks_user = runtime;
    if (!seg_files_contains(&runtime->files, SEG_GAME_FILE))
        luaL_error(L, "%s: file 'game.lua' not found; specify a game directory",
                   config->files ? runtime->config.game : config->game);
    int game_index = seg_push_game(L);
    seg_apply_languages(L, game_index);
    seg_apply_game(L, game_index, 0);
    begin_journal(L, game_index, config);
    seg_define_host_functions(L);
    seg_use_load_timeout(L);
    seg_run_main(L, game_index);
    seg_resume_last_run(L, config);
    seg_apply_stock_preferences(L);
    seg_validate_host_screens(L);
}

bool seg_queue_start_screens(segue_runtime *runtime, const char *screen_name) {
    seg_flow *flow = &runtime->flow;
    const char *const *names =
        screen_name ? &screen_name : (const char *const *)flow->catalog.start_screens.items;
    size_t count = screen_name ? 1 : flow->catalog.start_screens.count;
    if (count == 0 || runtime->resume_status.is_restoring) return true;
    if (screen_name && !seg_catalog_find_screen(&flow->catalog, screen_name))
        return seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL, "%s", runtime->env.error);
    return seg_flow_prepend_request(flow, (seg_stack_request){.operation = SEG_OP_PUSH}, names,
                                    count);
}
