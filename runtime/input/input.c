#include "runtime/input/input.h"

constexpr int ALL_PADS_MASK = 0xFF;

/* Hysteresis: the gap between the thresholds prevents repeated presses when a stick jitters. */
constexpr float AXIS_PRESS_THRESHOLD = 0.6F;
constexpr float AXIS_RELEASE_THRESHOLD = 0.4F;

bool seg_input_init(seg_input *input, seg_env *env) {
    *input = (seg_input){.env = env};
    return seg_action_map_init(&input->actions, env);
}

void seg_input_release(seg_input *input) {
    seg_action_map_release(&input->actions);
    SEG_ARRAY_RELEASE(input->env, input->queue);
}

static bool validate_event(seg_env *env, const segue_event *event) {
    if ((unsigned)event->type > SEGUE_EVENT_FOCUS_LOST)
        return seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                    "`event.type` must be a segue_event_type (0 to %d), got %d",
                                    SEGUE_EVENT_FOCUS_LOST, (int)event->type);
    if (!isfinite(event->x))
        return seg_fail_with_status(env, SEGUE_ERROR_CALL, "`event.x` must be finite, got %g",
                                    (double)event->x);
    if (!isfinite(event->y))
        return seg_fail_with_status(env, SEGUE_ERROR_CALL, "`event.y` must be finite, got %g",
                                    (double)event->y);
    bool is_button = event->type <= SEGUE_EVENT_BUTTON_UP;
    if (is_button && (unsigned)event->code >= SEG_BUTTON_COUNT)
        return seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                    "`event.code` must be a button code (0 to %d), got %d",
                                    SEG_BUTTON_COUNT - 1, event->code);
    if (event->type == SEGUE_EVENT_PAD_AXIS && (unsigned)event->code >= SEGUE_AXIS_COUNT)
        return seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                    "`event.code` must be a segue_axis (0 to %d), got %d",
                                    SEGUE_AXIS_COUNT - 1, event->code);
    if (event->type == SEGUE_EVENT_TEXT && !memchr(event->text, 0, sizeof event->text))
        return seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                    "`event.text` must be NUL-terminated within %zu bytes",
                                    sizeof event->text);
    return true;
}

bool seg_input_enqueue_event(seg_input *input, const segue_event *event) {
    if (!validate_event(input->env, event)) return false;
    if (event->type == SEGUE_EVENT_MOUSE_MOVED && input->new_event_count > 0 &&
        input->queue.items[input->queue.count - 1].type == SEGUE_EVENT_MOUSE_MOVED) {
        input->queue.count--;
        input->new_event_count--;
    }
    if (input->queue.count == SEG_MAX_QUEUED_EVENTS)
        return seg_fail_with_status(
            input->env, SEGUE_ERROR_CALL,
            "the input queue is full (%d events); run a tick before sending more",
            SEG_MAX_QUEUED_EVENTS);
    segue_event rounded_event = *event;
    rounded_event.x = seg_from_thousandths(seg_to_thousandths(event->x));
    rounded_event.y = seg_from_thousandths(seg_to_thousandths(event->y));
    if (!SEG_ARRAY_APPEND(input->env, input->queue, rounded_event)) return false;
    input->new_event_count++;
    return true;
}

static seg_press_owner get_current_owner(const seg_input *input) {
    return (seg_press_owner){.tick = input->tick, .focused_screen_id = input->focused_screen_id};
}

static int find_pad(const seg_input *input, int64_t device) {
    for (int slot = 0; slot < SEG_MAX_PADS; slot++)
        if (input->pads[slot].is_connected && input->pads[slot].device == device) return slot;
    return -1;
}

/* A new gamepad gets the lowest free slot, so that a reconnected gamepad is the same player. */
static int connect_pad(seg_input *input, int64_t device) {
    int existing_slot = find_pad(input, device);
    for (int slot = 0; existing_slot < 0 && slot < SEG_MAX_PADS; slot++) {
        if (input->pads[slot].is_connected) continue;
        input->pads[slot] = (seg_pad){.is_connected = true, .device = device};
        input->added_pad_mask |= 1U << slot;
        return slot;
    }
    return existing_slot;
}

