/* Aborts a script that exceeds its time or memory limit, or that the host interrupts. A Lua hook
 * slows scripts, so it is set only when needed. */
#ifndef SEG_BINDINGS_VM_GUARD_H
#define SEG_BINDINGS_VM_GUARD_H

#include "bindings/vm/state.h"

/* Reads the limits from `runtime->config` and starts the watchdog. Call before creating the Lua
 * state. */
[[nodiscard]] bool seg_guard_start(segue_runtime *runtime);

/* Call around each entry into Lua. Only the outermost entry is timed: seg_guard_enter returns true
 * for it, and seg_guard_leave ends it. */
bool seg_guard_enter(seg_vm *vm);
void seg_guard_leave(seg_vm *vm);

/* Extends the timeout of the current entry to `load_seconds`. */
void seg_use_load_timeout(lua_State *L);

/* Disables the timeout of the current entry, so that each nested entry is timed separately. */
void seg_disable_timeout(lua_State *L);

/* Sets the error for an exceeded script memory limit, and returns false. */
bool seg_fail_script_memory_limit(segue_runtime *runtime);

/* Makes the running script check its limits before its next instruction. `user` is the seg_vm. */
void seg_set_hooks(void *user);

/* Whether the running script is being aborted. No hook runs while the abort error is handled, so no
 * game code may run either. */
static inline bool seg_is_aborting(const seg_vm *vm) {
    return vm->guard.interrupt_reason || vm->guard.abort_message[0];
}

/* Wrappers of lua_resume and lua_resetthread. Lua hooks are per coroutine, so these track the
 * running coroutine and set its hook when needed. */
[[nodiscard]] int seg_resume_coroutine(lua_State *thread, lua_State *caller, int argument_count,
                                       int *result_count);
[[nodiscard]] int seg_close_coroutine(lua_State *thread, lua_State *caller);

#endif
