/* The native context of the tools, which are scripts in scripts/tools. A tool runs in a separate
 * runtime without a game, so it outlives the game runtimes that it creates and does not affect
 * them. */
#ifndef SEG_BINDINGS_DEVTOOLS_TOOL_CONTEXT_H
#define SEG_BINDINGS_DEVTOOLS_TOOL_CONTEXT_H

#include "bindings/devtools/session.h"

#include <segue/tools.h>

typedef struct seg_tool_context {
    const segue_tool_setup *setup;
    segue_runtime *runtime;      /* runs the tool's scripts */
    segue_runtime *game_runtime; /* runs the game; may be NULL */
    seg_test_session session;
    seg_string_list warnings;        /* logged by the game runtimes */
    char last_error[SEG_ERROR_SIZE]; /* the last error that a game runtime logged */
    bool has_error;
} seg_tool_context;

/* The context is the upvalue of each function of the module "tool_context". */
static inline seg_tool_context *seg_get_tool_context(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

/* The functions of that module that operate on the game runtime. */
extern const luaL_Reg SEG_REMOTE_GAME_FUNCTIONS[];

void seg_stop_remote_game(seg_tool_context *context);

/* Creates the module "probe" in a game runtime. */
void seg_open_probe(lua_State *L);

#endif
