/* Times scripts from a separate thread, so that a normal frame needs no hook and no clock read.
 *
 * Another thread may set Lua's hook only while the script neither frees a call frame nor starts a
 * pcall. Both operations therefore call seg_watchdog_poll first, where a script that has timed out
 * sets the hook itself. The watchdog thread sets the hook only if the script has not polled for a
 * full timer period. */
#ifndef SEG_BINDINGS_VM_WATCHDOG_H
#define SEG_BINDINGS_VM_WATCHDOG_H

#include "runtime/platform/timer_thread.h"

#include <stdatomic.h>

/* A run is one outermost entry into Lua, including its nested calls. Run ids start at 1. */
typedef struct seg_watchdog {
    seg_timer_thread timer_thread;
    void (*set_hook)(void *user);
    void *user;

    _Atomic uint64_t run_id;           /* 0 between runs */
    _Atomic double timeout_seconds;    /* the timeout of the current run */
    _Atomic uint64_t wait_id;          /* the wait in progress, or 0 */
    _Atomic uint64_t timed_out_run_id; /* the last run that timed out */
    uint64_t acknowledged_run_id;      /* the last timeout that the script thread has seen */
    uint64_t last_id;

    uint64_t previous_run_id,
        previous_wait_id; /* only the watchdog thread uses these three fields */
    double elapsed_seconds;
} seg_watchdog;

/* `set_hook` sets Lua's hook. `min_timeout_seconds` is the shortest timeout that any run will
 * have. */
[[nodiscard]] bool seg_watchdog_start(seg_env *env, seg_watchdog *watchdog,
                                      double min_timeout_seconds, void (*set_hook)(void *user),
                                      void *user);
void seg_watchdog_stop(seg_watchdog *watchdog);

static inline uint64_t seg_watchdog_get_run_id(const seg_watchdog *watchdog) {
    return atomic_load_explicit(&watchdog->run_id, memory_order_relaxed);
}

static inline void seg_watchdog_set_timeout(seg_watchdog *watchdog, double timeout_seconds) {
    atomic_store_explicit(&watchdog->timeout_seconds, timeout_seconds, memory_order_relaxed);
}

static inline void seg_watchdog_begin_run(seg_watchdog *watchdog, double timeout_seconds) {
    seg_watchdog_set_timeout(watchdog, timeout_seconds);
    atomic_store_explicit(&watchdog->run_id, ++watchdog->last_id, memory_order_release);
}

static inline void seg_watchdog_end_run(seg_watchdog *watchdog) {
    atomic_store_explicit(&watchdog->run_id, 0, memory_order_relaxed);
}

/* A single long wait (a host dialog, disk I/O, decoding) does not count toward the timeout. Many
 * short waits do. */
static inline void seg_watchdog_set_waiting(seg_watchdog *watchdog, bool is_waiting) {
    atomic_store_explicit(&watchdog->wait_id, is_waiting ? ++watchdog->last_id : 0,
                          memory_order_relaxed);
}

void seg_watchdog_acknowledge_timeout(seg_watchdog *watchdog);

static inline void seg_watchdog_poll(seg_watchdog *watchdog) {
    if (atomic_load_explicit(&watchdog->timed_out_run_id, memory_order_relaxed) !=
        watchdog->acknowledged_run_id)
        seg_watchdog_acknowledge_timeout(watchdog);
}

/* True only after seg_watchdog_poll has acknowledged the timeout. */
static inline bool seg_watchdog_has_timed_out(const seg_watchdog *watchdog) {
    return watchdog->acknowledged_run_id != 0 &&
           watchdog->acknowledged_run_id == seg_watchdog_get_run_id(watchdog);
}

#endif
