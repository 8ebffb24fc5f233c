#include "runtime/engine/events.h"

#include "runtime/engine/runtime.h"

static bool has_position(segue_event_type type) {
    return type == SEGUE_EVENT_MOUSE_MOVED || type == SEGUE_EVENT_TOUCH_BEGAN ||
           type == SEGUE_EVENT_TOUCH_MOVED || type == SEGUE_EVENT_TOUCH_ENDED;
}

/* A halted game ignores input, but must still receive these events so that no key sticks. */
static bool is_release_event(segue_event_type type) {
    return type == SEGUE_EVENT_BUTTON_UP || type == SEGUE_EVENT_TOUCH_ENDED ||
           type == SEGUE_EVENT_TOUCH_CANCELLED || type >= SEGUE_EVENT_PAD_ADDED;
}

bool seg_runtime_send_event(segue_runtime *runtime, const segue_event *event, bool *is_captured) {
    *is_captured = false;
    if (runtime->player.is_replaying ||
        (runtime->error_state.is_halted && !is_release_event(event->type))) {
        *is_captured =
            !is_release_event(event->type) && seg_flow_find_focused_screen(&runtime->flow);
        return true;
    }
    segue_event logical_event = *event;
    if (has_position(event->type)) {
        seg_point position = seg_viewport_to_logical(&runtime->viewport, event->x, event->y);
        logical_event.x = position.x;
        logical_event.y = position.y;
    }
    if (!seg_input_enqueue_event(&runtime->input, &logical_event)) return false;
    *is_captured = seg_capture_event(&runtime->capture, &runtime->flow, &logical_event);
    return true;
}
