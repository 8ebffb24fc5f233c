#include "bindings/vm/guard.h"

#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"

#include <stdio.h>

/* Including the watchdog's latency, a timeout is raised within two seconds. */
constexpr double DEFAULT_SCRIPT_SECONDS = 1.5;
constexpr double DEFAULT_LOAD_SECONDS = 20;
constexpr size_t DEFAULT_SCRIPT_MEMORY = (size_t)512 << 20;

/* Instructions that a built-in script may still run after an abort, to complete a state change or
 * to roll back a reload. */
constexpr int GRACE_INSTRUCTIONS = 500000;

/* Lua 5.4.4 does not track the C stack depth across the closing of a coroutine. */
constexpr int MAX_NESTED_CLOSES = 8;

static bool validate_timeout(seg_env *env, const char *field_name, double seconds) {
    return seconds >= 0 ||
           seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                "segue_create: `config.%s` must be non-negative, got %g",
                                field_name, seconds);
}

bool seg_guard_start(segue_runtime *runtime) {
    segue_config *config = &runtime->config;
    seg_vm *vm = runtime->vm;
    if (!validate_timeout(&runtime->env, "script_seconds", config->script_seconds) ||
        !validate_timeout(&runtime->env, "load_seconds", config->load_seconds))
        return false;
    if (config->script_seconds == 0) config->script_seconds = DEFAULT_SCRIPT_SECONDS;
    if (config->load_seconds == 0)
        config->load_seconds = fmax(DEFAULT_LOAD_SECONDS, config->script_seconds);
    if (config->script_memory == 0) config->script_memory = DEFAULT_SCRIPT_MEMORY;
    vm->heap = (seg_heap){
        {&runtime->env}, config->script_memory, .threshold_bytes = config->script_memory};
    return seg_watchdog_start(&runtime->env, &vm->watchdog,
                              fmin(config->script_seconds, config->load_seconds), seg_set_hooks,
                              vm);
}

bool seg_guard_enter(seg_vm *vm) {
    if (seg_watchdog_get_run_id(&vm->watchdog)) return false;
    seg_watchdog_begin_run(&vm->watchdog, seg_get_runtime(vm->L)->config.script_seconds);
    return true;
}

void seg_guard_leave(seg_vm *vm) {
    seg_watchdog_end_run(&vm->watchdog);
    vm->guard.abort_message[0] = '\0';
    if (vm->heap.used_bytes <= vm->heap.limit_bytes)
        vm->heap.threshold_bytes = vm->heap.limit_bytes;
}

void seg_use_load_timeout(lua_State *L) {
    const segue_runtime *runtime = seg_get_runtime(L);
    seg_watchdog_set_timeout(&runtime->vm->watchdog, runtime->config.load_seconds);
}

void seg_disable_timeout(lua_State *L) { seg_watchdog_end_run(&seg_get_runtime(L)->vm->watchdog); }

bool seg_fail_script_memory_limit(segue_runtime *runtime) {
    return seg_fail(&runtime->env,
                    "script memory exceeds the limit of %g MiB; check for unbounded growth",
                    (double)runtime->vm->heap.limit_bytes / (1 << 20));
}

/* After an error, the threshold is raised slightly above the current usage, so that an unload or a
 * reload can run and free memory. */
static bool check_memory_limit(lua_State *L, seg_heap *heap) {
    if (!heap->is_check_pending) return true;
    lua_gc(L, LUA_GCCOLLECT);
    heap->is_check_pending = false;
    if (heap->used_bytes <= heap->threshold_bytes) return true;
    heap->threshold_bytes = heap->used_bytes + heap->limit_bytes / 16;
    return seg_fail_script_memory_limit(seg_get_runtime(L));
}

static bool check_time_limit(segue_runtime *runtime) {
    seg_watchdog *watchdog = &runtime->vm->watchdog;
    seg_watchdog_poll(watchdog);
    if (!seg_watchdog_has_timed_out(watchdog)) return true;
    runtime->vm->guard.exceeded_seconds = watchdog->timeout_seconds;
    return seg_fail(&runtime->env, "script timed out after %g seconds; check for an infinite loop",
                    (double)watchdog->timeout_seconds);
}

/* Stores the abort message once, so that it keeps its original source location however often a
 * pcall catches the error. */
