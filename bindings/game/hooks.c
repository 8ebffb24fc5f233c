#include "bindings/game/hooks.h"

#include "bindings/game/digest.h"
#include "bindings/game/host_commands.h"
#include "bindings/game/reload.h"
#include "bindings/screens/notices.h"
#include "bindings/screens/resume.h"
#include "bindings/stdlib/finalizers.h"
#include "bindings/stdlib/random.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/gc_pacer.h"
#include "bindings/vm/protect.h"

static void begin_tick(segue_runtime *runtime) {
    seg_run_finalizers_between_ticks(runtime);
    seg_invalidate_cursors(runtime);
}

static void swap_drawing_state(segue_runtime *runtime) {
    seg_invalidate_cursors(runtime);
    seg_swap_random_state(runtime);
}

static int run_source(lua_State *L) {
    const char *source = lua_touserdata(L, 1);
    seg_push_chunk(L, "eval", source, strlen(source));
    lua_call(L, 0, 0);
    return 0;
}

static bool eval_source(segue_runtime *runtime, const char *source) {
    seg_invalidate_cursors(runtime);
    return seg_call_protected(runtime, run_source, (void *)source);
}

static void collect_garbage(segue_runtime *runtime) { lua_gc(runtime->vm->L, LUA_GCCOLLECT); }

static size_t get_memory_usage(segue_runtime *runtime) {
    return (size_t)lua_gc(runtime->vm->L, LUA_GCCOUNT) * 1024;
}

const seg_script_hooks SEG_LUA_HOOKS = {
    .begin_tick = begin_tick,
    .swap_draw_state = swap_drawing_state,
    .collect_garbage = collect_garbage,
    .eval_source = eval_source,
    .hash_state = seg_digest_scripts,
    .reload_file = seg_reload_script,
    .get_memory_usage = get_memory_usage,
    .replay_host_command = seg_replay_host_command,
    .deliver_notices = seg_deliver_notices,
    .end_frame = seg_gc_pacer_step,
    .run_suspend_command = seg_run_suspend_command,
    .save_resume_state = seg_write_resume_save,
};
