/* Implements segue/tools.h. scripts/types/tool_context.lua documents the functions exported to the
 * scripts. */
#include "bindings/devtools/tool_context.h"

#include "bindings/api/create.h"
#include "bindings/game/sandbox.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "runtime/base/path.h"

typedef struct tool_invocation {
    seg_tool_context context;
    const char *module;
    lua_Integer argument;
} tool_invocation;

static int report_fact(lua_State *L) {
    static const char *const FACT_NAMES[] = {"error", "warning", "output", "progress", nullptr};
    seg_tool_context *context = seg_get_tool_context(L);
    segue_tool_fact fact = (segue_tool_fact)seg_check_option(L, 1, -1, FACT_NAMES);
    context->has_error |= fact == SEGUE_TOOL_ERROR;
    if (context->setup->report)
        context->setup->report(context->setup->user, fact, luaL_checkstring(L, 2));
    return 0;
}

static int save_test(lua_State *L) {
    const segue_tool_setup *setup = seg_get_tool_context(L)->setup;
    if (!setup->keep_test) return 0;
    const char *name = seg_check_name(L, 1);
    lua_pushstring(L, setup->keep_test(setup->user, name, seg_check_name(L, 2)));
    return 1;
}

static int lay_out_graph(lua_State *L) {
    const segue_tool_setup *setup = seg_get_tool_context(L)->setup;
    lua_pushstring(L, setup->lay_out(setup->user, seg_check_name(L, 1)));
    return 1;
}

static int push_listing(lua_State *L) {
    const seg_file_listing *listing = lua_touserdata(L, 1);
    lua_createtable(L, (int)listing->count, 0);
    for (size_t i = 0; i < listing->count; i++) {
        lua_pushstring(L, listing->items[i].name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int list_files(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_file_listing listing = {};
    bool is_listed = seg_files_list(&runtime->files, &listing);
    lua_pushcfunction(L, push_listing);
    lua_pushlightuserdata(L, &listing);
    int status = is_listed ? lua_pcall(L, 1, 1, 0) : LUA_OK;
    seg_file_listing_release(&runtime->env, &listing);
    seg_raise_unless(L, is_listed);
    return status == LUA_OK ? 1 : lua_error(L);
}

static int normalize_path(lua_State *L) {
    seg_path path;
    if (!seg_path_normalize(&seg_get_runtime(L)->env, luaL_checkstring(L, 1), &path)) return 0;
    lua_pushstring(L, path.text);
    return 1;
}

static int read_file(lua_State *L) {
    seg_push_file(L, seg_check_name(L, 1));
    return 1;
}

static int compile_source(lua_State *L) {
    size_t size;
    const char *path = seg_check_name(L, 1), *source = luaL_checklstring(L, 2, &size);
    seg_push_chunk(L, path, source, size);
    return 0;
}

typedef struct data_file {
    const char *path, *source;
    size_t size;
    seg_script_ref value;
} data_file;

static int run_and_ref_data(lua_State *L) {
    data_file *file = lua_touserdata(L, 1);
    seg_push_data(L, file->path, file->source, file->size);
    file->value = seg_ref_value(L, -1);
    return 0;
}

/* Runs in a nested seg_call_protected call, so that the timeout applies. */
static int run_data_file(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    data_file file = {.path = seg_check_name(L, 1)};
    file.source = luaL_checklstring(L, 2, &file.size);
    seg_raise_unless(L, seg_call_protected(runtime, run_and_ref_data, &file));
    seg_push_value(L, file.value);
    seg_unref_value(runtime, file.value);
    return 1;
}

static int get_callback_names(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; i < SEG_CALLBACK_COUNT; i++) {
        lua_pushstring(L, SEG_CALLBACK_NAMES[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int run_script(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"report", report_fact},           {"saveTest", save_test},
        {"layoutGraph", lay_out_graph},    {"listFiles", list_files},
        {"normalizePath", normalize_path}, {"readFile", read_file},
        {"compile", compile_source},       {"getCallbackNames", get_callback_names},
        {"runData", run_data_file},        {nullptr, nullptr}};
    tool_invocation *invocation = lua_touserdata(L, 1);
    uint64_t seed = invocation->context.setup->config.seed;
    seg_disable_timeout(L);
    seg_open_sandbox(L, seed);
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    luaL_getsubtable(L, -1, "tool_context");
    const luaL_Reg *const function_lists[] = {FUNCTIONS, SEG_REMOTE_GAME_FUNCTIONS};
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(function_lists); i++) {
        lua_pushlightuserdata(L, &invocation->context);
        luaL_setfuncs(L, function_lists[i], 1);
    }
    lua_pushinteger(L, invocation->argument);
    lua_pushinteger(L, (lua_Integer)seed);
    seg_call_built_in(L, invocation->module, "run", 2, 0);
    return 0;
}

static segue_status run_tool(const segue_tool_setup *setup, const char *module,
                             lua_Integer argument) {
    if (!setup) return SEGUE_ERROR_CALL;
    tool_invocation invocation = {{setup}, module, argument};
    segue_config config = setup->config;
    segue_status status = seg_create_empty_runtime(&config, &invocation.context.runtime);
    if (status != SEGUE_OK) return status;
    seg_env *env = &invocation.context.runtime->env;
    status = seg_runtime_get_status(
        invocation.context.runtime,
        seg_call_protected(invocation.context.runtime, run_script, &invocation));
    if (status != SEGUE_OK) seg_log_text(env, SEGUE_LOG_ERROR, env->error);
    seg_stop_remote_game(&invocation.context);
    seg_string_list_release(env, &invocation.context.warnings);
    (void)segue_destroy(invocation.context.runtime); /* fails only if not idle */
    return status == SEGUE_OK && invocation.context.has_error ? SEGUE_ERROR_GAME : status;
}

segue_status segue_check(const segue_tool_setup *setup) {
    return run_tool(setup, "tools.check.main", 0);
}

segue_status segue_graph(const segue_tool_setup *setup, segue_graph_format format) {
    if (!setup || (unsigned)format > SEGUE_GRAPH_HTML ||
        (format == SEGUE_GRAPH_HTML && !setup->lay_out))
        return SEGUE_ERROR_CALL;
    return run_tool(setup, "tools.graph.main", format + 1);
}

segue_status segue_explore(const segue_tool_setup *setup, int64_t ticks) {
    return ticks >= 0 ? run_tool(setup, "tools.explore.main", ticks) : SEGUE_ERROR_CALL;
}
