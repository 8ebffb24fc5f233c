/* Tests the easing functions. */
#include "runtime/base/ease.h"
#include "support.h"

#include <math.h>
#include <string.h>

constexpr int SAMPLE_COUNT = 10000;

static seg_ease find_ease(const char *name) {
    seg_ease ease = 0;
    while (SEG_EASE_NAMES[ease] && strcmp(SEG_EASE_NAMES[ease], name) != 0) ease++;
    require(SEG_EASE_NAMES[ease]);
    return ease;
}

static void eases_continuously_from_0_to_1(void **) {
    for (seg_ease ease = 0; SEG_EASE_NAMES[ease]; ease++) {
        const char *name = SEG_EASE_NAMES[ease];
        assert_true(seg_ease_evaluate(ease, 0) == 0 && seg_ease_evaluate(ease, 1) == 1);
        assert_true(seg_ease_evaluate(ease, -INFINITY) == 0 &&
                    seg_ease_evaluate(ease, INFINITY) == 1);
        assert_true(seg_ease_evaluate(ease, NAN) == 0);
        bool can_overshoot = strstr(name, "Back") || strstr(name, "Elastic");
        bool is_monotonic = !can_overshoot && !strstr(name, "Bounce");
        for (int i = 1; i <= SAMPLE_COUNT; i++) {
            double previous_value = seg_ease_evaluate(ease, (i - 1.0) / SAMPLE_COUNT);
            double value = seg_ease_evaluate(ease, (double)i / SAMPLE_COUNT);
            if (fabs(value - previous_value) > 0.015 || (is_monotonic && value < previous_value) ||
                (!can_overshoot && (value < -1e-12 || value > 1 + 1e-12)))
                fail_msg("%s changes from %g to %g at sample %d", name, previous_value, value, i);
        }
    }
}

static void derives_out_and_in_out_curves_from_in_curves(void **) {
    for (seg_ease ease_in = 1; ease_in < find_ease("smooth"); ease_in += 3) {
        for (int i = 0; i <= 100; i++) {
            double t = i / 100.0;
            assert_near(seg_ease_evaluate(ease_in + 1, t), 1 - seg_ease_evaluate(ease_in, 1 - t));
            assert_near(seg_ease_evaluate(ease_in + 2, t / 2), seg_ease_evaluate(ease_in, t) / 2);
            assert_near(seg_ease_evaluate(ease_in + 2, 0.5 + t / 2),
                        0.5 + seg_ease_evaluate(ease_in + 1, t) / 2);
        }
    }
}

/* `expected` is the standard equation's value at t = 0.3. The standard expo and elastic equations
 * miss one endpoint by 0.001, hence the larger tolerance. */
static void matches_the_standard_easing_equations(void **) {
    static const struct {
        const char *name;
        float expected;
    } CASES[] = {{"linear", 0.3F},       {"inSine", 0.10899F},    {"inQuad", 0.09F},
                 {"inCubic", 0.027F},    {"inQuart", 0.0081F},    {"inQuint", 0.00243F},
                 {"inExpo", 0.00781F},   {"inCirc", 0.04606F},    {"inBack", -0.0802F},
                 {"outElastic", 0.875F}, {"outBounce", 0.68063F}, {"inBounce", 0.06938F},
                 {"smooth", 0.216F}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        bool is_rescaled = strstr(CASES[i].name, "Expo") || strstr(CASES[i].name, "Elastic");
        assert_float_equal((float)seg_ease_evaluate(find_ease(CASES[i].name), 0.3),
                           CASES[i].expected, is_rescaled ? 1e-3F : 1e-5F);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eases_continuously_from_0_to_1),
        cmocka_unit_test(derives_out_and_in_out_curves_from_in_curves),
        cmocka_unit_test(matches_the_standard_easing_equations)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
