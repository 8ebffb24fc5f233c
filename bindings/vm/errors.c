#include "bindings/vm/errors.h"

#include <stdlib.h>

constexpr int MAX_SEARCHED_FRAMES = 256;

bool seg_is_built_in_source(const char *source) {
    return strncmp(source, SEG_BUILT_IN_PREFIX, sizeof SEG_BUILT_IN_PREFIX - 1) == 0;
}

bool seg_find_game_frame(lua_State *L, int *level, lua_Debug *frame) {
    while (*level < MAX_SEARCHED_FRAMES && lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sln", frame);
        if (frame->currentline > 0 && !seg_is_built_in_source(frame->source)) return true;
    }
    return false;
}

const char *seg_get_frame_file(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

const char *seg_push_source_location(lua_State *L) {
    int level = 0;
    lua_Debug frame;
    if (!seg_find_game_frame(L, &level, &frame)) return lua_pushstring(L, "");
    return lua_pushfstring(L, "%s:%d", seg_get_frame_file(&frame), frame.currentline);
}

void seg_raise_last_error(lua_State *L) {
    seg_env *env = &seg_get_runtime(L)->env;
    /* Copy the message first: any allocation may run a finalizer, which may overwrite it. */
    lua_pushstring(L, env->error);
    if (seg_push_source_location(L)[0])
        lua_pushfstring(L, "%s: %s", lua_tostring(L, -1), lua_tostring(L, -2));
    else
        lua_pop(L, 1);
    lua_error(L);
    abort(); /* lua_error does not return */
}
