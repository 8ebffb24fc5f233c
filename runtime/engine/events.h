/* Passes a host's input events to the game. */
#ifndef SEG_ENGINE_EVENTS_H
#define SEG_ENGINE_EVENTS_H

#include <segue/input.h>

/* Converts `event` to logical coordinates and queues it. `*is_captured` becomes whether the game
 * consumes the event. */
[[nodiscard]] bool seg_runtime_send_event(segue_runtime *runtime, const segue_event *event,
                                          bool *is_captured);

#endif
