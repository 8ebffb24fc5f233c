/* Points, boxes and 2D transforms. The y axis points down. */
#ifndef SEG_BASE_GEOMETRY_H
#define SEG_BASE_GEOMETRY_H

#include <math.h>

constexpr double SEG_PI = 3.14159265358979323846;

typedef struct seg_point {
    float x, y;
} seg_point;

typedef struct seg_rect {
    float x, y, width, height;
} seg_rect;

/* Integer pixel bounds. `right` and `bottom` are exclusive. */
typedef struct seg_pixel_box {
    int left, top, right, bottom;
} seg_pixel_box;

/* x' = a x + c y + x, y' = b x + d y + y */
typedef struct seg_affine {
    float a, b, c, d, x, y;
} seg_affine;

#define SEG_AFFINE_IDENTITY ((seg_affine){1, 0, 0, 1, 0, 0})

/* Returns `minimum` if `value` is NaN. */
static inline float seg_clamp(float value, float minimum, float maximum) {
    return value > minimum ? (value < maximum ? value : maximum) : minimum;
}

/* Accepts any float: `value` is first clamped to a range larger than any framebuffer. */
static inline int seg_round(float value) {
    float shifted = seg_clamp(value, -4e6F, 4e6F) + 0.5F;
    int truncated = (int)shifted;
    return truncated - ((float)truncated > shifted);
}

/* Adding 1.5 * 2^23 rounds off the fraction, and is faster than a call to a rounding function. */
static inline bool seg_is_integral(float value) {
    float rounded = value + 0x1.8p23F;
    return rounded - 0x1.8p23F == value;
}

static inline seg_point seg_affine_apply(const seg_affine *m, float x, float y) {
    return (seg_point){m->a * x + m->c * y + m->x, m->b * x + m->d * y + m->y};
}

/* Returns the transform that applies `inner` and then `outer`. */
static inline seg_affine seg_affine_compose(const seg_affine *outer, const seg_affine *inner) {
    seg_point origin = seg_affine_apply(outer, inner->x, inner->y);
    return (seg_affine){outer->a * inner->a + outer->c * inner->b,
                        outer->b * inner->a + outer->d * inner->b,
                        outer->a * inner->c + outer->c * inner->d,
                        outer->b * inner->c + outer->d * inner->d,
                        origin.x,
                        origin.y};
}

static inline seg_point seg_affine_apply_inverse(const seg_affine *m, float x, float y) {
    float determinant = m->a * m->d - m->b * m->c, dx = x - m->x, dy = y - m->y;
    return (seg_point){(m->d * dx - m->c * dy) / determinant,
                       (m->a * dy - m->b * dx) / determinant};
}

static inline seg_affine seg_affine_invert(const seg_affine *m) {
    float determinant = m->a * m->d - m->b * m->c;
    seg_point origin = seg_affine_apply_inverse(m, 0, 0);
    return (seg_affine){m->d / determinant,
                        -m->b / determinant,
                        -m->c / determinant,
                        m->a / determinant,
                        origin.x,
                        origin.y};
}

/* Returns the scale factor of `m` along each axis. */
static inline seg_point seg_affine_get_scale(const seg_affine *m) {
    return (seg_point){sqrtf(m->a * m->a + m->b * m->b), sqrtf(m->c * m->c + m->d * m->d)};
}

/* `m` must keep edges axis-aligned, as a scale or a rotation by a multiple of 90 degrees does. */
static inline seg_pixel_box seg_affine_map_to_box(const seg_affine *m, seg_rect rect) {
    seg_point p = seg_affine_apply(m, rect.x, rect.y);
    seg_point q = seg_affine_apply(m, rect.x + rect.width, rect.y + rect.height);
    return (seg_pixel_box){seg_round(fminf(p.x, q.x)), seg_round(fminf(p.y, q.y)),
                           seg_round(fmaxf(p.x, q.x)), seg_round(fmaxf(p.y, q.y))};
}

static inline seg_rect seg_box_to_rect(seg_pixel_box box) {
    return (seg_rect){(float)box.left, (float)box.top, (float)(box.right - box.left),
                      (float)(box.bottom - box.top)};
}

static inline seg_pixel_box seg_box_intersect(seg_pixel_box a, seg_pixel_box b) {
    seg_pixel_box intersection = {a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                                  a.right < b.right ? a.right : b.right,
                                  a.bottom < b.bottom ? a.bottom : b.bottom};
    return intersection.left < intersection.right && intersection.top < intersection.bottom
               ? intersection
               : (seg_pixel_box){};
}

static inline bool seg_box_equals(seg_pixel_box a, seg_pixel_box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

#endif
