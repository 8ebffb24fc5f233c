/* The names and codes of keys, mouse buttons and gamepad buttons. */
#ifndef SEG_INPUT_BUTTONS_H
#define SEG_INPUT_BUTTONS_H

#include "runtime/base/hint.h"

#include <segue/input.h>

/* Codes are ordered: mouse buttons, gamepad axes (two directions each), gamepad buttons, keys. */
constexpr int SEG_MOUSE_LEFT = 0;
constexpr int SEG_FIRST_AXIS_BUTTON = 5;
constexpr int SEG_FIRST_PAD_BUTTON = SEG_FIRST_AXIS_BUTTON + 10;
constexpr int SEG_FIRST_KEY = SEG_FIRST_PAD_BUTTON + 15;
constexpr int SEG_BUTTON_COUNT = SEG_FIRST_KEY + 127;

static inline bool seg_is_mouse_button(int code) { return code < SEG_FIRST_AXIS_BUTTON; }

static inline bool seg_is_pad_button(int code) {
    return code >= SEG_FIRST_AXIS_BUTTON && code < SEG_FIRST_KEY;
}

extern const char *const SEG_AXIS_NAMES[SEGUE_AXIS_COUNT + 1];

const char *seg_get_button_name(int code);
void seg_spelling_hint_add_button_names(seg_spelling_hint *hint);

/* Returns the button code for one direction of `axis`, or -1 for a trigger's negative direction. */
int seg_get_axis_button(segue_axis axis, bool is_positive);

/* Returns -1 for an unknown name. */
int seg_find_button_code(const char *name);

#endif