static void check_limits(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_vm *vm = runtime->vm;
    if (check_memory_limit(L, &vm->heap) && check_time_limit(runtime)) return;
    seg_add_error_location(&runtime->env, seg_push_source_location(L));
    lua_pop(L, 1);
    snprintf(vm->guard.abort_message, sizeof vm->guard.abort_message, "%.*s",
             (int)sizeof vm->guard.abort_message - 1, runtime->env.error);
    vm->guard.grace_instructions = GRACE_INSTRUCTIONS;
}

static bool is_built_in_frame(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "S", frame);
    return seg_is_built_in_source(frame->source);
}

static void set_hook_if_needed(seg_vm *vm, lua_State *thread);

/* Runs before every instruction, so a script cannot continue by catching the error with pcall. */
static void on_count_hook(lua_State *L, lua_Debug *frame) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_vm *vm = runtime->vm;
    if (vm->guard.interrupt_reason) {
        /* The error must reach the test reporter, which is a built-in script. */
        if (vm->guard.are_built_ins_exempt && is_built_in_frame(L, frame)) return;
        seg_raise_unless(L, seg_fail(&runtime->env, "%s", vm->guard.interrupt_reason));
    }
    if (!vm->guard.abort_message[0]) check_limits(L);
    if (!vm->guard.abort_message[0]) {
        lua_sethook(L, nullptr, 0, 0);
        set_hook_if_needed(vm, L); /* a signal may have just arrived */
    } else if (vm->guard.grace_instructions > 0 && is_built_in_frame(L, frame)) {
        vm->guard.grace_instructions--;
    } else {
        lua_pushstring(L, vm->guard.abort_message);
        lua_error(L);
    }
}

static void set_hook(lua_State *thread) {
    if (thread) lua_sethook(thread, on_count_hook, LUA_MASKCOUNT, 1);
}

static void set_hook_if_needed(seg_vm *vm, lua_State *thread) {
    if (seg_is_aborting(vm) || vm->heap.is_check_pending ||
        seg_watchdog_has_timed_out(&vm->watchdog))
        set_hook(thread);
}

void seg_set_hooks(void *user) {
    seg_vm *vm = user;
    set_hook(vm->L);
    set_hook(atomic_load_explicit(&vm->guard.coroutine, memory_order_acquire));
}

/* Returns the coroutine that was running. */
static lua_State *switch_coroutine(seg_vm *vm, lua_State *thread) {
    lua_State *previous_coroutine =
        atomic_load_explicit(&vm->guard.coroutine, memory_order_relaxed);
    atomic_store_explicit(&vm->guard.coroutine, thread, memory_order_release);
    seg_watchdog_poll(&vm->watchdog);
    set_hook_if_needed(vm, thread);
    return previous_coroutine;
}

int seg_resume_coroutine(lua_State *thread, lua_State *caller, int argument_count,
                         int *result_count) {
    seg_vm *vm = seg_get_runtime(thread)->vm;
    lua_State *previous_coroutine = switch_coroutine(vm, thread);
    int status = lua_resume(thread, caller, argument_count, result_count);
    switch_coroutine(vm, previous_coroutine);
    return status;
}

/* Lua calls no hook in a coroutine that a hook has aborted, so its __close metamethods could run
 * indefinitely. */
int seg_close_coroutine(lua_State *thread, lua_State *caller) {
    seg_vm *vm = seg_get_runtime(caller)->vm;
    bool was_aborted = lua_status(thread) > LUA_YIELD && lua_gethook(thread) == on_count_hook;
    if (was_aborted || vm->guard.close_depth == MAX_NESTED_CLOSES) {
        luaL_checkstack(caller, 1, nullptr);
        lua_pushstring(caller, was_aborted ? "coroutine was aborted" : "C stack overflow");
        if (!was_aborted || !lua_checkstack(thread, 1)) lua_error(caller);
        lua_xmove(caller, thread, 1);
        return LUA_ERRRUN;
    }
    lua_State *previous_coroutine = switch_coroutine(vm, thread);
    vm->guard.close_depth++;
    int status = lua_resetthread(thread);
    vm->guard.close_depth--;
    switch_coroutine(vm, previous_coroutine);
    return status;
}
