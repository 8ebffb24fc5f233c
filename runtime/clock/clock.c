#include "runtime/clock/clock.h"

#include <math.h>

constexpr double SNAP_TOLERANCE_SECONDS = 0.0002;
constexpr double MAX_CATCH_UP_SECONDS = 0.25;

/* Absorbs rounding errors, so that three frames of 1/3 tick add up to one tick. */
constexpr double TICK_EPSILON = 1e-9;

int seg_clock_advance(seg_clock *clock, double frame_seconds) {
    /* Counting in ticks keeps a snapped frame exact. Never snap to 0 ticks: the clock would
     * stall. */
    double frame_ticks = frame_seconds / clock->step_seconds, rounded_ticks = round(frame_ticks);
    if (rounded_ticks >= 1 &&
        fabs(frame_ticks - rounded_ticks) * clock->step_seconds <= SNAP_TOLERANCE_SECONDS)
        frame_ticks = rounded_ticks;

    double total_ticks = clock->tick_fraction + frame_ticks,
           pending_ticks = floor(total_ticks + TICK_EPSILON);
    double max_ticks = fmax(1, floor(MAX_CATCH_UP_SECONDS / clock->step_seconds + TICK_EPSILON));
    clock->tick_fraction = pending_ticks > max_ticks ? 0 : fmax(0, total_ticks - pending_ticks);
    return (int)fmin(pending_ticks, max_ticks);
}
