#include "bindings/vm/gc_pacer.h"

#include "bindings/vm/state.h"
#include "runtime/platform/time.h"

/* Collector step sizes. A small step takes about as long as a few hundred clock reads. */
constexpr int SMALL_STEP_LOG2 = 7;
constexpr int DEFAULT_STEP_LOG2 = 13;

/* Automatic collection is deferred by CREDIT_FRAME_COUNT times the bytes allocated in the last
 * frame, plus MIN_CREDIT_BYTES, so it runs only in an allocation burst. */
constexpr int CREDIT_FRAME_COUNT = 4;
constexpr int MIN_CREDIT_BYTES = 256 << 10;

constexpr double MIN_SECONDS_PER_BYTE = 2e-10;
constexpr double MAX_DEBT_SECONDS = 0.004;

/* The target rate is one collection cycle each time a third of the heap size is allocated. */
void seg_gc_pacer_step(segue_runtime *runtime) {
    lua_State *L = runtime->vm->L;
    seg_gc_pacer *pacer = &runtime->vm->gc_pacer;
    const size_t *used_bytes = &runtime->vm->heap.used_bytes;
    size_t allocated_bytes = pacer->previous_used_bytes && *used_bytes > pacer->previous_used_bytes
                                 ? *used_bytes - pacer->previous_used_bytes
                                 : 0;
    pacer->debt_seconds +=
        3 * (double)allocated_bytes * fmax(pacer->seconds_per_byte, MIN_SECONDS_PER_BYTE);
    if (pacer->debt_seconds > MAX_DEBT_SECONDS || lua_gc(L, LUA_GCISRUNNING) != 1) {
        /* The debt exceeds one frame's budget, or the collector is stopped: leave collection to
         * Lua. */
        pacer->debt_seconds = 0;
    } else if (allocated_bytes > 0) {
        lua_gc(L, LUA_GCINC, 0, 0, SMALL_STEP_LOG2);
        bool is_cycle_complete = false, has_stepped = pacer->debt_seconds > 0;
        for (double step_start_time = seg_get_monotonic_seconds();
             pacer->debt_seconds > 0 && !is_cycle_complete;) {
            is_cycle_complete = lua_gc(L, LUA_GCSTEP, 0) == 1;
            double elapsed_seconds = seg_get_monotonic_seconds() - step_start_time;
            step_start_time += elapsed_seconds;
            pacer->debt_seconds -= elapsed_seconds;
            pacer->cycle_seconds += elapsed_seconds;
        }
        lua_gc(L, LUA_GCINC, 0, 0, DEFAULT_STEP_LOG2);
        if (is_cycle_complete)
            *pacer = (seg_gc_pacer){.seconds_per_byte = pacer->cycle_seconds / (double)*used_bytes};
        pacer->debt_seconds = fmax(pacer->debt_seconds, -MAX_DEBT_SECONDS);
        /* Stepping has cleared the collector's own debt; a negative step size adds credit. */
        size_t credit_bytes =
            has_stepped ? CREDIT_FRAME_COUNT * allocated_bytes + MIN_CREDIT_BYTES : allocated_bytes;
        lua_gc(L, LUA_GCSTEP, -(int)(credit_bytes / 1024 + 1));
    }
    pacer->previous_used_bytes = *used_bytes;
}
