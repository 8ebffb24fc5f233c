/* Decides whether the game captures an input event. The host can handle uncaptured events. */
#ifndef SEG_FLOW_CAPTURE_H
#define SEG_FLOW_CAPTURE_H

#include "runtime/flow/flow.h"
#include "runtime/input/input.h"

/* A release is captured only if its press was, so that no key sticks in the game or the host. */
typedef struct seg_input_capture {
    seg_point mouse_position;
    bool is_button_captured[SEG_BUTTON_COUNT];
    int64_t touch_ids[SEG_MAX_POINTERS];
    int touch_count;
} seg_input_capture;

/* Returns whether the game captures `event`, which must be valid and in logical coordinates. */
bool seg_capture_event(seg_input_capture *capture, const seg_flow *flow, const segue_event *event);

#endif
