#include "bindings/vm/watchdog.h"

#include <math.h>

constexpr double MAX_PERIOD_SECONDS = 0.1;
constexpr double MIN_PERIOD_SECONDS = 0.01;

/* Elapsed time is counted in timer periods, so time during which the process was stopped is not
 * charged to a script. */
static void check_timeout(void *user) {
    seg_watchdog *watchdog = user;
    uint64_t run_id = watchdog->run_id, wait_id = watchdog->wait_id;
    if (run_id != watchdog->previous_run_id)
        watchdog->elapsed_seconds = 0;
    else if (!wait_id || wait_id != watchdog->previous_wait_id)
        watchdog->elapsed_seconds += watchdog->timer_thread.interval_seconds;
    watchdog->previous_run_id = run_id;
    watchdog->previous_wait_id = wait_id;
    if (run_id == 0 || watchdog->elapsed_seconds < watchdog->timeout_seconds) return;
    if (watchdog->timed_out_run_id != run_id)
        watchdog->timed_out_run_id = run_id;
    else if (watchdog->acknowledged_run_id != run_id)
        watchdog->set_hook(watchdog->user);
}

bool seg_watchdog_start(seg_env *env, seg_watchdog *watchdog, double min_timeout_seconds,
                        void (*set_hook)(void *user), void *user) {
    watchdog->set_hook = set_hook;
    watchdog->user = user;
    double period_seconds =
        fmax(MIN_PERIOD_SECONDS, fmin(MAX_PERIOD_SECONDS, min_timeout_seconds / 4));
    return isinf(min_timeout_seconds) ||
           seg_timer_thread_start(env, &watchdog->timer_thread, period_seconds, check_timeout,
                                  watchdog);
}

void seg_watchdog_stop(seg_watchdog *watchdog) { seg_timer_thread_stop(&watchdog->timer_thread); }

void seg_watchdog_acknowledge_timeout(seg_watchdog *watchdog) {
    seg_mutex_lock(&watchdog->timer_thread.mutex);
    watchdog->acknowledged_run_id = watchdog->timed_out_run_id;
    seg_mutex_unlock(&watchdog->timer_thread.mutex);
    if (seg_watchdog_has_timed_out(watchdog)) watchdog->set_hook(watchdog->user);
}
