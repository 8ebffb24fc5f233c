#include "runtime/base/ease.h"

#include "runtime/base/geometry.h"

#include <stddef.h>

enum { SINE, QUAD, CUBIC, QUART, QUINT, EXPO, CIRC, BACK, ELASTIC, BOUNCE, SMOOTH };
enum { IN, OUT, IN_OUT, MODE_COUNT };

#define MODE_NAMES(curve) "in" curve, "out" curve, "inOut" curve

const char *const SEG_EASE_NAMES[] = {"linear",
                                      MODE_NAMES("Sine"),
                                      MODE_NAMES("Quad"),
                                      MODE_NAMES("Cubic"),
                                      MODE_NAMES("Quart"),
                                      MODE_NAMES("Quint"),
                                      MODE_NAMES("Expo"),
                                      MODE_NAMES("Circ"),
                                      MODE_NAMES("Back"),
                                      MODE_NAMES("Elastic"),
                                      MODE_NAMES("Bounce"),
                                      "smooth",
                                      nullptr};

/* Four parabolic arcs, each a quarter of the height of the next. `x` is `t` in elevenths. */
static double ease_in_bounce(double t) {
    double x = 11 * t, peak_x = 11, half_width = 4;
    while (x < peak_x - half_width && half_width > 0.5) {
        peak_x -= 1.5 * half_width;
        half_width /= 2;
    }
    return (half_width * half_width - (x - peak_x) * (x - peak_x)) / 16;
}

static double ease_in(int curve, double t) {
    constexpr double OVERSHOOT = 1.70158; /* overshoots the start value by 10% */
    switch (curve) {
    case SINE: return 1 - cos(t * SEG_PI / 2);
    case QUAD: return t * t;
    case CUBIC: return t * t * t;
    case QUART: return t * t * t * t;
    case QUINT: return t * t * t * t * t;
    case EXPO: return (exp2(10 * t) - 1) / 1023;
    case CIRC: return 1 - sqrt(1 - t * t);
    case BACK: return t * t * ((OVERSHOOT + 1) * t - OVERSHOOT);
    case ELASTIC: return ease_in(EXPO, t) * cos((1 - t) * 2 * SEG_PI / 0.3);
    default: return ease_in_bounce(t);
    }
}

double seg_ease_evaluate(seg_ease ease, double t) {
    if (!(t > 0) || t >= 1) return t >= 1;
    if (ease == 0) return t;
    int curve = (ease - 1) / MODE_COUNT, mode = (ease - 1) % MODE_COUNT;
    if (curve == SMOOTH) return t * t * (3 - 2 * t);
    if (mode == IN) return ease_in(curve, t);
    if (mode == OUT) return 1 - ease_in(curve, 1 - t);
    return t < 0.5 ? ease_in(curve, 2 * t) / 2 : 1 - ease_in(curve, 2 - 2 * t) / 2;
}
