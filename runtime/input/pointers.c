#include "runtime/input/pointers.h"

#include <stddef.h>

/* Fractions of `gesture_scale`. */
constexpr float TAP_SLOP = 0.04F;
constexpr float MIN_SWIPE_DISTANCE = 0.1F;

constexpr double MAX_SWIPE_SECONDS = 0.5;

static bool is_down(const seg_pointer *pointer) { return pointer && !pointer->has_ended; }

void seg_pointers_begin_tick(seg_pointers *pointers, double step_seconds) {
    int active_count = 0;
    for (int i = 0; i < pointers->count; i++) {
        seg_pointer pointer = pointers->items[i];
        if (pointer.has_ended) continue;
        pointer.has_begun = false;
        pointer.previous_position = pointer.position;
        pointer.elapsed_seconds += step_seconds;
        pointers->items[active_count++] = pointer;
    }
    pointers->count = active_count;
}

seg_pointer *seg_pointers_find(seg_pointers *pointers, bool is_touch, int64_t device) {
    for (int i = pointers->count - 1; i >= 0; i--) {
        seg_pointer *pointer = &pointers->items[i];
        if (pointer->is_touch == is_touch && pointer->device == device) return pointer;
    }
    return nullptr;
}

void seg_pointers_begin_press(seg_pointers *pointers, bool is_touch, int64_t device,
                              seg_point position, seg_press_owner owner) {
    seg_pointer_cancel(seg_pointers_find(pointers, is_touch, device));
    if (pointers->count == SEG_MAX_POINTERS) return;
    pointers->items[pointers->count++] = (seg_pointer){.id = ++pointers->last_id,
                                                       .device = device,
                                                       .is_touch = is_touch,
                                                       .has_begun = true,
                                                       .start_position = position,
                                                       .previous_position = position,
                                                       .position = position,
                                                       .owner = owner};
}

void seg_pointer_move(seg_pointer *pointer, seg_point position) {
    if (!is_down(pointer)) return;
    pointer->position = position;
    float dx = position.x - pointer->start_position.x, dy = position.y - pointer->start_position.y;
    pointer->max_distance = fmaxf(pointer->max_distance, sqrtf(dx * dx + dy * dy));
}

static seg_gesture recognize_gesture(const seg_pointer *pointer, float gesture_scale) {
    if (pointer->max_distance <= TAP_SLOP * gesture_scale) return SEG_GESTURE_TAP;
    float dx = pointer->position.x - pointer->start_position.x,
          dy = pointer->position.y - pointer->start_position.y;
    if (pointer->elapsed_seconds > MAX_SWIPE_SECONDS ||
        fmaxf(fabsf(dx), fabsf(dy)) < MIN_SWIPE_DISTANCE * gesture_scale)
        return SEG_GESTURE_NONE;
    if (fabsf(dx) >= fabsf(dy)) return dx < 0 ? SEG_GESTURE_SWIPE_LEFT : SEG_GESTURE_SWIPE_RIGHT;
    return dy < 0 ? SEG_GESTURE_SWIPE_UP : SEG_GESTURE_SWIPE_DOWN;
}

void seg_pointer_end(seg_pointer *pointer, float gesture_scale) {
    if (!is_down(pointer)) return;
    pointer->has_ended = true;
    pointer->gesture = recognize_gesture(pointer, gesture_scale);
}

void seg_pointer_cancel(seg_pointer *pointer) {
    if (is_down(pointer)) pointer->has_ended = pointer->is_canceled = true;
}
