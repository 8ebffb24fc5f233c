#include "bindings/screens/resume.h"

#include "bindings/screens/screen.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"

static bool is_resume_enabled(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_GAME);
    bool is_enabled = seg_get_boolean_field(L, -1, "resume");
    lua_pop(L, 1);
    return is_enabled;
}

static void push_game_state(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_SEGUE);
    if (lua_getfield(L, -1, "state") != LUA_TTABLE)
        luaL_error(L, "segue.state must be a table, got %s", luaL_typename(L, -1));
    lua_remove(L, -2);
}

static int is_screen_defined(lua_State *L) {
    lua_pushboolean(L, seg_catalog_find_screen(&seg_get_runtime(L)->flow.catalog,
                                               lua_tostring(L, 1)) != nullptr);
    return 1;
}

void seg_resume_last_run(lua_State *L, const segue_config *config) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_flow *flow = &runtime->flow;
    if (!is_resume_enabled(L)) return;
    push_game_state(L);
    lua_pushboolean(L, seg_resume_should_restore(runtime, config));
    lua_pushcfunction(L, is_screen_defined);
    seg_call_built_in(L, "core.resume", "loadState", 3, 1);
    int screens_index = lua_gettop(L);
    if (!lua_istable(L, screens_index)) return;

    seg_resume_begin_restore(runtime);
    size_t initial_request_count = flow->requests.count;
    for (int i = 1; lua_rawgeti(L, screens_index, i) != LUA_TNIL;
         i++, lua_settop(L, screens_index)) {
        if (seg_get_boolean_field(L, screens_index + 1, "owned")) continue;
        lua_getfield(L, screens_index + 1, "name");
        lua_getfield(L, screens_index + 1, "params");
        seg_stack_request request = {SEG_OP_PUSH, .value = seg_ref_value(L, -1),
                                     .is_resume_continuation =
                                         flow->requests.count > initial_request_count};
        seg_raise_unless(
            L, seg_flow_enqueue_request(flow, request, (const char *[]){lua_tostring(L, -2)}, 1));
    }
}

static void push_screen_entry(lua_State *L, seg_screen *screen) {
    seg_flow *flow = &seg_get_runtime(L)->flow;
    int entry_index = lua_gettop(L) + 1;
    lua_createtable(L, 0, 4);
    lua_pushstring(L, seg_screen_get_name(screen));
    lua_setfield(L, entry_index, "name");
    seg_push_value(L, screen->params ? screen->params->value : 0);
    lua_setfield(L, entry_index, "params");
    lua_pushboolean(L, screen->owner_id || screen->is_persistent);
    lua_setfield(L, entry_index, "owned");
    seg_push_screen_self(L, screen);
    if (lua_istable(L, -1) && lua_getfield(L, -1, "snapshot") == LUA_TFUNCTION) {
        lua_insert(L, -2);
        seg_flow_enter_screen(flow, screen);
        lua_call(L, 1, 1);
        seg_flow_leave_screen(flow);
        lua_setfield(L, entry_index, "snapshot");
    }
    lua_settop(L, entry_index);
}

static int save_resume_state(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    const seg_flow *flow = &runtime->flow;
    if (!is_resume_enabled(L)) return 0;
    push_game_state(L);
    lua_newtable(L);
    size_t saved_end = seg_resume_find_saved_end(runtime);
    for (size_t i = 0, saved_count = 0; i < flow->screens.count; i++) {
        if (!seg_resume_is_screen_saved(runtime, i, saved_end)) continue;
        push_screen_entry(L, flow->screens.items[i]);
        lua_rawseti(L, -2, (lua_Integer)++saved_count);
    }
    seg_call_built_in(L, "core.resume", "saveState", 2, 0);
    return 0;
}

bool seg_write_resume_save(segue_runtime *runtime) {
    return seg_call_protected(runtime, save_resume_state, nullptr);
}
