/* The stack operations: push, pop, replace and the others. */
#ifndef SEG_FLOW_OPERATIONS_H
#define SEG_FLOW_OPERATIONS_H

#include "runtime/flow/flow.h"

/* `subject` is the screen `request->subject_id`, or NULL. A failure halts the game. */
void seg_flow_apply_operation(seg_flow *flow, seg_stack_request *request, seg_screen *subject);

/* Opens the fallback screens if no open screen can take focus. Unlike a reset, this exits no
 * screen, so a backdrop stays open. */
void seg_flow_open_fallback(seg_flow *flow);

/* Opens a screen of any kind as a persistent overlay. Returns its id, or 0 on failure. */
[[nodiscard]] uint64_t seg_flow_open_persistent_overlay(seg_flow *flow,
                                                        seg_screen_definition *definition,
                                                        const seg_transition *transition);

/* Exits only `screen`, with its opening transition reversed and no result. */
void seg_flow_dismiss_screen(seg_flow *flow, seg_screen *screen);

void seg_flow_load_new_screens(seg_flow *flow);

/* Returns NULL if the screen `id` is exiting or closed. */
seg_screen *seg_flow_find_open_screen(const seg_flow *flow, uint64_t id);

/* The topmost open screen or popup below `end_index`, or NULL. */
seg_screen *seg_flow_find_top_screen(const seg_flow *flow, size_t end_index);

#endif
