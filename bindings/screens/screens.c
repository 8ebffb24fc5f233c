#include "bindings/screens/screens.h"

#include "bindings/screens/definition.h"
#include "bindings/screens/screen.h"
#include "bindings/screens/transitions.h"
#include "bindings/stdlib/external_inputs.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/registry.h"
#include "bindings/vm/reload_support.h"

constexpr int MAX_RESET_SCREENS = 64;

static bool contains_all_fields(lua_State *L, int table_index, int subset_index) {
    int top = lua_gettop(L);
    bool has_field = true;
    for (lua_pushnil(L); has_field && lua_istable(L, subset_index) && lua_next(L, subset_index);
         lua_settop(L, top + 1)) {
        lua_pushvalue(L, -2);
        has_field = lua_istable(L, table_index) && lua_rawget(L, table_index) != LUA_TNIL &&
                    lua_rawequal(L, -1, -2);
    }
    lua_settop(L, top);
    return has_field;
}

bool seg_are_params_equal(void *runtime, seg_script_ref a, seg_script_ref b) {
    lua_State *L = ((segue_runtime *)runtime)->vm->L;
    if (!lua_checkstack(L, 5)) return false;
    int top = lua_gettop(L);
    seg_push_value(L, a);
    seg_push_value(L, b);
    bool is_equal =
        contains_all_fields(L, top + 1, top + 2) && contains_all_fields(L, top + 2, top + 1);
    lua_settop(L, top);
    return is_equal;
}

/* The argument at `value_index` is the params or the result, and the next argument is the
 * options. */
static int queue_request(lua_State *L, seg_stack_operation operation, const char *const *names,
                         size_t name_count, int value_index) {
    seg_flow *flow = &seg_get_runtime(L)->flow;
    seg_stack_request request = {operation,
                                 .opener_id = flow->running_screen ? flow->running_screen->id : 0};
    bool opens_screen = seg_is_opening_operation(operation);
    if (opens_screen) seg_check_params(L, value_index);
    if (!lua_isnil(L, value_index + 1)) {
        lua_pushvalue(L, value_index + 1);
        seg_call_built_in(L, "game.schema", "checkOptions", 1, 0);
        request.transition = seg_read_transition_field(L, value_index + 1);
    }
    seg_push_params(L, 0, value_index, opens_screen);
    request.value = seg_ref_value(L, -1);
    seg_raise_unless(L, seg_flow_enqueue_request(flow, request, names, name_count));
    return 0;
}

static int queue_named_request(lua_State *L, seg_stack_operation operation) {
    const char *name = seg_check_name(L, 1);
    lua_settop(L, 3);
    return queue_request(L, operation, &name, 1, 2);
}

static int push_screen(lua_State *L) { return queue_named_request(L, SEG_OP_PUSH); }
static int replace_screen(lua_State *L) { return queue_named_request(L, SEG_OP_REPLACE); }
static int pop_to_screen(lua_State *L) { return queue_named_request(L, SEG_OP_POP_TO); }

static int pop_screen(lua_State *L) {
    lua_settop(L, 2);
    return queue_request(L, SEG_OP_POP, nullptr, 0, 1);
}

static int reset_stack(lua_State *L) {
    if (!lua_istable(L, 1)) return queue_named_request(L, SEG_OP_RESET);
    const char *names[MAX_RESET_SCREENS];
    size_t name_count = lua_rawlen(L, 1);
    luaL_argcheck(L, name_count <= MAX_RESET_SCREENS, 1,
                  lua_pushfstring(L, "%I screens exceed the limit of %d", (lua_Integer)name_count,
                                  MAX_RESET_SCREENS));
    lua_settop(L, 3);
    luaL_checkstack(L, MAX_RESET_SCREENS + LUA_MINSTACK, nullptr);
    for (size_t i = 0; i < name_count; i++) {
        luaL_argcheck(L, lua_rawgeti(L, 1, (lua_Integer)i + 1) == LUA_TSTRING, 1,
                      lua_pushfstring(L, "expected a list of screen names, got %s at index %d",
                                      luaL_typename(L, -1), (int)i + 1));
        names[i] = seg_check_name(L, -1);
    }
    return queue_request(L, SEG_OP_RESET, names, name_count, 2);
}

static int remove_screen(lua_State *L) {
    const seg_screen *screen = seg_check_screen(L, 1);
    if (!screen) return 0;
    seg_stack_request request = {SEG_OP_REMOVE, .subject_id = screen->id};
    seg_raise_unless(L, seg_flow_enqueue_request(&seg_get_runtime(L)->flow, request, nullptr, 0));
    return 0;
}

static int list_screen_names(lua_State *L) {
    const seg_flow *flow = &seg_get_runtime(L)->flow;
    lua_createtable(L, (int)flow->screens.count, 0);
    lua_Integer name_count = 0;
    for (size_t i = 0; i < flow->screens.count; i++) {
        if (flow->screens.items[i]->is_exiting) continue;
        lua_pushstring(L, seg_screen_get_name(flow->screens.items[i]));
        lua_rawseti(L, -2, ++name_count);
    }
    return 1;
}

static int preload_screen(lua_State *L) {
    seg_flow *flow = &seg_get_runtime(L)->flow;
    const seg_screen_definition *definition =
        seg_catalog_find_screen(&flow->catalog, seg_check_name(L, 1));
    seg_raise_unless(L, definition && seg_loading_preload_screen(
                                          flow, definition,
                                          flow->running_screen ? flow->running_screen->id : 0));
    return 0;
}

static int get_loading_progress(lua_State *L) {
    constexpr int PROGRESS_STEPS = 1000;
    double progress = seg_loading_get_progress(&seg_get_runtime(L)->flow.loading);
    lua_pushnumber(L, (double)seg_record_or_replay_integer(
                          L, "progress", (lua_Integer)(progress * PROGRESS_STEPS)) /
                          PROGRESS_STEPS);
    return 1;
}

static int register_screen(lua_State *L) {
    const char *name = seg_check_name(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    seg_call_built_in(L, "game.schema", "checkScreen", 2, 0);
    if (seg_defer_if_reloading(L, register_screen)) return 0;
    const char *source_location = seg_push_source_location(L);
    seg_screen_spec *spec = seg_define_screen(L, name, 2);
    spec->source_location = seg_copy_string(&seg_get_runtime(L)->env, source_location);
    seg_raise_unless(L, spec->source_location);
    return 0;
}

void seg_open_screens(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"push", push_screen},
                                         {"replace", replace_screen},
                                         {"pop", pop_screen},
                                         {"popTo", pop_to_screen},
                                         {"reset", reset_stack},
                                         {"remove", remove_screen},
                                         {"names", list_screen_names},
                                         {"register", register_screen},
                                         {"preload", preload_screen},
                                         {"progress", get_loading_progress},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "screens", FUNCTIONS);
}
