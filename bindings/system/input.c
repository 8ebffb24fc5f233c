#include "bindings/system/input.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/reload_support.h"
#include "runtime/input/query.h"

static const seg_userdata_type INPUT = {"Input", sizeof(seg_userdata_type *)};

/* The current tick's input, filtered for the running screen. */
typedef struct input_view {
    seg_input *input;
    const seg_input_consumer *consumer; /* NULL if the screen received no input in this tick */
    const segue_runtime *runtime;       /* NULL while no screen is running */
} input_view;

static input_view check_input_view(lua_State *L) {
    static const seg_input_consumer UNRESTRICTED_CONSUMER = {.priority = UINT64_MAX,
                                                             .first_input_tick = 1};
    seg_check_object(L, 1, &INPUT);
    segue_runtime *runtime = seg_get_runtime(L);
    const seg_screen *screen = runtime->flow.running_screen;
    if (!screen) return (input_view){.input = &runtime->input, .consumer = &UNRESTRICTED_CONSUMER};
    return (input_view){
        &runtime->input,
        screen->input_tick == runtime->input.tick ? &screen->input_consumer : nullptr, runtime};
}

static seg_point convert_to_screen(const input_view *view, seg_point position) {
    if (!view->runtime) return position;
    return seg_runtime_map_point_to_screen(view->runtime, view->runtime->flow.running_screen,
                                           position);
}

const seg_button_set *seg_check_button_set(lua_State *L, int index) {
    const seg_button_set *buttons =
        seg_action_map_resolve(&seg_get_runtime(L)->input.actions, seg_check_name(L, index));
    if (!buttons) seg_raise_last_error(L);
    return buttons;
}

static int check_optional_pad(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? SEG_ANY_PAD
                                     : seg_check_integer_in_range(L, index, "pad", 1, SEG_MAX_PADS);
}

static int query_button(lua_State *L, seg_button_query query) {
    input_view view = check_input_view(L);
    const seg_button_set *buttons = seg_check_button_set(L, 2);
    int pad = check_optional_pad(L, 3);
    lua_pushboolean(L, view.consumer &&
                           seg_input_query_buttons(view.input, view.consumer, query, buttons, pad));
    return 1;
}

static int is_pressed(lua_State *L) { return query_button(L, SEG_QUERY_PRESSED); }
static int is_held(lua_State *L) { return query_button(L, SEG_QUERY_HELD); }
static int is_released(lua_State *L) { return query_button(L, SEG_QUERY_RELEASED); }
static int is_repeated(lua_State *L) { return query_button(L, SEG_QUERY_REPEATED); }

static int get_any_pressed_button(lua_State *L) {
    input_view view = check_input_view(L);
    int button_code = view.consumer ? seg_input_find_pressed_button(view.input, view.consumer) : -1;
    lua_pushstring(L, button_code < 0 ? nullptr : seg_get_button_name(button_code));
    return 1;
}

static int get_axis(lua_State *L) {
    input_view view = check_input_view(L);
    segue_axis axis = (segue_axis)seg_check_option(L, 2, -1, SEG_AXIS_NAMES);
    int pad = check_optional_pad(L, 3);
    lua_pushnumber(L, view.consumer ? seg_input_get_axis(view.input, axis, pad) : 0);
    return 1;
}

static const seg_pointer *find_gesture(const input_view *view, seg_gesture first_gesture,
                                       seg_gesture last_gesture) {
    return view->consumer
               ? seg_input_find_gesture(view->input, view->consumer, first_gesture, last_gesture)
               : nullptr;
}

static int get_tap(lua_State *L) {
    input_view view = check_input_view(L);
    const seg_pointer *tap = find_gesture(&view, SEG_GESTURE_TAP, SEG_GESTURE_TAP);
    if (tap) return seg_push_point(L, convert_to_screen(&view, tap->position));
    lua_pushnil(L);
    return 1;
}

static int get_swipe(lua_State *L) {
    static const char *const DIRECTIONS[] = {"left", "right", "up", "down"};
    input_view view = check_input_view(L);
    const seg_pointer *swipe = find_gesture(&view, SEG_GESTURE_SWIPE_LEFT, SEG_GESTURE_SWIPE_DOWN);
    lua_pushstring(L, swipe ? DIRECTIONS[swipe->gesture - SEG_GESTURE_SWIPE_LEFT] : nullptr);
    if (!swipe) return 1;
    return 1 + seg_push_point(L, (seg_point){swipe->position.x - swipe->start_position.x,
                                             swipe->position.y - swipe->start_position.y});
}

