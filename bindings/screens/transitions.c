#include "bindings/screens/transitions.h"

#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/protect.h"
#include "runtime/base/path.h"

static seg_transition_kind parse_transition_kind(const char *name) {
    for (int kind = SEG_TRANSITION_NONE; name && kind < SEG_TRANSITION_MASK; kind++)
        if (strcmp(name, SEG_TRANSITION_NAMES[kind]) == 0) return (seg_transition_kind)kind;
    return SEG_TRANSITION_UNSET;
}

static void read_transition_options(lua_State *L, int table_index, seg_transition *transition) {
    segue_runtime *runtime = seg_get_runtime(L);
    transition->on_seconds = seg_get_number_field(L, table_index, "on", -1);
    transition->off_seconds = seg_get_number_field(L, table_index, "off", -1);
    transition->has_on_seconds = transition->on_seconds >= 0;
    transition->has_off_seconds = transition->off_seconds >= 0;
    transition->has_ease = seg_get_boolean_field(L, table_index, "ease");
    transition->ease = (seg_ease)seg_get_option_field(L, table_index, "ease", 0, SEG_EASE_NAMES);
    float color[4] = {};
    transition->has_color = seg_push_field(L, table_index, "color");
    if (transition->has_color) seg_check_color(L, lua_gettop(L), color);
    memcpy(transition->color, color, sizeof transition->color);
    for (int kind = SEG_TRANSITION_MASK; kind < SEG_TRANSITION_KIND_COUNT; kind++) {
        if (!seg_push_field(L, table_index, SEG_TRANSITION_NAMES[kind])) continue;
        seg_path path;
        seg_raise_unless(L, seg_path_normalize(&runtime->env, seg_check_name(L, -1), &path));
        transition->kind = (seg_transition_kind)kind;
        transition->path = seg_catalog_intern_path(&runtime->flow.catalog, path.text);
        seg_raise_unless(L, transition->path);
    }
}

seg_transition seg_read_transition_field(lua_State *L, int table_index) {
    int type = lua_getfield(L, table_index, "transition"), field_index = lua_gettop(L);
    if (type == LUA_TTABLE) lua_getfield(L, field_index, "kind");
    seg_transition transition = {parse_transition_kind(lua_tostring(L, -1))};
    if (type == LUA_TTABLE) read_transition_options(L, field_index, &transition);
    lua_settop(L, field_index - 1);
    return transition;
}

typedef struct transition_query {
    const seg_transition_state *transition_state;
    double position;
    seg_script_transform *transform;
} transition_query;

static int evaluate_transition_script(lua_State *L) {
    const transition_query *query = lua_touserdata(L, 1);
    const seg_viewport *viewport = &seg_get_runtime(L)->viewport;
    const char *path = query->transition_state->transition.path;
    seg_push_module(L, path, path);
    if (!lua_isfunction(L, -1))
        return luaL_error(L, "%s:1: a transition's script must return a function, got %s", path,
                          seg_get_module_type_name(L));
    lua_pushnumber(L, seg_transition_get_progress(query->transition_state, query->position));
    lua_pushboolean(L, query->transition_state->is_incoming);
    lua_pushinteger(L, viewport->width);
    lua_pushinteger(L, viewport->height);
    lua_call(L, 4, 1);
    lua_pushstring(L, path);
    seg_call_built_in(L, "game.graphics", "readScreenTransform", 2, 6);
    float results[6];
    for (int i = 0; i < 6; i++) results[i] = (float)lua_tonumber(L, i - 6);
    *query->transform = (seg_script_transform){results[0], results[1], results[2],
                                               results[3], results[4], results[5]};
    return 0;
}

bool seg_run_transition_script(void *runtime, const seg_transition_state *transition_state,
                               double position, seg_script_transform *transform) {
    return seg_call_protected(runtime, evaluate_transition_script,
                              &(transition_query){transition_state, position, transform});
}
