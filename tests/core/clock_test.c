/* Tests the fixed-timestep accumulator. */
#include "runtime/clock/clock.h"
#include "support.h"

constexpr double STEP_SECONDS = 1.0 / 60;

static void carries_over_the_tick_fraction(void **) {
    seg_clock clock = {.step_seconds = STEP_SECONDS};
    assert_int_equal(seg_clock_advance(&clock, 2.5 * STEP_SECONDS), 2);
    assert_near(clock.tick_fraction, 0.5);
    assert_int_equal(seg_clock_advance(&clock, 0.25 * STEP_SECONDS), 0);
    assert_int_equal(seg_clock_advance(&clock, 0.25 * STEP_SECONDS), 1);
    assert_near(clock.tick_fraction, 0);
}

static void accumulates_three_thirds_into_one_tick(void **) {
    seg_clock clock = {.step_seconds = STEP_SECONDS};
    for (int frame = 1; frame <= 3000; frame++)
        assert_int_equal(seg_clock_advance(&clock, STEP_SECONDS / 3), frame % 3 == 0);
}

static void runs_one_tick_per_frame_despite_jitter(void **) {
    uint64_t seed = 1;
    seg_clock clock = {.step_seconds = STEP_SECONDS};
    for (int frame = 0; frame < 100000; frame++) {
        double jitter = (generate_random_below(&seed, 399) - 199) * 1e-6;
        assert_int_equal(seg_clock_advance(&clock, STEP_SECONDS + jitter), 1);
    }
    assert_int_equal(seg_clock_advance(&clock, 2 * STEP_SECONDS - 0.00019), 2);
    assert_int_equal(seg_clock_advance(&clock, STEP_SECONDS - 0.00021), 0);
}

static void accumulates_very_short_frames(void **) {
    seg_clock clock = {.step_seconds = STEP_SECONDS};
    int tick_count = 0;
    for (int frame = 0; frame < 10000; frame++) tick_count += seg_clock_advance(&clock, 0.0001);
    assert_int_equal(tick_count, 60);
}

static void discards_time_beyond_the_catch_up_limit(void **) {
    seg_clock clock = {.step_seconds = STEP_SECONDS};
    assert_int_equal(seg_clock_advance(&clock, 3600.01), 15);
    assert_int_equal(seg_clock_advance(&clock, STEP_SECONDS), 1);
    assert_int_equal(seg_clock_advance(&clock, 1e300), 15);
    seg_clock slow_clock = {.step_seconds = 1};
    assert_int_equal(seg_clock_advance(&slow_clock, 10), 1);
}

static void tracks_elapsed_time_at_any_frame_rate(void **) {
    uint64_t seed = 2;
    seg_clock clock = {.step_seconds = STEP_SECONDS};
    double elapsed_seconds = 0, tick_count = 0;
    for (int frame = 0; frame < 20000; frame++) {
        double frame_seconds = generate_random_below(&seed, 100000) * 1e-6;
        elapsed_seconds += frame_seconds;
        tick_count += seg_clock_advance(&clock, frame_seconds);
        assert_true(clock.tick_fraction >= 0 && clock.tick_fraction < 1);
    }
    assert_float_equal((float)(tick_count + clock.tick_fraction - elapsed_seconds / STEP_SECONDS),
                       0, 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carries_over_the_tick_fraction),
        cmocka_unit_test(accumulates_three_thirds_into_one_tick),
        cmocka_unit_test(runs_one_tick_per_frame_despite_jitter),
        cmocka_unit_test(accumulates_very_short_frames),
        cmocka_unit_test(discards_time_beyond_the_catch_up_limit),
        cmocka_unit_test(tracks_elapsed_time_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
