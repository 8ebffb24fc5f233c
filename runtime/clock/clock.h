/* A fixed-timestep accumulator: converts variable frame durations to an integer number of ticks. */
#ifndef SEG_CLOCK_CLOCK_H
#define SEG_CLOCK_CLOCK_H

constexpr double SEG_DEFAULT_STEP_SECONDS = 1.0 / 60;

typedef struct seg_clock {
    double step_seconds;  /* seconds per tick */
    double tick_fraction; /* accumulated fraction of a tick, in [0, 1) */
} seg_clock;

/* Adds `frame_seconds`, which must be finite and non-negative. Returns the number of ticks to
 * run. */
int seg_clock_advance(seg_clock *clock, double frame_seconds);

#endif
