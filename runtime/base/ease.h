/* Easing curves, for transitions and tweens. */
#ifndef SEG_BASE_EASE_H
#define SEG_BASE_EASE_H

#include <stdint.h>

/* An index in SEG_EASE_NAMES. 0 is linear. */
typedef uint8_t seg_ease;

/* "linear", then "inQuad", "outQuad", "inOutQuad" and so on for each curve. NULL-terminated. */
extern const char *const SEG_EASE_NAMES[];

/* Returns exactly 0 for `t` <= 0 and 1 for `t` >= 1. The back and elastic curves overshoot that
 * range in between. */
double seg_ease_evaluate(seg_ease ease, double t);

#endif
