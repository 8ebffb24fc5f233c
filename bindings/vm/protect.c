#include "bindings/vm/protect.h"

#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/tostring.h"

constexpr int MAX_TRACEBACK_FRAMES = 12;
constexpr int PCALL_STACK_SLOTS = 4;

/* Whether the first line of `message` contains a location of the form "file:12:". */
static bool has_source_location(const char *message) {
    for (const char *cursor = message; *cursor && *cursor != '\n'; cursor++) {
        size_t digit_count = *cursor == ':' ? strspn(cursor + 1, "0123456789") : 0;
        if (digit_count > 0 && cursor[digit_count + 1] == ':') return true;
    }
    return false;
}

int seg_add_traceback(lua_State *L) {
    const char *message = seg_push_tostring(L, 1);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    int level = 0;
    lua_Debug frame;
    bool has_frame = seg_find_game_frame(L, &level, &frame);
    if (has_frame && !has_source_location(message)) {
        lua_pushfstring(L, "%s:%d: ", seg_get_frame_file(&frame), frame.currentline);
        luaL_addvalue(&buffer);
    }
    luaL_addstring(&buffer, message);
    for (int frame_count = 0; has_frame && frame_count < MAX_TRACEBACK_FRAMES; frame_count++) {
        if (frame.name && frame.name[0] != '?')
            lua_pushfstring(L, "\n    at %s:%d, in %s", seg_get_frame_file(&frame),
                            frame.currentline, frame.name);
        else
            lua_pushfstring(L, "\n    at %s:%d", seg_get_frame_file(&frame), frame.currentline);
        luaL_addvalue(&buffer);
        has_frame = seg_find_game_frame(L, &level, &frame);
    }
    if (has_frame) luaL_addstring(&buffer, "\n    ...");
    luaL_pushresult(&buffer);
    return 1;
}

bool seg_call_protected(segue_runtime *runtime, lua_CFunction body, void *data) {
    lua_State *L = runtime->vm->L;
    if (!lua_checkstack(L, PCALL_STACK_SLOTS))
        return seg_fail_with_status(&runtime->env, SEGUE_ERROR_MEMORY,
                                    "out of memory while growing the Lua stack");
    int top = lua_gettop(L);
    lua_pushcfunction(L, seg_add_traceback);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, data);
    bool is_outermost = seg_guard_enter(runtime->vm);
    int status = lua_pcall(L, 1, 0, top + 1);
    if (is_outermost) seg_guard_leave(runtime->vm);
    if (status == LUA_ERRMEM && runtime->vm->heap.is_limit_exceeded) {
        seg_fail_script_memory_limit(runtime);
    } else if (status != LUA_OK &&
               !(status == LUA_ERRMEM && seg_memory_budget_report_overrun(&runtime->env))) {
        const char *message =
            lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "error value is not a string";
        bool is_out_of_memory = status == LUA_ERRMEM || strstr(message, SEG_OUT_OF_MEMORY);
        seg_fail_with_status(
            &runtime->env, is_out_of_memory ? SEGUE_ERROR_MEMORY : SEGUE_ERROR_GAME, "%s", message);
    }
    lua_settop(L, top);
    return status == LUA_OK;
}