static void set_point_fields(lua_State *L, const char *x_key, const char *y_key, seg_point point) {
    seg_push_point(L, point);
    lua_setfield(L, -3, y_key);
    lua_setfield(L, -2, x_key);
}

static void append_pointer(lua_State *L, const input_view *view, const seg_pointer *pointer,
                           const char *phase, seg_point previous_position, seg_point position) {
    lua_createtable(L, 0, 9);
    lua_pushinteger(L, pointer->id);
    lua_setfield(L, -2, "id");
    lua_pushstring(L, phase);
    lua_setfield(L, -2, "phase");
    lua_pushboolean(L, pointer->is_touch);
    lua_setfield(L, -2, "touch");
    set_point_fields(L, "x", "y", convert_to_screen(view, position));
    set_point_fields(L, "startX", "startY", convert_to_screen(view, pointer->start_position));
    set_point_fields(
        L, "dx", "dy",
        (seg_point){position.x - previous_position.x, position.y - previous_position.y});
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* A pointer that both began and ended in this tick is listed twice, once for each phase. */
static int list_pointers(lua_State *L) {
    input_view view = check_input_view(L);
    lua_newtable(L);
    for (int i = 0; view.consumer && i < view.input->pointers.count; i++) {
        const seg_pointer *pointer = &view.input->pointers.items[i];
        if (!seg_press_is_owned_by(&pointer->owner, view.consumer)) continue;
        bool has_moved = pointer->position.x != pointer->previous_position.x ||
                         pointer->position.y != pointer->previous_position.y;
        if (pointer->has_begun)
            append_pointer(L, &view, pointer, "began", pointer->start_position,
                           pointer->has_ended ? pointer->start_position : pointer->position);
        if (pointer->has_ended)
            append_pointer(L, &view, pointer, pointer->is_canceled ? "cancelled" : "ended",
                           pointer->previous_position, pointer->position);
        if (!pointer->has_begun && !pointer->has_ended)
            append_pointer(L, &view, pointer, has_moved ? "moved" : "held",
                           pointer->previous_position, pointer->position);
    }
    return 1;
}

static int get_pointer_count(lua_State *L) {
    input_view view = check_input_view(L);
    lua_Integer pointer_count = 0;
    for (int i = 0; view.consumer && i < view.input->pointers.count; i++)
        pointer_count += seg_press_is_owned_by(&view.input->pointers.items[i].owner, view.consumer);
    lua_pushinteger(L, pointer_count);
    return 1;
}

static int get_mouse_position(lua_State *L) {
    input_view view = check_input_view(L);
    return seg_push_point(L, convert_to_screen(&view, view.input->mouse_position));
}

static int get_wheel_delta(lua_State *L) {
    input_view view = check_input_view(L);
    bool is_visible =
        view.consumer && seg_press_is_visible_to(&view.input->wheel_owner, view.consumer);
    return seg_push_point(L, is_visible ? view.input->wheel_delta : (seg_point){});
}

static int get_text(lua_State *L) {
    input_view view = check_input_view(L);
    bool is_visible =
        view.consumer && seg_press_is_visible_to(&view.input->text_owner, view.consumer);
    lua_pushlstring(L, view.input->text, is_visible ? view.input->text_length : 0);
    return 1;
}

static int consume_input(lua_State *L) {
    input_view view = check_input_view(L);
    if (!view.consumer) return 0;
    if (lua_istable(L, 2)) {
        lua_getfield(L, 2, "id");
        lua_replace(L, 2);
    }
    const char *name = lua_isinteger(L, 2) ? nullptr : seg_check_name(L, 2);
    bool is_action = name && seg_map_find_name(&view.input->actions.action_buttons, name);
    if (!name || (!is_action && strcmp(name, "pointer") == 0))
        seg_input_consume_pointer(view.input, view.consumer, name ? 0 : lua_tointeger(L, 2));
    else if (!is_action && strcmp(name, "text") == 0)
        seg_press_consume(&view.input->text_owner, view.consumer);
    else if (!is_action && strcmp(name, "wheel") == 0)
        seg_press_consume(&view.input->wheel_owner, view.consumer);
    else
        seg_input_consume_buttons(view.input, view.consumer, seg_check_button_set(L, 2));
    return 0;
}

static int push_pads(lua_State *L, unsigned pad_mask) {
    int pad_count = 0;
    for (int slot = 0; slot < SEG_MAX_PADS; slot++) {
        if (!(pad_mask & 1U << slot)) continue;
        lua_pushinteger(L, slot + 1);
        pad_count++;
    }
    if (pad_count == 0) lua_pushnil(L);
    return pad_count ? pad_count : 1;
}

static int get_added_pads(lua_State *L) {
    return push_pads(L, check_input_view(L).input->added_pad_mask);
}
static int get_removed_pads(lua_State *L) {
    return push_pads(L, check_input_view(L).input->removed_pad_mask);
}

static seg_button_set check_buttons(lua_State *L, int index) {
    seg_env *env = &seg_get_runtime(L)->env;
    seg_button_set buttons = {};
    int top = lua_gettop(L);
    if (!lua_istable(L, index))
        seg_raise_unless(L, seg_button_set_add(env, &buttons, seg_check_name(L, index)));
    for (int i = 1; lua_istable(L, index) && lua_rawgeti(L, index, i) != LUA_TNIL;
         i++, lua_pop(L, 1)) {
        luaL_argcheck(L, lua_type(L, -1) == LUA_TSTRING, index,
                      lua_pushfstring(L, "expected a list of button names, got %s at index %d",
                                      luaL_typename(L, -1), i));
        seg_raise_unless(L, seg_button_set_add(env, &buttons, seg_check_name(L, -1)));
    }
    lua_settop(L, top);
    return buttons;
}

void seg_bind_action(lua_State *L, const char *action, int index) {
    seg_button_set buttons = check_buttons(L, index);
    seg_raise_unless(L, seg_action_map_bind(&seg_get_runtime(L)->input.actions, action, &buttons));
}

static int bind_action(lua_State *L) {
    const char *action = seg_check_name(L, 1);
    check_buttons(L, 2);
    if (!seg_defer_if_reloading(L, bind_action)) seg_bind_action(L, action, 2);
    return 0;
}

static int list_bindings(lua_State *L) {
    const seg_button_set *buttons = seg_check_button_set(L, 1);
    lua_createtable(L, buttons->count, 0);
    for (int i = 0; i < buttons->count; i++) {
        lua_pushstring(L, seg_get_button_name(buttons->codes[i]));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int list_actions(lua_State *L) {
    lua_newtable(L);
    lua_Integer action_count = 0;
    SEG_MAP_EACH (seg_map_entry, action, &seg_get_runtime(L)->input.actions.action_buttons) {
        lua_pushstring(L, seg_map_get_key(action));
        lua_rawseti(L, -2, ++action_count);
    }
    return 1;
}

static int list_pads(lua_State *L) {
    lua_newtable(L);
    for (int slot = 0, pad_count = 0; slot < SEG_MAX_PADS; slot++) {
        if (!seg_get_runtime(L)->input.pads[slot].is_connected) continue;
        lua_pushinteger(L, slot + 1);
        lua_rawseti(L, -2, ++pad_count);
    }
    return 1;
}

void seg_open_input(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"pressed", is_pressed},
                                       {"held", is_held},
                                       {"released", is_released},
                                       {"repeated", is_repeated},
                                       {"anyPressed", get_any_pressed_button},
                                       {"axis", get_axis},
                                       {"tapped", get_tap},
                                       {"swiped", get_swipe},
                                       {"pointers", list_pointers},
                                       {"pointerCount", get_pointer_count},
                                       {"mouse", get_mouse_position},
                                       {"wheel", get_wheel_delta},
                                       {"text", get_text},
                                       {"consume", consume_input},
                                       {"padAdded", get_added_pads},
                                       {"padRemoved", get_removed_pads},
                                       {nullptr, nullptr}};
    static const luaL_Reg FUNCTIONS[] = {{"bind", bind_action},
                                         {"bindings", list_bindings},
                                         {"actions", list_actions},
                                         {"pads", list_pads},
                                         {nullptr, nullptr}};
    seg_define_type(L, &INPUT, METHODS, nullptr);
    seg_new_object(L, &INPUT, 0);
    seg_set_slot(L, SEG_SLOT_INPUT);
    seg_add_functions(L, "input", FUNCTIONS);
}
