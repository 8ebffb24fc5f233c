/* Source locations in the game's code, and Lua errors that carry them. */
#ifndef SEG_BINDINGS_VM_ERRORS_H
#define SEG_BINDINGS_VM_ERRORS_H

#include "bindings/vm/state.h"

/* The chunk name prefix of every built-in module. */
#define SEG_BUILT_IN_PREFIX "=[segue] "

/* `source` is the field of a lua_Debug. */
bool seg_is_built_in_source(const char *source);

/* Advances `*level` past the next stack frame of the game's own code, and fills `frame`. */
bool seg_find_game_frame(lua_State *L, int *level, lua_Debug *frame);

/* The full file name of `frame`. Lua truncates a long `short_src`, which an editor cannot open. */
const char *seg_get_frame_file(const lua_Debug *frame);

/* Pushes "file:line" of the nearest frame of the game's own code, or "" if there is none. */
const char *seg_push_source_location(lua_State *L);

/* Raises the runtime's last error as a Lua error, prefixed with that source location. */
[[noreturn]] void seg_raise_last_error(lua_State *L);

static inline void seg_raise_unless(lua_State *L, bool ok) {
    if (!ok) seg_raise_last_error(L);
}

#endif
