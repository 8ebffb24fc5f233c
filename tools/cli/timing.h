/* Monotonic clock and sleep helpers. */
#ifndef SEGUE_CLI_TIMING_H
#define SEGUE_CLI_TIMING_H

#include <threads.h>
#include <time.h>

/* Returns the monotonic time in seconds since an unspecified epoch. */
static inline double get_monotonic_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* `seconds` must be less than 1. */
static inline void sleep_seconds(double seconds) {
    thrd_sleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, nullptr);
}

#endif
