/* Tracks touches and the left mouse button from press to release, and recognizes gestures. */
#ifndef SEG_INPUT_POINTERS_H
#define SEG_INPUT_POINTERS_H

#include "runtime/base/geometry.h"
#include "runtime/input/press_owner.h"

constexpr int SEG_MAX_POINTERS = 32;

typedef enum seg_gesture {
    SEG_GESTURE_NONE,
    SEG_GESTURE_TAP,
    SEG_GESTURE_SWIPE_LEFT,
    SEG_GESTURE_SWIPE_RIGHT,
    SEG_GESTURE_SWIPE_UP,
    SEG_GESTURE_SWIPE_DOWN
} seg_gesture;

typedef struct seg_pointer {
    int64_t id; /* sequence number of the press, independent of the device */
    int64_t device;
    bool is_touch;
    bool has_begun, has_ended, is_canceled; /* in this tick; a short tap both begins and ends */
    seg_point start_position, previous_position, position;
    float max_distance; /* from `start_position`, so that a drag that returns is not a tap */
    double elapsed_seconds;
    seg_gesture gesture; /* set in the tick in which the press ends */
    seg_press_owner owner;
} seg_pointer;

typedef struct seg_pointers {
    seg_pointer items[SEG_MAX_POINTERS]; /* oldest first */
    int count;
    int64_t last_id;
    float gesture_scale; /* the smaller logical dimension; gesture thresholds are fractions of it */
} seg_pointers;

/* Removes the pointers that have ended, and adds `step_seconds` to the age of the others. */
void seg_pointers_begin_tick(seg_pointers *pointers, double step_seconds);

/* Returns the newest pointer of the touch `device` or of the mouse, even if it has ended, or
 * NULL. */
seg_pointer *seg_pointers_find(seg_pointers *pointers, bool is_touch, int64_t device);

void seg_pointers_begin_press(seg_pointers *pointers, bool is_touch, int64_t device,
                              seg_point position, seg_press_owner owner);

/* These functions have no effect if `pointer` is NULL or has ended. */
void seg_pointer_move(seg_pointer *pointer, seg_point position);
void seg_pointer_end(seg_pointer *pointer, float gesture_scale);
void seg_pointer_cancel(seg_pointer *pointer);

#endif
