#include "bindings/screens/host_calls.h"

#include "bindings/screens/screen.h"
#include "bindings/values/host_value.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "runtime/engine/suspension.h"

#include <stdckdint.h>

static int add_result(lua_State *L) {
    seg_vm *vm = seg_get_runtime(L)->vm;
    seg_push_value(L, vm->host.results);
    lua_getfield(L, -1, "n");
    lua_Integer result_count = lua_tointeger(L, -1) + 1;
    seg_push_host_value(L, lua_touserdata(L, 1));
    lua_rawseti(L, 2, result_count);
    lua_pushinteger(L, result_count);
    lua_setfield(L, 2, "n");
    return 0;
}

bool seg_add_host_result(segue_runtime *runtime, const segue_value *result) {
    return seg_call_protected(runtime, add_result, (void *)result);
}

/* Until the matching finish_host_call, the runtime rejects API calls that are not allowed inside a
 * callback. */
static bool begin_host_call(segue_runtime *runtime) {
    bool was_busy = seg_runtime_enter(runtime);
    runtime->env.error[0] = '\0';
    seg_watchdog_set_waiting(&runtime->vm->watchdog, true);
    return was_busy;
}

/* Pushes the table that scripts/core/host.lua expects, with `error` set unless `status` is
 * SEGUE_OK. */
static void finish_host_call(lua_State *L, bool was_busy, segue_status status,
                             const char *callback_kind, const char *name) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_runtime_leave(runtime, was_busy);
    seg_watchdog_set_waiting(&runtime->vm->watchdog, false);
    if (status != SEGUE_OK)
        lua_pushfstring(L, "host %s '%s': %s", callback_kind, name,
                        runtime->env.error[0] ? runtime->env.error
                                              : "failed without an error message");
    else
        lua_pushnil(L);
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, "error");
}

static int call_host_function(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    const char *name = lua_tostring(L, 1);
    const segue_function *function = runtime->config.functions;
    while (function && function->name && strcmp(function->name, name) != 0) function++;
    if (!function || !function->name) return luaL_error(L, "unknown host function '%s'", name);

    int argument_count = lua_gettop(L) - 1;
    luaL_checkstack(L, argument_count + LUA_MINSTACK, nullptr);
    segue_value *arguments = lua_newuserdatauv(L, (size_t)argument_count * sizeof *arguments, 0);
    for (int i = 0; i < argument_count; i++)
        arguments[i] = *seg_convert_to_host_value(L, i + 2, false);
    segue_value argument_list = segue_list(arguments, (size_t)argument_count);
    lua_newtable(L);
    seg_script_ref previous_results = runtime->vm->host.results, results = seg_ref_value(L, -1);
    runtime->vm->host.results = results;
    bool was_busy = begin_host_call(runtime);
    segue_status status = function->call(runtime, function->user, &argument_list);
    runtime->vm->host.results = previous_results;
    seg_unref_value(runtime, results);
    finish_host_call(L, was_busy, status, "function", name);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "results");
    return 1;
}

