/* The first phase of a tick: applies queued requests until one has to wait for its assets. */
#ifndef SEG_FLOW_REQUESTS_H
#define SEG_FLOW_REQUESTS_H

#include "runtime/flow/flow.h"

/* Stops if the game halts, leaving the remaining requests queued. */
void seg_flow_apply_requests(seg_flow *flow, double step_seconds);

#endif
