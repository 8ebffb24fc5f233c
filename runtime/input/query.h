/* Queries the current tick's input as visible to one screen. */
#ifndef SEG_INPUT_QUERY_H
#define SEG_INPUT_QUERY_H

#include "runtime/input/input.h"

constexpr int SEG_ANY_PAD = 0; /* wildcard for `pad_number`, which starts at 1 */

typedef enum seg_button_query {
    SEG_QUERY_PRESSED,
    SEG_QUERY_HELD,
    SEG_QUERY_RELEASED,
    SEG_QUERY_REPEATED /* pressed, or auto-repeated by the keyboard */
} seg_button_query;

bool seg_input_query_buttons(const seg_input *input, const seg_input_consumer *consumer,
                             seg_button_query query, const seg_button_set *buttons, int pad_number);

/* Returns the code of a button pressed in this tick, or -1. */
int seg_input_find_pressed_button(const seg_input *input, const seg_input_consumer *consumer);

/* Returns -1 to 1, after the dead zone. For SEG_ANY_PAD, returns the value of largest magnitude. */
float seg_input_get_axis(const seg_input *input, segue_axis axis, int pad_number);

/* Returns a pointer whose gesture is in the range `first_gesture` to `last_gesture`, or NULL. */
const seg_pointer *seg_input_find_gesture(const seg_input *input,
                                          const seg_input_consumer *consumer,
                                          seg_gesture first_gesture, seg_gesture last_gesture);

/* Consume the current press of `buttons` or of `pointer_id` for `consumer`: lower-priority screens
 * do not receive the press until it ends. The left mouse button and its pointer are consumed
 * together. A `pointer_id` of 0 selects all pointers. */
void seg_input_consume_buttons(seg_input *input, const seg_input_consumer *consumer,
                               const seg_button_set *buttons);
void seg_input_consume_pointer(seg_input *input, const seg_input_consumer *consumer,
                               int64_t pointer_id);

#endif
