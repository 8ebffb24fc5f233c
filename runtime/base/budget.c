#include "runtime/base/budget.h"

constexpr int DEFAULT_LIMIT_MIB = 3072;

typedef struct block_header {
    alignas(max_align_t) size_t size;
} block_header;

static void *allocate_within_budget(void *user, void *block, size_t size) {
    seg_memory_budget *budget = user;
    block_header *header = block ? (block_header *)block - 1 : nullptr;
    size_t old_size = header ? header->size : 0;
    bool exceeds_limit =
        size > old_size &&
        (size > budget->limit_bytes || budget->used_bytes - old_size > budget->limit_bytes - size);
    header = exceeds_limit ? nullptr
                           : budget->allocate(budget->allocate_user, header,
                                              size ? sizeof *header + size : 0);
    if (!header && size > 0) {
        budget->is_limit_exceeded = exceeds_limit;
        return nullptr;
    }
    budget->used_bytes += size - old_size;
    if (!header) return nullptr;
    header->size = size;
    return header + 1;
}

void seg_memory_budget_begin(seg_memory_budget *budget, seg_env *env, size_t limit_bytes) {
    budget->allocate = env->allocate;
    budget->allocate_user = env->allocate_user;
    budget->limit_bytes = limit_bytes ? limit_bytes : (size_t)DEFAULT_LIMIT_MIB << 20;
    if (budget->limit_bytes > SIZE_MAX - sizeof(block_header))
        budget->limit_bytes = SIZE_MAX - sizeof(block_header);
    env->allocate = allocate_within_budget;
    env->allocate_user = budget;
}

void seg_memory_budget_end(const seg_memory_budget *budget, seg_env *env) {
    env->allocate = budget->allocate;
    env->allocate_user = budget->allocate_user;
}

bool seg_memory_budget_report_overrun(seg_env *env) {
    const seg_memory_budget *budget = env->allocate_user;
    return env->allocate == allocate_within_budget && budget->is_limit_exceeded &&
           !seg_fail(env,
                     "the game exceeds its memory limit of %g MiB; check for unbounded creation "
                     "of assets or buffers",
                     (double)budget->limit_bytes / (1 << 20));
}
