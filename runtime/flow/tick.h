/* Advances the screen stack by one fixed time step. */
#ifndef SEG_FLOW_TICK_H
#define SEG_FLOW_TICK_H

#include "runtime/flow/flow.h"
#include "runtime/input/input.h"

/* Runs requests, transitions, messages, input, updates and unloads, in that order. Returns early if
 * the game halts. */
void seg_flow_tick(seg_flow *flow, seg_input *input, double step_seconds);

#endif
