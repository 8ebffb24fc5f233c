/* Threads and condition variables over POSIX threads. */
#ifndef SEG_PLATFORM_THREAD_H
#define SEG_PLATFORM_THREAD_H

#include "runtime/platform/mutex.h"

typedef pthread_t seg_thread;

/* The new thread blocks all signals, so that they are delivered to the host's threads. A failure
 * sets errno. */
[[nodiscard]] bool seg_thread_start(seg_thread *thread, void *(*entry_point)(void *), void *user);
static inline void seg_thread_join(seg_thread *thread) { pthread_join(*thread, nullptr); }

typedef pthread_cond_t seg_condition;

static inline void seg_condition_init(seg_condition *condition) {
    pthread_cond_init(condition, nullptr);
}
static inline void seg_condition_destroy(seg_condition *condition) {
    pthread_cond_destroy(condition);
}
static inline void seg_condition_broadcast(seg_condition *condition) {
    pthread_cond_broadcast(condition);
}

/* `mutex` is locked on entry and on return. */
static inline void seg_condition_wait(seg_condition *condition, seg_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

#endif
