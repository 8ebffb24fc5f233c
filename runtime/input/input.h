/* Queues input events, and converts them to the device state for one tick. */
#ifndef SEG_INPUT_INPUT_H
#define SEG_INPUT_INPUT_H

#include "runtime/base/memory.h"
#include "runtime/input/actions.h"
#include "runtime/input/pointers.h"

constexpr int SEG_MAX_PADS = 8;
constexpr int SEG_MAX_QUEUED_EVENTS = 65536;
constexpr int SEG_MAX_TEXT_BYTES_PER_TICK = 1024;

/* Each mask has one bit per gamepad. Keys and mouse buttons set all bits, so they match any
 * player. */
typedef struct seg_button_state {
    uint8_t held_mask, pressed_mask, released_mask, repeated_mask;
    seg_press_owner owner;
} seg_button_state;

typedef struct seg_pad {
    bool is_connected;
    int64_t device;
    float axes[SEGUE_AXIS_COUNT];
} seg_pad;

typedef struct seg_input {
    seg_env *env;
    seg_action_map actions;

    SEG_ARRAY(segue_event) queue;  /* coordinates are in logical units */
    size_t new_event_count;        /* events at the back of `queue`, added since the last tick */
    size_t deferred_event_count;   /* events at the front of `queue`, deferred by an earlier tick */
    size_t suppressed_event_count; /* events at the front of `queue` whose presses are dropped */

    uint64_t tick, focused_screen_id;
    bool has_button_changes; /* a button has a press, release or repeat bit to clear */
    seg_button_state buttons[SEG_BUTTON_COUNT];
    seg_pad pads[SEG_MAX_PADS];
    uint8_t added_pad_mask, removed_pad_mask;
    seg_pointers pointers;
    seg_point mouse_position, wheel_delta;
    char text[SEG_MAX_TEXT_BYTES_PER_TICK];
    size_t text_length;
    seg_press_owner wheel_owner, text_owner;
} seg_input;

/* The state of the screen stack in the tick that receives the events. */
typedef struct seg_input_context {
    uint64_t tick; /* starts at 1 */
    double step_seconds;
    uint64_t focused_screen_id; /* 0 if no screen has focus */
    bool drops_pointer_presses;
    bool host_consumes_unfocused_input; /* the host handled the events sent while no screen had
                                           focus */
} seg_input_context;

static inline int64_t seg_to_thousandths(float value) {
    return (int64_t)round((double)seg_clamp(value, -1e6F, 1e6F) * 1000);
}

static inline float seg_from_thousandths(int64_t thousandths) {
    return (float)((double)thousandths / 1000);
}

[[nodiscard]] bool seg_input_init(seg_input *input, seg_env *env);
void seg_input_release(seg_input *input);

/* Validates and queues `event`. Consecutive mouse moves are coalesced. */
[[nodiscard]] bool seg_input_enqueue_event(seg_input *input, const segue_event *event);

/* Applies the queued events. A second press of the same button, and all later events, are deferred
 * to the next tick. */
void seg_input_begin_tick(seg_input *input, const seg_input_context *context);

#endif
