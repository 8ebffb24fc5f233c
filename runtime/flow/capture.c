#include "runtime/flow/capture.h"

static bool is_in_pointer_area(const seg_screen *screen, seg_point point) {
    for (size_t i = 0; i < screen->pointer_areas.count; i++) {
        const seg_rect *area = &screen->pointer_areas.items[i];
        if (point.x >= area->x && point.x < area->x + area->width && point.y >= area->y &&
            point.y < area->y + area->height)
            return true;
    }
    return false;
}

/* `point` is NULL for keyboard and gamepad events. */
static bool should_capture(const seg_flow *flow, const seg_point *point) {
    for (size_t i = 0; i < flow->screens.count; i++) {
        const seg_screen *screen = flow->screens.items[i];
        bool accepts_input = screen->is_entering && screen->is_input_enabled &&
                             seg_screen_get_spec(screen)->accepts_input;
        if (screen->is_focused || (point && accepts_input && is_in_pointer_area(screen, *point)))
            return true;
    }
    return false;
}

static bool capture_touch(seg_input_capture *capture, const seg_flow *flow,
                          const segue_event *event) {
    int index = 0;
    while (index < capture->touch_count && capture->touch_ids[index] != event->device) index++;
    bool is_captured = index < capture->touch_count;
    if (is_captured && event->type != SEGUE_EVENT_TOUCH_MOVED)
        capture->touch_ids[index] = capture->touch_ids[--capture->touch_count];
    if (event->type != SEGUE_EVENT_TOUCH_BEGAN) return is_captured;
    if (capture->touch_count == SEG_MAX_POINTERS ||
        !should_capture(flow, &(seg_point){event->x, event->y}))
        return false;
    capture->touch_ids[capture->touch_count++] = event->device;
    return true;
}

bool seg_capture_event(seg_input_capture *capture, const seg_flow *flow, const segue_event *event) {
    bool was_captured;
    switch (event->type) {
    case SEGUE_EVENT_BUTTON_DOWN:
        return capture->is_button_captured[event->code] = should_capture(
                   flow, seg_is_mouse_button(event->code) ? &capture->mouse_position : nullptr);
    case SEGUE_EVENT_BUTTON_REPEAT:
        return capture->is_button_captured[event->code] || should_capture(flow, nullptr);
    case SEGUE_EVENT_BUTTON_UP:
        was_captured = capture->is_button_captured[event->code];
        capture->is_button_captured[event->code] = false;
        return was_captured;
    case SEGUE_EVENT_MOUSE_MOVED:
        capture->mouse_position = (seg_point){event->x, event->y};
        return capture->is_button_captured[SEG_MOUSE_LEFT] ||
               should_capture(flow, &capture->mouse_position);
    case SEGUE_EVENT_WHEEL: return should_capture(flow, &capture->mouse_position);
    case SEGUE_EVENT_TEXT:
    case SEGUE_EVENT_PAD_AXIS: return should_capture(flow, nullptr);
    case SEGUE_EVENT_PAD_ADDED:
    case SEGUE_EVENT_PAD_REMOVED:
    case SEGUE_EVENT_FOCUS_LOST: return false;
    default: return capture_touch(capture, flow, event);
    }
}
