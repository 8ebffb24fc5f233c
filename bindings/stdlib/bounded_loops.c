#include "bindings/stdlib/bounded_loops.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"

#include <stdckdint.h>

/* The most items that a table can hold under the default script memory limit. */
constexpr int MAX_MOVE_COUNT = 1 << 25;

static int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

static int repeat_string(lua_State *L) {
    size_t length, separator_length;
    luaL_checklstring(L, 1, &length);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator_length);
    if (length + separator_length == 0) return lua_pushliteral(L, "") != nullptr;
    segue_runtime *runtime = seg_get_runtime(L);
    size_t total_size;
    seg_raise_unless(L, count <= 1 ||
                            (!ckd_mul(&total_size, count, length + separator_length) &&
                             total_size <= runtime->vm->heap.limit_bytes) ||
                            seg_fail_script_memory_limit(runtime));
    return call_original(L);
}

static void check_move_range(lua_State *L, lua_Integer first_index, lua_Integer last_index) {
    if (last_index > first_index &&
        (lua_Unsigned)last_index - (lua_Unsigned)first_index >= MAX_MOVE_COUNT)
        luaL_error(L, "table.move: range %I to %I exceeds the limit of %d items", first_index,
                   last_index, MAX_MOVE_COUNT);
}

static int move_items(lua_State *L) {
    lua_Integer first_index = luaL_checkinteger(L, 2);
    check_move_range(L, first_index, luaL_checkinteger(L, 3));
    return call_original(L);
}

static int raise_read_only_error(lua_State *L) {
    return luaL_error(L, "the string metatable is read-only; add methods to `string` instead");
}

/* Pushes an empty table and then its metatable, whose __index is the table at `fallback_index`. */
static void push_proxy_table(lua_State *L, int fallback_index) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, fallback_index);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -3);
}

/* A game may add methods to `string`, but cannot replace the methods that the built-in scripts
 * use. */
static void freeze_string_methods(lua_State *L) {
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_getglobal(L, "string");
    int library_index = lua_gettop(L), metatable_index = library_index - 1;
    push_proxy_table(L, library_index);
    lua_insert(L, -2);
    seg_copy_fields(L, library_index);
    lua_setfield(L, metatable_index, "__index");
    /* getmetatable returns a read-only { __index = string }. */
    lua_createtable(L, 0, 1);
    seg_copy_fields(L, -2);
    push_proxy_table(L, lua_gettop(L));
    lua_pushcfunction(L, raise_read_only_error);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 1);
    lua_setfield(L, metatable_index, "__metatable");
    lua_settop(L, metatable_index - 2);
}

void seg_open_bounded_loops(lua_State *L) {
    seg_wrap_function(L, "string", "rep", repeat_string);
    seg_wrap_function(L, "table", "move", move_items);
    freeze_string_methods(L);
}