void seg_define_host_functions(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    const segue_function *functions = runtime->config.functions;
    if (!functions && !seg_journal_has_value(runtime, "functions")) return;
    lua_newtable(L);
    for (int i = 0; functions && functions[i].name; i++) {
        if (!functions[i].call)
            luaL_error(L, "host function '%s': `call` must not be NULL", functions[i].name);
        lua_pushstring(L, functions[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    seg_call_built_in(L, "core.host", "defineFunctions", 1, 0);
}

void seg_validate_host_screens(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    for (const segue_screen_class *screen_class = runtime->config.screens;
         screen_class && screen_class->name; screen_class++) {
        const seg_screen_definition *definition =
            seg_catalog_find_screen(&runtime->flow.catalog, screen_class->name);
        if (definition && !definition->spec.script) continue;
        if (definition)
            seg_fail(&runtime->env, "screen '%s' has a script; declare it with host = true",
                     screen_class->name);
        seg_raise_unless(
            L, seg_fail(&runtime->env, "invalid host screen class: %s", runtime->env.error));
    }
}

typedef struct screen_call {
    const segue_screen_class *screen_class;
    segue_screen screen;
    const seg_screen_call *call;
} screen_call;

static segue_status dispatch_callback(const screen_call *invocation, const segue_value *value) {
    const segue_screen_class *screen_class = invocation->screen_class;
    const segue_screen *screen = &invocation->screen;
    const seg_screen_call *call = invocation->call;
    segue_status (*unary_callback)(const segue_screen *) = nullptr;
    switch (call->callback) {
    case SEG_CALL_LOAD: return screen_class->load ? screen_class->load(screen, value) : SEGUE_OK;
    case SEG_CALL_RESULT:
        return screen_class->result ? screen_class->result(screen, value, call->name) : SEGUE_OK;
    case SEG_CALL_MESSAGE:
        return screen_class->message ? screen_class->message(screen, call->name, value) : SEGUE_OK;
    case SEG_CALL_UPDATE:
        return screen_class->update ? screen_class->update(screen, call->number_arguments[0])
                                    : SEGUE_OK;
    case SEG_CALL_DRAW:
        return screen_class->draw ? screen_class->draw(screen, call->number_arguments[0])
                                  : SEGUE_OK;
    case SEG_CALL_RESIZE:
        return screen_class->resize ? screen_class->resize(screen, (int)call->number_arguments[0],
                                                           (int)call->number_arguments[1])
                                    : SEGUE_OK;
    case SEG_CALL_UNLOAD: unary_callback = screen_class->unload; break;
    case SEG_CALL_FOCUS: unary_callback = screen_class->focus; break;
    case SEG_CALL_BLUR: unary_callback = screen_class->blur; break;
    case SEG_CALL_HANDLE_INPUT: unary_callback = screen_class->handle_input; break;
    case SEG_CALL_LOW_MEMORY: unary_callback = screen_class->low_memory; break;
    default: break;
    }
    return unary_callback ? unary_callback(screen) : SEGUE_OK;
}

static int invoke_screen_callback(lua_State *L) {
    static const segue_value NIL = {SEGUE_NIL};
    const screen_call *invocation = lua_touserdata(L, 1);
    seg_push_value(L, invocation->call->value);
    const segue_value *value =
        invocation->call->value ? seg_convert_to_host_value(L, -1, true) : &NIL;
    bool was_busy = begin_host_call(seg_get_runtime(L));
    const segue_screen_class *screen_class = invocation->screen_class;
    segue_status status = screen_class ? dispatch_callback(invocation, value) : SEGUE_OK;
    finish_host_call(L, was_busy, status, "screen", screen_class ? screen_class->name : "");
    return 1;
}

/* Lua aligns userdata only for its own types, so the block is padded and aligned to max_align_t. */
static void *get_instance_data(lua_State *L, int storage_index,
                               const segue_screen_class *screen_class) {
    constexpr int ALIGNMENT = alignof(max_align_t);
    if (lua_rawgeti(L, storage_index, 1) == LUA_TNIL) {
        size_t padded_size;
        if (ckd_add(&padded_size, screen_class->size, ALIGNMENT))
            seg_raise_unless(
                L, seg_fail(&seg_get_runtime(L)->env,
                            "host screen class '%s': `size` must be at most %zu bytes, got %zu",
                            screen_class->name, SIZE_MAX - ALIGNMENT, screen_class->size));
        memset(lua_newuserdatauv(L, padded_size, 0), 0, padded_size);
        lua_pushvalue(L, -1);
        lua_rawseti(L, storage_index, 1);
    }
    char *bytes = lua_touserdata(L, -1);
    return bytes + (ALIGNMENT - (uintptr_t)bytes % ALIGNMENT) % ALIGNMENT;
}

void seg_call_host_screen(lua_State *L, seg_screen *screen, const seg_screen_call *call,
                          int storage_index) {
    segue_runtime *runtime = seg_get_runtime(L);
    const segue_screen_class *screen_class = runtime->config.screens;
    while (screen_class && screen_class->name &&
           strcmp(screen_class->name, seg_screen_get_name(screen)) != 0)
        screen_class++;
    if (screen_class && !screen_class->name) screen_class = nullptr;
    if (!screen_class && !runtime->player.is_replaying) return;
    screen_call invocation = {
        screen_class,
        {runtime, screen->id, screen_class ? screen_class->user : nullptr,
         screen_class ? get_instance_data(L, storage_index, screen_class) : nullptr},
        call};
    lua_pushinteger(L, (lua_Integer)screen->id);
    lua_pushstring(L, SEG_CALLBACK_NAMES[call->callback]);
    lua_pushcfunction(L, invoke_screen_callback);
    lua_pushlightuserdata(L, &invocation);
    seg_call_built_in(L, "core.host", "callScreen", 4, 1);
    if (!lua_isnil(L, -1)) lua_error(L);
}

static int get_screen(lua_State *L) {
    const seg_screen *screen =
        seg_runtime_find_loaded_screen(seg_get_runtime(L), (uint64_t)luaL_checkinteger(L, 1));
    if (!screen) seg_raise_last_error(L);
    seg_push_screen_handle(L, screen);
    return 1;
}

static int get_input(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_INPUT);
    return 1;
}

static int post_message(lua_State *L) {
    const char *name = seg_check_name(L, 1);
    seg_raise_unless(L,
                     seg_flow_post_message(&seg_get_runtime(L)->flow, name, seg_ref_value(L, 2)));
    return 0;
}

static int set_suspended(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_runtime_notify_suspension(runtime, lua_toboolean(L, 1));
    return 0;
}

const luaL_Reg SEG_HOST_NATIVES[] = {
    {"callFunction", call_host_function}, {"getScreen", get_screen},       {"getInput", get_input},
    {"postMessage", post_message},        {"setSuspended", set_suspended}, {nullptr, nullptr}};

typedef struct host_message {
    const char *name;
    seg_script_ref value;
} host_message;

static int notify_listener(lua_State *L) {
    const host_message *message = lua_touserdata(L, 1);
    lua_pushstring(L, message->name);
    seg_push_value(L, message->value);
    seg_call_built_in(L, "core.host", "dispatchMessage", 2, 0);
    return 0;
}

bool seg_dispatch_host_message(void *runtime, const char *name, seg_script_ref value) {
    return seg_call_protected(runtime, notify_listener, &(host_message){name, value});
}

void seg_open_host(lua_State *L) {
    seg_add_built_in_functions(L, "host", "core.host",
                               (const char *const[]){"on", "send", nullptr});
}