static uint8_t get_source_mask(seg_input *input, const segue_event *event) {
    if (!seg_is_pad_button(event->code)) return ALL_PADS_MASK;
    int slot = event->type == SEGUE_EVENT_BUTTON_UP ? find_pad(input, event->device)
                                                    : connect_pad(input, event->device);
    return slot < 0 ? 0 : (uint8_t)(1U << slot);
}

/* Returns false if the press must be deferred to the next tick. */
static bool press_button(seg_input *input, int code, uint8_t source_mask, bool is_dropped) {
    seg_button_state *button = &input->buttons[code];
    input->has_button_changes = true;
    if (!source_mask || (button->held_mask & source_mask)) return true;
    if (button->pressed_mask & source_mask) return false;
    button->held_mask |= source_mask;
    button->owner = is_dropped ? (seg_press_owner){} : get_current_owner(input);
    if (is_dropped) return true;
    button->pressed_mask |= source_mask;
    if (code == SEG_MOUSE_LEFT)
        seg_pointers_begin_press(&input->pointers, false, 0, input->mouse_position, button->owner);
    return true;
}

static void release_button(seg_input *input, int code, uint8_t source_mask) {
    seg_button_state *button = &input->buttons[code];
    input->has_button_changes = true;
    button->released_mask |= button->held_mask & source_mask;
    button->held_mask &= ~source_mask;
    if (code == SEG_MOUSE_LEFT)
        seg_pointer_end(seg_pointers_find(&input->pointers, false, 0),
                        input->pointers.gesture_scale);
}

static bool move_axis(seg_input *input, const segue_event *event, bool is_dropped) {
    int slot = connect_pad(input, event->device);
    if (slot < 0) return true;
    uint8_t source_mask = (uint8_t)(1U << slot);
    float value = seg_clamp(event->x, -1, 1);
    for (int is_positive = 0; is_positive < 2; is_positive++) {
        int code = seg_get_axis_button((segue_axis)event->code, is_positive);
        if (code < 0) continue;
        float deflection = is_positive ? value : -value;
        bool is_held = input->buttons[code].held_mask & source_mask;
        if (is_held && deflection < AXIS_RELEASE_THRESHOLD)
            release_button(input, code, source_mask);
        if (!is_held && deflection > AXIS_PRESS_THRESHOLD &&
            !press_button(input, code, source_mask, is_dropped))
            return false;
    }
    input->pads[slot].axes[event->code] = value;
    return true;
}

static void remove_pad(seg_input *input, int64_t device) {
    int slot = find_pad(input, device);
    if (slot < 0) return;
    for (int code = SEG_FIRST_AXIS_BUTTON; code < SEG_FIRST_KEY; code++)
        release_button(input, code, (uint8_t)(1U << slot));
    input->pads[slot] = (seg_pad){};
    input->removed_pad_mask |= 1U << slot;
}

static void handle_focus_loss(seg_input *input) {
    for (int i = 0; i < input->pointers.count; i++) seg_pointer_cancel(&input->pointers.items[i]);
    for (int code = 0; code < SEG_BUTTON_COUNT; code++)
        if (!seg_is_pad_button(code)) release_button(input, code, ALL_PADS_MASK);
}

static bool add_text(seg_input *input, const char *text) {
    size_t length = strlen(text);
    if (input->text_length + length > sizeof input->text) return false;
    memcpy(input->text + input->text_length, text, length);
    input->text_length += length;
    return true;
}

static bool apply_touch(seg_input *input, const segue_event *event, bool is_dropped) {
    seg_pointer *finger = seg_pointers_find(&input->pointers, true, event->device);
    seg_point position = {event->x, event->y};
    if (event->type == SEGUE_EVENT_TOUCH_BEGAN) {
        if (finger && finger->has_begun) return false;
        if (!is_dropped)
            seg_pointers_begin_press(&input->pointers, true, event->device, position,
                                     get_current_owner(input));
    } else if (event->type == SEGUE_EVENT_TOUCH_CANCELLED) {
        seg_pointer_cancel(finger);
    } else {
        seg_pointer_move(finger, position);
        if (event->type == SEGUE_EVENT_TOUCH_ENDED)
            seg_pointer_end(finger, input->pointers.gesture_scale);
    }
    return true;
}

