#include "bindings/vm/chunks.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/errors.h"
#include "runtime/base/embedded.h"
#include "runtime/base/path.h"

#include <stdlib.h>

extern const seg_embedded_file seg_embedded_scripts[];

/* Marks a module while its chunk runs, to detect a circular require. */
static const char LOADING_SENTINEL;

static int push_bytes(lua_State *L) {
    const seg_bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, bytes->data, bytes->size);
    return 1;
}

bool seg_try_push_file(lua_State *L, const seg_files *files, const char *path) {
    seg_bytes bytes;
    if (!seg_files_read(files, path, &bytes)) return false;
    lua_pushcfunction(L, push_bytes);
    lua_pushlightuserdata(L, &bytes);
    int status = lua_pcall(L, 1, 1, 0);
    seg_free(files->env, bytes.data);
    return status == LUA_OK || lua_error(L);
}

void seg_push_file(lua_State *L, const char *path) {
    seg_raise_unless(L, seg_try_push_file(L, &seg_get_runtime(L)->files, path));
}

static bool is_utf16(const char *source, size_t size) {
    return size >= 2 && (memchr(source, '\0', size < 4 ? size : 4) ||
                         memcmp(source, "\xFF\xFE", 2) == 0 || memcmp(source, "\xFE\xFF", 2) == 0);
}

/* Lua reports a non-ASCII character by its first byte, as in "near '<\194>'". */
static bool is_non_ascii_syntax_error(const char *message) {
    const char *match = strstr(message, "near '<\\");
    return match && strtol(match + strlen("near '<\\"), nullptr, 10) > 0x7F;
}

void seg_push_chunk(lua_State *L, const char *name, const char *source, size_t size) {
    source = seg_skip_byte_order_mark(source, &size);
    const char *chunk_name = lua_pushfstring(L, "@%s", name);
    if (luaL_loadbufferx(L, source, size, chunk_name, "t") == LUA_OK) {
        lua_remove(L, -2);
        return;
    }
    if (is_utf16(source, size))
        lua_pushfstring(L, "%s:1: expected UTF-8 text (the file may be UTF-16); save it as UTF-8",
                        name);
    else if (size > 0 && source[0] == LUA_SIGNATURE[0])
        lua_pushfstring(L, "%s:1: cannot load precompiled Lua bytecode; use the source file", name);
    else if (is_non_ascii_syntax_error(lua_tostring(L, -1)))
        lua_pushfstring(
            L,
            "%s; non-ASCII characters (accents, curly quotes, no-break spaces) are valid only in "
            "strings and comments",
            lua_tostring(L, -1));
    lua_error(L);
}

/* The __close metamethod that runs when run_module exits, so that a module that failed can be
 * required again. */
static int clear_loading_sentinel(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_MODULES);
    lua_rawgeti(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_rawget(L, -3);
    if (lua_touserdata(L, -1) != &LOADING_SENTINEL) return 0;
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawset(L, -3);
    return 0;
}

static int run_module(lua_State *L) {
    const char *path = lua_tostring(L, 1);
    lua_createtable(L, 1, 1);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    lua_pushcfunction(L, clear_loading_sentinel);
    lua_setfield(L, -2, "__close");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);

    seg_push_slot(L, SEG_SLOT_MODULES);
    int modules_index = lua_gettop(L);
    lua_pushlightuserdata(L, (void *)&LOADING_SENTINEL);
    lua_setfield(L, modules_index, path);
    if (seg_get_runtime(L)->reloader.is_enabled) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        seg_call_built_in(L, "reload.modules", "load", 2, 1);
    } else {
        seg_push_file(L, path);
        seg_push_chunk(L, path, lua_tostring(L, -1), lua_rawlen(L, -1));
        lua_pushvalue(L, 2);
        lua_call(L, 1, 1);
    }
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules_index, path);
    return 1;
}

void seg_push_module(lua_State *L, const char *path, const char *argument) {
    seg_env *env = &seg_get_runtime(L)->env;
    seg_path normalized_path;
    seg_raise_unless(L, seg_path_normalize(env, path, &normalized_path));
    seg_push_slot(L, SEG_SLOT_MODULES);
    int type = lua_getfield(L, -1, normalized_path.text);
    lua_remove(L, -2);
    if (lua_touserdata(L, -1) == &LOADING_SENTINEL)
        seg_raise_unless(
            L,
            seg_fail(
                env,
                "circular require: module '%s' is still loading; remove one require from the cycle",
                normalized_path.text));
    if (type != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_pushcfunction(L, run_module);
    lua_pushstring(L, normalized_path.text);
    lua_pushstring(L, argument);
    lua_call(L, 2, 1);
}

void seg_push_data(lua_State *L, const char *name, const char *source, size_t size) {
    seg_push_chunk(L, name, source, size);
    seg_call_built_in(L, "game.data_environment", "createEnvironment", 0, 1);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
}

void seg_push_data_table(lua_State *L, const char *path) {
    seg_push_data(L, path, lua_tostring(L, -1), lua_rawlen(L, -1));
    if (lua_istable(L, -1)) return;
    lua_pushfstring(L, "%s:1: a data file must return a table, got %s", path, luaL_typename(L, -1));
    lua_error(L);
}

void seg_push_built_in_module(lua_State *L, const char *module) {
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    int cache_index = lua_gettop(L);
    if (lua_getfield(L, cache_index, module) == LUA_TNIL) {
        const char *path = lua_pushfstring(L, "%s.lua", luaL_gsub(L, module, ".", "/"));
        const seg_embedded_file *file = seg_embedded_scripts;
        while (file->name && strcmp(file->name, path) != 0) file++;
        if (!file->name) luaL_error(L, "unknown built-in module '%s'", module);
        const char *name = lua_pushfstring(L, SEG_BUILT_IN_PREFIX "%s", path);
        if (luaL_loadbufferx(L, (const char *)file->data, file->size, name, "t") != LUA_OK)
            lua_error(L);
        seg_push_slot(L, SEG_SLOT_BUILT_IN_ENV);
        lua_setupvalue(L, -2, 1);
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, cache_index, module);
    }
    lua_replace(L, cache_index);
    lua_settop(L, cache_index);
}

void seg_call_built_in(lua_State *L, const char *module, const char *function_name,
                       int argument_count, int result_count) {
    seg_push_built_in_module(L, module);
    lua_getfield(L, -1, function_name);
    lua_remove(L, -2);
    lua_insert(L, -argument_count - 1);
    lua_call(L, argument_count, result_count);
}

static int forward_call(lua_State *L) {
    seg_call_built_in(L, lua_tostring(L, lua_upvalueindex(1)), lua_tostring(L, lua_upvalueindex(2)),
                      lua_gettop(L), LUA_MULTRET);
    return lua_gettop(L);
}

void seg_add_built_in_functions(lua_State *L, const char *table_name, const char *module,
                                const char *const *function_names) {
    luaL_getsubtable(L, -1, table_name);
    for (; *function_names; function_names++) {
        lua_pushstring(L, module);
        lua_pushstring(L, *function_names);
        lua_pushcclosure(L, forward_call, 2);
        lua_setfield(L, -2, *function_names);
    }
    lua_pop(L, 1);
}
