/* Spreads garbage collection evenly over frames. By default, Lua's collector pauses until the heap
 * has doubled, and then runs a full cycle within one or two frames. */
#ifndef SEG_BINDINGS_VM_GC_PACER_H
#define SEG_BINDINGS_VM_GC_PACER_H

#include <stddef.h>

struct segue_runtime;

typedef struct seg_gc_pacer {
    size_t previous_used_bytes; /* the heap size after the last frame */
    double debt_seconds;        /* collection time due; negative after a step overran */
    double cycle_seconds;       /* collection time spent in the current cycle */
    double seconds_per_byte;    /* the last cycle's time per heap byte */
} seg_gc_pacer;

/* Call after each frame. Collects for a duration proportional to the bytes that the frame
 * allocated. */
void seg_gc_pacer_step(struct segue_runtime *runtime);

#endif