/* Returns false if `event` must be deferred to the next tick. */
static bool apply_event(seg_input *input, const segue_event *event, bool is_suppressed,
                        bool drops_pointers) {
    switch (event->type) {
    case SEGUE_EVENT_BUTTON_DOWN:
        return press_button(input, event->code, get_source_mask(input, event),
                            is_suppressed || (drops_pointers && seg_is_mouse_button(event->code)));
    case SEGUE_EVENT_BUTTON_REPEAT:
        input->buttons[event->code].repeated_mask =
            is_suppressed ? 0 : input->buttons[event->code].held_mask;
        input->has_button_changes = true;
        break;
    case SEGUE_EVENT_BUTTON_UP:
        release_button(input, event->code, get_source_mask(input, event));
        break;
    case SEGUE_EVENT_MOUSE_MOVED:
        input->mouse_position = (seg_point){event->x, event->y};
        seg_pointer_move(seg_pointers_find(&input->pointers, false, 0), input->mouse_position);
        break;
    case SEGUE_EVENT_WHEEL:
        input->wheel_delta =
            (seg_point){input->wheel_delta.x + event->x, input->wheel_delta.y + event->y};
        break;
    case SEGUE_EVENT_TOUCH_BEGAN:
    case SEGUE_EVENT_TOUCH_MOVED:
    case SEGUE_EVENT_TOUCH_ENDED:
    case SEGUE_EVENT_TOUCH_CANCELLED:
        return apply_touch(input, event, is_suppressed || drops_pointers);
    case SEGUE_EVENT_TEXT: return is_suppressed || add_text(input, event->text);
    case SEGUE_EVENT_PAD_ADDED: connect_pad(input, event->device); break;
    case SEGUE_EVENT_PAD_REMOVED: remove_pad(input, event->device); break;
    case SEGUE_EVENT_PAD_AXIS: return move_axis(input, event, is_suppressed);
    case SEGUE_EVENT_FOCUS_LOST: handle_focus_loss(input); break;
    }
    return true;
}

static void clear_tick_state(seg_input *input, double step_seconds) {
    for (int code = 0; input->has_button_changes && code < SEG_BUTTON_COUNT; code++) {
        seg_button_state *button = &input->buttons[code];
        button->pressed_mask = button->released_mask = button->repeated_mask = 0;
    }
    input->has_button_changes = false;
    input->added_pad_mask = input->removed_pad_mask = 0;
    input->wheel_delta = (seg_point){};
    input->text_length = 0;
    input->wheel_owner = input->text_owner = (seg_press_owner){};
    seg_pointers_begin_tick(&input->pointers, step_seconds);
}

static void update_focus(seg_input *input, const seg_input_context *context) {
    if (input->focused_screen_id == context->focused_screen_id) return;
    /* Suppress the key press with which the host opened a menu, so that it does not close the
     * menu. */
    input->suppressed_event_count =
        context->host_consumes_unfocused_input && input->focused_screen_id == 0
            ? input->queue.count
            : input->deferred_event_count;
    input->focused_screen_id = context->focused_screen_id;
    /* Reset consumption, so that `held_mask` reflects the device for the newly focused screen. */
    for (int code = 0; code < SEG_BUTTON_COUNT; code++)
        input->buttons[code].owner.consumer_priority = 0;
}

void seg_input_begin_tick(seg_input *input, const seg_input_context *context) {
    clear_tick_state(input, context->step_seconds);
    update_focus(input, context);
    input->tick = context->tick;

    segue_event *events = input->queue.items;
    size_t applied_count = 0;
    while (applied_count < input->queue.count &&
           apply_event(input, &events[applied_count], applied_count < input->suppressed_event_count,
                       context->drops_pointer_presses))
        applied_count++;
    input->suppressed_event_count = applied_count < input->suppressed_event_count
                                        ? input->suppressed_event_count - applied_count
                                        : 0;
    input->deferred_event_count = input->queue.count -= applied_count;
    input->new_event_count = 0;
    if (input->deferred_event_count)
        memmove(events, events + applied_count, input->deferred_event_count * sizeof *events);
}
