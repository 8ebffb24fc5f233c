/* A mutex over POSIX threads. */
#ifndef SEG_PLATFORM_MUTEX_H
#define SEG_PLATFORM_MUTEX_H

#include <pthread.h>

/* Owns no resources, so it needs no destructor. */
typedef pthread_mutex_t seg_mutex;

#define SEG_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER

static inline void seg_mutex_init(seg_mutex *mutex) { pthread_mutex_init(mutex, nullptr); }
static inline void seg_mutex_lock(seg_mutex *mutex) { pthread_mutex_lock(mutex); }
static inline void seg_mutex_unlock(seg_mutex *mutex) { pthread_mutex_unlock(mutex); }

#endif
