#include "runtime/platform/timer_thread.h"

#include <errno.h>
#include <string.h>
#include <time.h>

constexpr int NANOSECONDS_PER_SECOND = 1000000000;

static void *run_timer_loop(void *user) {
    seg_timer_thread *timer = user;
    seg_mutex_lock(&timer->mutex);
    while (timer->is_running) {
        struct timespec deadline;
        clock_gettime(CLOCK_MONOTONIC, &deadline);
        deadline.tv_nsec += (long)(timer->interval_seconds * NANOSECONDS_PER_SECOND);
        deadline.tv_sec += deadline.tv_nsec / NANOSECONDS_PER_SECOND;
        deadline.tv_nsec %= NANOSECONDS_PER_SECOND;
        if (pthread_cond_timedwait(&timer->stop_condition, &timer->mutex, &deadline) == ETIMEDOUT)
            timer->callback(timer->user);
    }
    seg_mutex_unlock(&timer->mutex);
    return nullptr;
}

bool seg_timer_thread_start(seg_env *env, seg_timer_thread *timer, double interval_seconds,
                            void (*callback)(void *user), void *user) {
    *timer = (seg_timer_thread){.is_running = true,
                                .interval_seconds = interval_seconds,
                                .callback = callback,
                                .user = user};
    seg_mutex_init(&timer->mutex);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&timer->stop_condition, &attributes);
    pthread_condattr_destroy(&attributes);

    if (seg_thread_start(&timer->thread, run_timer_loop, timer)) return true;
    timer->is_running = false;
    return seg_fail_with_status(env, SEGUE_ERROR_MEMORY, "cannot create a timer thread: %s",
                                strerror(errno));
}

void seg_timer_thread_stop(seg_timer_thread *timer) {
    if (!timer->is_running) return;
    seg_mutex_lock(&timer->mutex);
    timer->is_running = false;
    pthread_cond_signal(&timer->stop_condition);
    seg_mutex_unlock(&timer->mutex);
    seg_thread_join(&timer->thread);
    pthread_cond_destroy(&timer->stop_condition);
}
