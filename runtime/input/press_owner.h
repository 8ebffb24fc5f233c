/* Ownership and visibility of a press. A press belongs to the screens that were receiving input
 * when it began. */
#ifndef SEG_INPUT_PRESS_OWNER_H
#define SEG_INPUT_PRESS_OWNER_H

#include <stdint.h>

/* A screen that queries input. */
typedef struct seg_input_consumer {
    uint64_t screen_id;
    uint64_t priority;         /* a higher priority receives input earlier */
    uint64_t first_input_tick; /* start of its uninterrupted input; ticks start at 1 */
    bool is_widget_layer; /* the screen's widgets, which receive input just before its script */
} seg_input_consumer;

/* A zero-initialized value denotes a dropped press, which belongs to no screen. */
typedef struct seg_press_owner {
    uint64_t tick;
    uint64_t focused_screen_id;  /* the screen that had focus in `tick` */
    uint64_t consumer_priority;  /* the press is hidden from lower priorities */
    bool is_consumed_by_widgets; /* also hidden from the script at `consumer_priority` */
} seg_press_owner;

static inline bool seg_press_is_visible_to(const seg_press_owner *owner,
                                           const seg_input_consumer *consumer) {
    if (consumer->priority != owner->consumer_priority)
        return consumer->priority > owner->consumer_priority;
    return consumer->is_widget_layer || !owner->is_consumed_by_widgets;
}

static inline bool seg_press_is_owned_by(const seg_press_owner *owner,
                                         const seg_input_consumer *consumer) {
    return seg_press_is_visible_to(owner, consumer) &&
           (consumer->first_input_tick <= owner->tick ||
            consumer->screen_id == owner->focused_screen_id);
}

static inline void seg_press_consume(seg_press_owner *owner, const seg_input_consumer *consumer) {
    if (!seg_press_is_visible_to(owner, consumer)) return;
    owner->consumer_priority = consumer->priority;
    owner->is_consumed_by_widgets = consumer->is_widget_layer;
}

#endif
