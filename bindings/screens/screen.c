#include "bindings/screens/screen.h"

#include "bindings/screens/host_calls.h"
#include "bindings/screens/widgets.h"
#include "bindings/stdlib/finalizers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "runtime/base/hint.h"

/* The userdata of `self.screen`. The screen's `instance` points to it, and the registry reference
 * `anchor` prevents its collection. */
typedef struct screen_handle {
    const seg_userdata_type *type;
    seg_screen *screen;
    seg_screen_definition *definition;
    seg_script_ref anchor;
    bool is_host_screen; /* the script is an empty table that anchors the host's instance data */
    bool has_widgets;
} screen_handle;

static const seg_userdata_type SCREEN_HANDLE = {"Screen", sizeof(screen_handle)};

enum { USER_VALUE_SELF = 1, USER_VALUE_SCRIPT, USER_VALUE_COUNT = USER_VALUE_SCRIPT };

typedef struct callback_invocation {
    seg_screen *screen;
    const seg_screen_call *call;
} callback_invocation;

seg_screen *seg_check_screen(lua_State *L, int index) {
    return ((screen_handle *)seg_check_object(L, index, &SCREEN_HANDLE))->screen;
}

void seg_push_screen_handle(lua_State *L, const seg_screen *screen) {
    const screen_handle *handle =
        screen->callbacks == &SEG_LUA_SCREEN_CLASS ? screen->instance : nullptr;
    seg_push_value(L, handle ? handle->anchor : 0);
}

void seg_push_screen_self(lua_State *L, const seg_screen *screen) {
    seg_push_screen_handle(L, screen);
    if (lua_isnil(L, -1)) return;
    lua_getiuservalue(L, -1, USER_VALUE_SELF);
    lua_remove(L, -2);
}

static void detach_handle(void *runtime, seg_screen *screen) {
    screen_handle *handle = screen->instance;
    if (!handle) return;
    handle->screen = screen->instance = nullptr;
    seg_unref_value(runtime, handle->anchor);
}

/* A script's top-level code runs outside any screen, so the assets that it requests belong to the
 * game's asset scope. */
static void push_script(lua_State *L, seg_screen *screen) {
    seg_push_value(L, seg_screen_get_spec(screen)->script);
    if (lua_isnil(L, -1)) lua_newtable(L);
    if (lua_istable(L, -1)) return;
    seg_flow *flow = &seg_get_runtime(L)->flow;
    const char *path = lua_tostring(L, -1);
    seg_flow_leave_screen(flow);
    seg_push_module(L, path, path);
    seg_flow_enter_screen(flow, screen);
    if (!lua_istable(L, -1))
        luaL_error(L, "%s:1: a screen's script must return a table of callbacks, got %s", path,
                   seg_get_module_type_name(L));
}

