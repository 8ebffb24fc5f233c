/* Limits the total memory that a runtime allocates from the host's allocator, on all threads. */
#ifndef SEG_BASE_BUDGET_H
#define SEG_BASE_BUDGET_H

#include "runtime/base/env.h"

typedef struct seg_memory_budget {
    segue_allocate_fn allocate;
    void *allocate_user;
    size_t limit_bytes;
    _Atomic size_t used_bytes;
    _Atomic bool is_limit_exceeded; /* the last allocation failure was caused by `limit_bytes` */
} seg_memory_budget;

/* seg_memory_budget_begin wraps the allocator of `env`, and seg_memory_budget_end restores it. A
 * block allocated in between counts toward the limit, and must be freed through `env` or a copy of
 * it. A `limit_bytes` of 0 selects the default limit. */
void seg_memory_budget_begin(seg_memory_budget *budget, seg_env *env, size_t limit_bytes);
void seg_memory_budget_end(const seg_memory_budget *budget, seg_env *env);

/* Call after an allocation failure. If the limit caused it, sets the error and returns true. */
bool seg_memory_budget_report_overrun(seg_env *env);

#endif
