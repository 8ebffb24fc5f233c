/* A thread that invokes a callback periodically. It blocks all signals. */
#ifndef SEG_PLATFORM_TIMER_THREAD_H
#define SEG_PLATFORM_TIMER_THREAD_H

#include "runtime/base/env.h"
#include "runtime/platform/thread.h"

/* A zero-initialized timer thread is stopped. */
typedef struct seg_timer_thread {
    seg_mutex mutex; /* locked while `callback` runs */
    pthread_cond_t stop_condition;
    seg_thread thread;
    bool is_running;
    double interval_seconds;
    void (*callback)(void *user);
    void *user;
} seg_timer_thread;

/* Waits at least `interval_seconds`, which must be less than 1, before each call of `callback`.
 * Missed intervals are skipped. */
[[nodiscard]] bool seg_timer_thread_start(seg_env *env, seg_timer_thread *timer,
                                          double interval_seconds, void (*callback)(void *user),
                                          void *user);
void seg_timer_thread_stop(seg_timer_thread *timer);

#endif
