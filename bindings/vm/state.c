#include "bindings/vm/state.h"

#include "bindings/vm/guard.h"
#include "bindings/vm/protect.h"

/* A traversal that violates the rules of `next` must behave identically whether or not frames are
 * drawn. */
void seg_invalidate_cursors(segue_runtime *runtime) {
    runtime->vm->stdlib.cursors = (seg_cursor_cache){};
}

static int reserve_slots(lua_State *L) {
    seg_measure_userdata_offsets(L, &seg_get_runtime(L)->vm->object_ids);
    for (int slot = 0; slot < SEG_SLOT_COUNT; slot++) {
        lua_newtable(L);
        seg_get_runtime(L)->vm->slots[slot] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    return 0;
}

bool seg_vm_open(segue_runtime *runtime) {
    runtime->vm = seg_alloc(&runtime->env, sizeof(seg_vm));
    if (!runtime->vm || !seg_guard_start(runtime)) return false;
    lua_State *L = runtime->vm->L = lua_newstate(seg_heap_allocate, runtime->vm);
    if (!L && runtime->vm->heap.is_limit_exceeded)
        return seg_fail_with_status(
            &runtime->env, SEGUE_ERROR_MEMORY,
            "cannot create the Lua state within the `config.script_memory` limit of %zu bytes",
            runtime->config.script_memory);
    if (!L)
        return seg_fail_with_status(&runtime->env, SEGUE_ERROR_MEMORY,
                                    "out of memory while creating the Lua state");
    *(segue_runtime **)lua_getextraspace(L) = runtime;
    return seg_call_protected(runtime, reserve_slots, nullptr);
}

void seg_vm_close(segue_runtime *runtime) {
    runtime->flow.catalog.callbacks = nullptr;
    runtime->hooks = nullptr;
    (void)seg_runtime_enter(runtime); /* never left, so that finalizers cannot re-enter */
    if (!runtime->vm) return;
    seg_watchdog_stop(&runtime->vm->watchdog);
    runtime->vm->heap.is_check_pending = true; /* prevents setting a hook during lua_close */
    if (runtime->vm->L) lua_close(runtime->vm->L);
    seg_slab_pool_release(&runtime->vm->heap.pool);
    seg_free(&runtime->env, runtime->vm);
    runtime->vm = nullptr;
}
