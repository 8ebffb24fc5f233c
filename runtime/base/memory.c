#include "runtime/base/memory.h"

#include "runtime/base/budget.h"

#include <stdckdint.h>
#include <string.h>

static void *reallocate(seg_env *env, void *block, size_t size) {
    void *new_block = env->allocate(env->allocate_user, block, size ? size : 1);
    if (!new_block && !seg_memory_budget_report_overrun(env))
        seg_fail_with_status(env, SEGUE_ERROR_MEMORY, SEG_OUT_OF_MEMORY " (requested %zu bytes)",
                             size);
    return new_block;
}

void *seg_alloc_raw(seg_env *env, size_t size) { return reallocate(env, nullptr, size); }

void *seg_alloc(seg_env *env, size_t size) {
    void *block = seg_alloc_raw(env, size);
    return block ? memset(block, 0, size) : nullptr;
}

void seg_free(seg_env *env, void *block) {
    if (block) env->allocate(env->allocate_user, block, 0);
}

char *seg_copy_string(seg_env *env, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = seg_alloc_raw(env, size);
    return copy ? memcpy(copy, text, size) : nullptr;
}

bool seg_array_grow(seg_env *env, void *items_address, size_t *capacity, size_t min_capacity,
                    size_t item_size) {
    size_t new_capacity = *capacity * 2 > min_capacity ? *capacity * 2 : min_capacity;
    size_t byte_size;
    if (ckd_mul(&byte_size, new_capacity, item_size))
        return seg_fail_with_status(
            env, SEGUE_ERROR_MEMORY,
            "out of memory: an array of %zu items of %zu bytes exceeds SIZE_MAX", new_capacity,
            item_size);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = reallocate(env, items, byte_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}

const char *seg_skip_byte_order_mark(const char *text, size_t *size) {
    if (*size < 3 || memcmp(text, "\xEF\xBB\xBF", 3) != 0) return text;
    *size -= 3;
    return text + 3;
}

bool seg_string_list_append(seg_env *env, seg_string_list *list, const char *string) {
    char *copy = SEG_ARRAY_RESERVE(env, *list, 1) ? seg_copy_string(env, string) : nullptr;
    if (copy) list->items[list->count++] = copy;
    return copy != nullptr;
}

void seg_string_list_release(seg_env *env, seg_string_list *list) {
    for (size_t i = 0; i < list->count; i++) seg_free(env, list->items[i]);
    SEG_ARRAY_RELEASE(env, *list);
}
