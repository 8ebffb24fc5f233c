#include "runtime/input/query.h"

constexpr float DEAD_ZONE = 0.2F;

static unsigned get_query_mask(const seg_button_state *button, const seg_input_consumer *consumer,
                               seg_button_query query) {
    if (query == SEG_QUERY_HELD)
        return seg_press_is_visible_to(&button->owner, consumer) ? button->held_mask : 0;
    if (!seg_press_is_owned_by(&button->owner, consumer)) return 0;
    if (query == SEG_QUERY_RELEASED) return button->released_mask;
    return button->pressed_mask | (query == SEG_QUERY_REPEATED ? button->repeated_mask : 0U);
}

bool seg_input_query_buttons(const seg_input *input, const seg_input_consumer *consumer,
                             seg_button_query query, const seg_button_set *buttons,
                             int pad_number) {
    unsigned source_mask = pad_number == SEG_ANY_PAD ? ~0U : 1U << (pad_number - 1), match_mask = 0,
             held_mask = 0;
    for (int i = 0; i < buttons->count; i++) {
        const seg_button_state *button = &input->buttons[buttons->codes[i]];
        match_mask |= get_query_mask(button, consumer, query);
        held_mask |= button->held_mask & ~(unsigned)button->released_mask;
    }
    /* An action is released only when the last of its held buttons is released. */
    if (query == SEG_QUERY_RELEASED && (held_mask & source_mask)) return false;
    return (match_mask & source_mask) != 0;
}

int seg_input_find_pressed_button(const seg_input *input, const seg_input_consumer *consumer) {
    for (int code = 0; input->has_button_changes && code < SEG_BUTTON_COUNT; code++)
        if (get_query_mask(&input->buttons[code], consumer, SEG_QUERY_PRESSED)) return code;
    return -1;
}

float seg_input_get_axis(const seg_input *input, segue_axis axis, int pad_number) {
    float value = 0;
    for (int slot = 0; slot < SEG_MAX_PADS; slot++) {
        float deflection = input->pads[slot].axes[axis];
        if ((pad_number == SEG_ANY_PAD || pad_number == slot + 1) &&
            fabsf(deflection) > fabsf(value))
            value = deflection;
    }
    if (fabsf(value) <= DEAD_ZONE) return 0;
    return copysignf((fabsf(value) - DEAD_ZONE) / (1 - DEAD_ZONE), value);
}

const seg_pointer *seg_input_find_gesture(const seg_input *input,
                                          const seg_input_consumer *consumer,
                                          seg_gesture first_gesture, seg_gesture last_gesture) {
    for (int i = 0; i < input->pointers.count; i++) {
        const seg_pointer *pointer = &input->pointers.items[i];
        if (pointer->gesture >= first_gesture && pointer->gesture <= last_gesture &&
            seg_press_is_owned_by(&pointer->owner, consumer))
            return pointer;
    }
    return nullptr;
}

void seg_input_consume_buttons(seg_input *input, const seg_input_consumer *consumer,
                               const seg_button_set *buttons) {
    for (int i = 0; i < buttons->count; i++) {
        seg_press_consume(&input->buttons[buttons->codes[i]].owner, consumer);
        if (buttons->codes[i] != SEG_MOUSE_LEFT) continue;
        seg_pointer *mouse = seg_pointers_find(&input->pointers, false, 0);
        if (mouse) seg_press_consume(&mouse->owner, consumer);
    }
}

void seg_input_consume_pointer(seg_input *input, const seg_input_consumer *consumer,
                               int64_t pointer_id) {
    for (int i = 0; i < input->pointers.count; i++) {
        seg_pointer *pointer = &input->pointers.items[i];
        if (pointer_id != 0 && pointer->id != pointer_id) continue;
        seg_press_consume(&pointer->owner, consumer);
        if (!pointer->is_touch) seg_press_consume(&input->buttons[SEG_MOUSE_LEFT].owner, consumer);
    }
}
