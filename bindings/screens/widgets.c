#include "bindings/screens/widgets.h"

#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"

bool seg_build_widgets(lua_State *L, const seg_screen *screen, int self_index) {
    if (lua_getfield(L, -1, "widgets") != LUA_TFUNCTION) return false;
    lua_pushvalue(L, self_index);
    lua_insert(L, -2);
    lua_pushboolean(L, !seg_is_focusable_kind(screen->kind));
    seg_call_built_in(L, "ui.root", "build", 3, 0);
    return true;
}

void seg_handle_widget_input(lua_State *L, int self_index) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_input_consumer *consumer = &runtime->flow.running_screen->input_consumer;
    lua_pushvalue(L, self_index);
    seg_push_slot(L, SEG_SLOT_INPUT);
    lua_pushnumber(L, runtime->clock.step_seconds);
    consumer->is_widget_layer = true;
    seg_call_built_in(L, "ui.root", "handleInput", 3, 0);
    consumer->is_widget_layer = false;
}

void seg_draw_widgets(lua_State *L, int self_index) {
    seg_painter *painter = &seg_get_runtime(L)->painter;
    seg_painter_begin_pass(painter, &painter->screen_target);
    lua_pushvalue(L, self_index);
    seg_call_built_in(L, "ui.root", "draw", 1, 0);
}

int seg_expand_stock_entry(lua_State *L, const char *name, int entry_index) {
    if (!seg_get_boolean_field(L, entry_index, "stock")) return entry_index;
    lua_pushstring(L, name);
    lua_pushvalue(L, entry_index);
    seg_call_built_in(L, "stock.catalog", "expandEntry", 2, 1);
    return lua_gettop(L);
}

void seg_apply_stock_preferences(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    bool is_loaded = seg_get_boolean_field(L, lua_gettop(L), "stock.catalog");
    lua_pop(L, 1);
    if (is_loaded) seg_call_built_in(L, "stock.catalog", "applySavedPreferences", 0, 0);
}

static int get_game(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_GAME);
    return 1;
}

static int get_source_location(lua_State *L) {
    seg_push_source_location(L);
    return 1;
}

static int has_default_background(lua_State *L) {
    const seg_flow *flow = &seg_get_runtime(L)->flow;
    const seg_screen *screen = flow->running_screen;
    lua_pushboolean(L, screen && screen->kind == SEG_KIND_SCREEN && !screen->is_over_backdrop &&
                           !seg_screen_get_spec(screen)->has_background && !flow->is_embedded);
    return 1;
}

const luaL_Reg SEG_WIDGET_NATIVES[] = {{"getGame", get_game},
                                       {"getSourceLocation", get_source_location},
                                       {"hasDefaultBackground", has_default_background},
                                       {nullptr, nullptr}};

void seg_open_ui(lua_State *L) {
    static const char *const FUNCTIONS[] = {
        "row",      "column", "grid",    "stack",    "panel",    "scroll",   "label", "image",
        "progress", "button", "toggle",  "slider",   "choice",   "field",    "list",  "binding",
        "rebuild",  "find",   "focused", "describe", "setTheme", "getTheme", nullptr};
    seg_add_built_in_functions(L, "ui", "ui.api", FUNCTIONS);
}
