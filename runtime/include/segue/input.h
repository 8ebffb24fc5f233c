/* Input events from a host. Events are queued, and each is delivered to exactly one tick. `x` and
 * `y` are rounded to multiples of 0.001, so that a recording stores them exactly. The conventions
 * in segue/segue.h apply. */
#ifndef SEGUE_INPUT_H
#define SEGUE_INPUT_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each comment lists the segue_event fields that the type uses. */
typedef enum segue_event_type {
    SEGUE_EVENT_BUTTON_DOWN,     /* `code`; `device` for a gamepad button */
    SEGUE_EVENT_BUTTON_REPEAT,   /* `code`; keyboard auto-repeat of a key that is down */
    SEGUE_EVENT_BUTTON_UP,       /* `code`; `device` for a gamepad button */
    SEGUE_EVENT_MOUSE_MOVED,     /* `x`, `y`; also the position of later mouse button events */
    SEGUE_EVENT_WHEEL,           /* `x`, `y` in notches; positive is right and away from the user */
    SEGUE_EVENT_TOUCH_BEGAN,     /* `device` (the touch id), `x`, `y` */
    SEGUE_EVENT_TOUCH_MOVED,     /* `device`, `x`, `y` */
    SEGUE_EVENT_TOUCH_ENDED,     /* `device`, `x`, `y` */
    SEGUE_EVENT_TOUCH_CANCELLED, /* `device` */
    SEGUE_EVENT_TEXT,            /* `text` */
    SEGUE_EVENT_PAD_ADDED,       /* `device` */
    SEGUE_EVENT_PAD_REMOVED,     /* `device` */
    SEGUE_EVENT_PAD_AXIS,        /* `device`, `code` (a segue_axis), `x` (clamped to -1 to 1) */
    SEGUE_EVENT_FOCUS_LOST       /* none; releases keys and mouse buttons, and cancels pointers */
} segue_event_type;

/* Gamepad axes. */
typedef enum segue_axis {
    SEGUE_AXIS_LEFT_X,
    SEGUE_AXIS_LEFT_Y,
    SEGUE_AXIS_RIGHT_X,
    SEGUE_AXIS_RIGHT_Y,
    SEGUE_AXIS_TRIGGER_LEFT,
    SEGUE_AXIS_TRIGGER_RIGHT,
    SEGUE_AXIS_COUNT
} segue_axis;

/* The capacity of segue_event.text in bytes, including the NUL terminator. */
enum { SEGUE_EVENT_TEXT_SIZE = 32 };

/* An input event. Set unused fields to zero. */
typedef struct segue_event {
    segue_event_type type;
    int code;       /* a result of segue_button_code, or a segue_axis */
    int64_t device; /* a host-defined id that is unique per gamepad or per touch */
    float x, y;     /* must be finite; positions are in framebuffer pixels from the top left */
    char text[SEGUE_EVENT_TEXT_SIZE]; /* NUL-terminated UTF-8 */
} segue_event;

/* Returns the code of the button `name`, such as "key:space", "mouse:left" or "pad:a" (see
 * docs/input.md). Returns -1 if `name` is unknown or NULL. */
SEGUE_API int segue_button_code(const char *name);

/* Queues a copy of `event`. Send every event, including those that the host handles itself. Events
 * are discarded during a replay. While the game is halted, only releases, focus loss, and gamepad
 * connection and axis events are queued.
 *
 * If `captured` is not NULL, `*captured` is set to whether the host should ignore the event: true
 * if a screen has input focus, or if the pointer is inside an overlay's pointer area. A release is
 * captured if its press was.
 * SEGUE_ERROR_CALL: a field of `event` is invalid, or 65536 events are already queued. */
SEGUE_API segue_status segue_send(segue_runtime *runtime, const segue_event *event, bool *captured);

#ifdef __cplusplus
}
#endif
#endif