static void push_metatable(lua_State *L, int script_index) {
    seg_push_slot(L, SEG_SLOT_METATABLES);
    lua_pushvalue(L, script_index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_createtable(L, 0, 1);
        lua_pushvalue(L, script_index);
        lua_setfield(L, -2, "__index");
        lua_pushvalue(L, script_index);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_remove(L, -2);
}

static void create_self(lua_State *L, seg_screen *screen) {
    seg_use_load_timeout(L);
    detach_handle(seg_get_runtime(L), screen);
    push_script(L, screen);
    int script_index = lua_gettop(L), handle_index = script_index + 1;
    screen_handle *handle = seg_new_object(L, &SCREEN_HANDLE, USER_VALUE_COUNT);
    lua_pushvalue(L, script_index);
    lua_setiuservalue(L, handle_index, USER_VALUE_SCRIPT);
    lua_newtable(L);
    lua_pushvalue(L, handle_index);
    lua_setfield(L, -2, "screen");
    push_metatable(L, script_index);
    seg_set_metatable(L, -2);
    lua_setiuservalue(L, handle_index, USER_VALUE_SELF);
    handle->anchor = seg_ref_value(L, handle_index);
    handle->definition = screen->definition;
    handle->is_host_screen = !seg_screen_get_spec(screen)->script;
    handle->screen = screen;
    screen->instance = handle;
}

/* Pushes the second argument of `load`. */
static void push_snapshot(lua_State *L, const seg_screen *screen) {
    if (!seg_get_runtime(L)->resume_status.is_restoring) {
        lua_pushnil(L);
        return;
    }
    lua_pushstring(L, seg_screen_get_name(screen));
    seg_call_built_in(L, "core.resume", "popSnapshot", 1, 1);
}

static int push_arguments(lua_State *L, const seg_screen *screen, const seg_screen_call *call) {
    switch (call->callback) {
    case SEG_CALL_LOAD:
        seg_push_value(L, call->value);
        lua_newtable(L);
        if (call->value) seg_copy_fields(L, -2);
        lua_remove(L, -2);
        push_snapshot(L, screen);
        return 2;
    case SEG_CALL_RESULT:
        seg_push_value(L, call->value);
        lua_pushstring(L, call->name);
        return 2;
    case SEG_CALL_MESSAGE:
        lua_pushstring(L, call->name);
        seg_push_value(L, call->value);
        return 2;
    case SEG_CALL_HANDLE_INPUT: seg_push_slot(L, SEG_SLOT_INPUT); return 1;
    case SEG_CALL_UPDATE:
    case SEG_CALL_DRAW: lua_pushnumber(L, call->number_arguments[0]); return 1;
    case SEG_CALL_RESIZE:
        seg_push_number(L, call->number_arguments[0]);
        seg_push_number(L, call->number_arguments[1]);
        return 2;
    default: return 0;
    }
}

static void call_script(lua_State *L, int handle_index, int self_index,
                        const callback_invocation *invocation) {
    const seg_screen_call *call = invocation->call;
    /* A non-function field such as `self.focus = 2` must not shadow the script's callback. */
    const char *name = SEG_CALLBACK_NAMES[call->callback];
    if (lua_getfield(L, self_index, name) != LUA_TFUNCTION) {
        lua_getiuservalue(L, handle_index, USER_VALUE_SCRIPT);
        if (lua_getfield(L, -1, name) != LUA_TFUNCTION) return;
    }
    lua_pushvalue(L, self_index);
    lua_call(L, 1 + push_arguments(L, invocation->screen, call), 0);
}

static int invoke_callback(lua_State *L) {
    const callback_invocation *invocation = lua_touserdata(L, 1);
    if (invocation->call->callback == SEG_CALL_LOAD) create_self(L, invocation->screen);
    screen_handle *handle = invocation->screen->instance;
    seg_push_value(L, handle->anchor);
    int handle_index = lua_gettop(L), self_index = handle_index + 1;
    if (handle->is_host_screen) {
        lua_getiuservalue(L, handle_index, USER_VALUE_SCRIPT);
        seg_call_host_screen(L, invocation->screen, invocation->call, handle_index + 1);
        return 0;
    }
    lua_getiuservalue(L, handle_index, USER_VALUE_SELF);
    seg_screen_callback callback = invocation->call->callback;
    if (handle->has_widgets && callback == SEG_CALL_HANDLE_INPUT)
        seg_handle_widget_input(L, self_index);
    call_script(L, handle_index, self_index, invocation);
    if (handle->has_widgets && callback == SEG_CALL_DRAW) seg_draw_widgets(L, self_index);
    if (callback == SEG_CALL_LOAD || callback == SEG_CALL_RELOADED) {
        lua_getiuservalue(L, handle_index, USER_VALUE_SCRIPT);
        handle->has_widgets = seg_build_widgets(L, invocation->screen, self_index);
    }
    return 0;
}

static bool invoke_screen_callback(void *runtime, seg_screen *screen, const seg_screen_call *call) {
    return seg_call_protected(runtime, invoke_callback, &(callback_invocation){screen, call});
}

const seg_screen_class SEG_LUA_SCREEN_CLASS = {invoke_screen_callback, detach_handle};

void seg_push_params(lua_State *L, seg_script_ref route_params, int index, bool as_params) {
    bool is_mergeable = lua_isnoneornil(L, index) || lua_istable(L, index);
    if (!as_params && !(route_params && is_mergeable)) {
        lua_pushvalue(L, index);
        return;
    }
    if (route_params) {
        seg_push_value(L, route_params);
        seg_call_built_in(L, "core.tables", "deepCopy", 1, 1);
    } else {
        lua_newtable(L);
    }
    if (lua_istable(L, index)) seg_copy_fields(L, index);
}

void seg_check_params(lua_State *L, int index) {
    if (lua_isnil(L, index) || lua_istable(L, index)) return;
    seg_raise_unless(L, seg_fail(&seg_get_runtime(L)->env, "`params` must be a table, got %s",
                                 luaL_typename(L, index)));
}

static int emit_event(lua_State *L) {
    const screen_handle *handle = seg_check_object(L, 1, &SCREEN_HANDLE);
    seg_flow *flow = &seg_get_runtime(L)->flow;
    seg_route *route =
        seg_catalog_find_route(&flow->catalog, handle->definition, seg_check_name(L, 2));
    if (!route) seg_raise_last_error(L);
    lua_settop(L, 3);
    if (seg_is_opening_operation(route->operation)) seg_check_params(L, 3);
    if (!handle->screen) return 0;
    seg_push_params(L, route->params, 3, seg_is_opening_operation(route->operation));
    seg_raise_unless(L, seg_flow_emit_event(flow, handle->screen, route, seg_ref_value(L, -1)));
    return 0;
}

static int exit_screen(lua_State *L) {
    const seg_screen *screen = seg_check_screen(L, 1);
    if (!screen) return 0;
    seg_stack_request request = {SEG_OP_EXIT, .subject_id = screen->id,
                                 .value = seg_ref_value(L, 2)};
    seg_raise_unless(L, seg_flow_enqueue_request(&seg_get_runtime(L)->flow, request, nullptr, 0));
    return 0;
}

static int set_pointer_areas(lua_State *L) {
    seg_screen *screen = seg_check_screen(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    if (!screen) return 0;
    screen->pointer_areas.count = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++, lua_settop(L, 2)) {
        int area_index = lua_gettop(L);
        luaL_argcheck(L, lua_istable(L, area_index), 2,
                      lua_pushfstring(L, "area %I must be { x, y, width, height }, got %s", i,
                                      luaL_typename(L, area_index)));
        for (int field = 1; field <= 4; field++)
            luaL_argcheck(
                L, lua_rawgeti(L, area_index, field) == LUA_TNUMBER, 2,
                lua_pushfstring(L, "area %I must be { x, y, width, height }, got %s at index %d", i,
                                luaL_typename(L, -1), field));
        seg_rect rect = seg_check_rect(L, area_index + 1);
        seg_raise_unless(L,
                         SEG_ARRAY_APPEND(&seg_get_runtime(L)->env, screen->pointer_areas, rect));
    }
    return 0;
}

enum {
    FIELD_EMIT,
    FIELD_EXIT,
    FIELD_SET_POINTER_AREAS,
    FIELD_NAME,
    FIELD_STATE,
    FIELD_POSITION,
    FIELD_OPACITY,
    FIELD_FOCUSED,
    FIELD_COVERED,
    FIELD_EXITING,
    FIELD_INPUT_ENABLED,
    FIELD_COUNT
};

static int check_field_name(lua_State *L) {
    static const char *const NAMES[FIELD_COUNT] = {
        "emit",    "exit",    "setPointerAreas", "name",    "state",       "position",
        "opacity", "focused", "covered",         "exiting", "inputEnabled"};
    const char *key = luaL_checkstring(L, 2);
    for (int field = 0; field < FIELD_COUNT; field++)
        if (strcmp(key, NAMES[field]) == 0) return field;
    seg_spelling_hint hint = seg_spelling_hint_create(key);
    for (int field = 0; field < FIELD_COUNT; field++)
        seg_spelling_hint_add_candidate(&hint, NAMES[field]);
    return luaL_error(L, "self.screen has no field '%s'%s", key, hint.text);
}

static int get_field(lua_State *L) {
    static const seg_screen UNLOADED_SCREEN = {
        .state = SEG_STATE_HIDDEN, .position = 1, .is_exiting = true};
    const screen_handle *handle = seg_check_object(L, 1, &SCREEN_HANDLE);
    const seg_screen *screen = handle->screen ? handle->screen : &UNLOADED_SCREEN;
    switch (check_field_name(L)) {
    case FIELD_EMIT: lua_pushcfunction(L, emit_event); break;
    case FIELD_EXIT: lua_pushcfunction(L, exit_screen); break;
    case FIELD_SET_POINTER_AREAS: lua_pushcfunction(L, set_pointer_areas); break;
    case FIELD_NAME: lua_pushstring(L, seg_map_get_key(handle->definition)); break;
    case FIELD_STATE: lua_pushstring(L, SEG_STATE_NAMES[screen->state]); break;
    case FIELD_POSITION: lua_pushnumber(L, screen->position); break;
    case FIELD_OPACITY: lua_pushnumber(L, 1 - screen->position); break;
    case FIELD_FOCUSED: lua_pushboolean(L, screen->is_focused); break;
    case FIELD_COVERED: lua_pushboolean(L, screen->is_covered); break;
    case FIELD_EXITING: lua_pushboolean(L, screen->is_exiting); break;
    default: lua_pushboolean(L, screen->is_input_enabled); break;
    }
    return 1;
}

static int set_field(lua_State *L) {
    seg_screen *screen = seg_check_screen(L, 1);
    if (check_field_name(L) != FIELD_INPUT_ENABLED)
        return luaL_error(L, "self.screen.%s is read-only; store custom values on self",
                          lua_tostring(L, 2));
    if (screen) screen->is_input_enabled = lua_toboolean(L, 3);
    return 0;
}

void seg_open_screen_handle(lua_State *L) {
    static const luaL_Reg METAMETHODS[] = {
        {"__index", get_field}, {"__newindex", set_field}, {nullptr, nullptr}};
    seg_define_type(L, &SCREEN_HANDLE, nullptr, METAMETHODS);
    seg_set_slot_weak_mode(L, SEG_SLOT_METATABLES, "k");
}
