#include "bindings/game/sandbox.h"

#include "bindings/game/inspect.h"
#include "bindings/game/native.h"
#include "bindings/game/reload.h"
#include "bindings/game/segue.h"
#include "bindings/stdlib/bounded_loops.h"
#include "bindings/stdlib/external_inputs.h"
#include "bindings/stdlib/finalizers.h"
#include "bindings/stdlib/protected_calls.h"
#include "bindings/stdlib/random.h"
#include "bindings/stdlib/sort.h"
#include "bindings/stdlib/traversal.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/tostring.h"
#include "runtime/base/path.h"

#include <lualib.h>

/* The log takes a C string, which would end at the first NUL byte. */
static void escape_nul_bytes(lua_State *L) {
    const char *text = lua_tostring(L, -1), *end = text + lua_rawlen(L, -1);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (; text <= end; text += strlen(text) + 1) {
        luaL_addstring(&buffer, text);
        if (text + strlen(text) < end) luaL_addstring(&buffer, "\\0");
    }
    luaL_pushresult(&buffer);
}

static int print_values(lua_State *L) {
    int argument_count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= argument_count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        seg_push_tostring(L, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    if (strlen(lua_tostring(L, -1)) < lua_rawlen(L, -1)) escape_nul_bytes(L);
    segue_runtime *runtime = seg_get_runtime(L);
    seg_watchdog_set_waiting(&runtime->vm->watchdog, true);
    seg_log_text(&runtime->env, SEGUE_LOG_PRINT, lua_tostring(L, -1));
    seg_watchdog_set_waiting(&runtime->vm->watchdog, false);
    return 0;
}

/* Forces the mode "t": precompiled bytecode can violate memory safety. */
static int load_text_chunk(lua_State *L) {
    constexpr int MODE_INDEX = 3;
    if (lua_gettop(L) < MODE_INDEX) lua_settop(L, MODE_INDEX);
    lua_pushliteral(L, "t");
    lua_replace(L, MODE_INDEX);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static bool has_file(segue_runtime *runtime, const char *raw_path) {
    seg_path path;
    return seg_path_normalize(&runtime->env, raw_path, &path) &&
           seg_files_contains(&runtime->files, path.text);
}

static void push_module_path(lua_State *L, const char *name) {
    segue_runtime *runtime = seg_get_runtime(L);
    const char *stem = luaL_gsub(L, name, ".", "/");
    const char *file_path = lua_pushfstring(L, "%s.lua", stem);
    const char *init_path = lua_pushfstring(L, "%s/init.lua", stem);
    seg_path path;
    seg_raise_unless(
        L, seg_path_normalize(&runtime->env,
                              !has_file(runtime, file_path) && has_file(runtime, init_path)
                                  ? init_path
                                  : file_path,
                              &path));
    lua_pushstring(L, path.text);
}

/* The upvalue maps a name to a library table, or to the path of a loaded module. */
static int require_module(lua_State *L) {
    const char *name = seg_check_name(L, 1);
    lua_settop(L, 1);
    int cached_type = lua_getfield(L, lua_upvalueindex(1), name);
    if (cached_type == LUA_TTABLE) return 1;
    if (cached_type == LUA_TNIL) push_module_path(L, name);
    int path_index = lua_gettop(L);
    seg_push_module(L, lua_tostring(L, path_index), name);
    lua_pushvalue(L, path_index);
    lua_setfield(L, lua_upvalueindex(1), name);
    if (!seg_get_runtime(L)->reloader.is_enabled) return 1;
    lua_pushvalue(L, path_index);
    lua_pushvalue(L, -2);
    seg_call_built_in(L, "reload.modules", "recordRequire", 2, 0);
    return 1;
}

static int require_built_in(lua_State *L) {
    seg_push_built_in_module(L, luaL_checkstring(L, 1));
    return 1;
}

static const luaL_Reg LIBRARIES[] = {
    {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
    {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
    {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
};

static const struct {
    segue_grant grant;
    luaL_Reg library;
} GRANTABLE_LIBRARIES[] = {{SEGUE_GRANT_IO, {LUA_IOLIBNAME, luaopen_io}},
                           {SEGUE_GRANT_OS, {LUA_OSLIBNAME, luaopen_os}},
                           {SEGUE_GRANT_DEBUG, {LUA_DBLIBNAME, luaopen_debug}},
                           {SEGUE_GRANT_NATIVE, {LUA_LOADLIBNAME, luaopen_package}}};

static void add_library(lua_State *L, const luaL_Reg *library) {
    luaL_requiref(L, library->name, library->func, true);
    lua_setfield(L, -2, library->name);
}

static void open_libraries(lua_State *L) {
    unsigned grants = seg_get_runtime(L)->config.grants;
    lua_newtable(L);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(LIBRARIES); i++) add_library(L, &LIBRARIES[i]);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(GRANTABLE_LIBRARIES); i++)
        if (grants & GRANTABLE_LIBRARIES[i].grant) add_library(L, &GRANTABLE_LIBRARIES[i].library);
    lua_pushcclosure(L, require_module, 1);
    lua_setglobal(L, "require");
    lua_register(L, "print", print_values);
    if (grants & SEGUE_GRANT_NATIVE) return;
    seg_wrap_function(L, LUA_GNAME, "load", load_text_chunk);
    lua_pushnil(L);
    lua_setglobal(L, "dofile");
    lua_pushnil(L);
    lua_setglobal(L, "loadfile");
}

/* The built-in scripts get copies, so that they still work when a game replaces a function. */
static void copy_globals_for_built_ins(lua_State *L) {
    lua_pushglobaltable(L);
    seg_push_slot(L, SEG_SLOT_BUILT_IN_ENV);
    seg_copy_fields(L, -2);
    for (size_t i = 1; i < SEG_ELEMENT_COUNT(LIBRARIES); i++) {
        lua_getglobal(L, LIBRARIES[i].name);
        lua_newtable(L);
        seg_copy_fields(L, -2);
        lua_setfield(L, -3, LIBRARIES[i].name);
        lua_pop(L, 1);
    }
    lua_pushcfunction(L, require_built_in);
    lua_setfield(L, -2, "require");
    lua_pop(L, 2);
}

void seg_open_sandbox(lua_State *L, uint64_t seed) {
    open_libraries(L);
    seg_open_inspect(L);
    seg_open_traversal(L);
    seg_open_stable_sort(L);
    seg_open_random(L, seed);
    seg_open_tostring(L);
    seg_open_external_inputs(L);
    seg_open_protected_calls(L);
    seg_open_finalizers(L);
    seg_open_bounded_loops(L);
    seg_open_segue(L);
    copy_globals_for_built_ins(L);
    seg_open_native(L);
}
