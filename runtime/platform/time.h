/* The monotonic system clock. */
#ifndef SEG_PLATFORM_TIME_H
#define SEG_PLATFORM_TIME_H

#include <time.h>

/* Returns the seconds since an unspecified epoch. For tools only: game time is derived from
 * ticks. */
static inline double seg_get_monotonic_seconds() {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
