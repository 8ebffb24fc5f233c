/* Compiles and runs Lua source: the game's files and the built-in modules. Each function raises a
 * Lua error on failure. */
#ifndef SEG_BINDINGS_VM_CHUNKS_H
#define SEG_BINDINGS_VM_CHUNKS_H

#include "bindings/vm/state.h"

/* Pushes the contents of the game file `path`. */
void seg_push_file(lua_State *L, const char *path);

/* Pushes the contents of `path` in `files`. Returns false if the file cannot be read. */
[[nodiscard]] bool seg_try_push_file(lua_State *L, const seg_files *files, const char *path);

/* Compiles `source` and pushes the function. `name` is the file name in error messages. */
void seg_push_chunk(lua_State *L, const char *name, const char *source, size_t size);

/* Pushes the cached result of the game file `path`. The first call runs the file, with `argument`
 * as its "...". */
void seg_push_module(lua_State *L, const char *path, const char *argument);

/* Runs the `source` of a data file, such as game.lua, and pushes its result. */
void seg_push_data(lua_State *L, const char *name, const char *source, size_t size);

/* As seg_push_data, for the source on top of the stack. The result must be a table. */
void seg_push_data_table(lua_State *L, const char *path);

/* Pushes a built-in module (from scripts/), such as "game.schema". */
void seg_push_built_in_module(lua_State *L, const char *module);

/* Calls `function_name` of a built-in module with the top `argument_count` stack values. */
void seg_call_built_in(lua_State *L, const char *module, const char *function_name,
                       int argument_count, int result_count);

/* Adds the NULL-terminated `function_names` of a built-in module to the subtable `table_name` of
 * the table on top of the stack. The module is loaded on the first call. */
void seg_add_built_in_functions(lua_State *L, const char *table_name, const char *module,
                                const char *const *function_names);

/* The type of the result of seg_push_module, which is on top of the stack, for an error message. */
static inline const char *seg_get_module_type_name(lua_State *L) {
    /* As with `require`, a module that returns nothing yields true. */
    return lua_isboolean(L, -1) && lua_toboolean(L, -1) ? "nothing" : luaL_typename(L, -1);
}

#endif
