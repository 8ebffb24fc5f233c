/* Allocation through the host's allocator. A failure sets the error and returns NULL or false. */
#ifndef SEG_BASE_MEMORY_H
#define SEG_BASE_MEMORY_H

#include "runtime/base/env.h"

/* Identifies an allocation failure in an error message that has propagated through Lua. */
#define SEG_OUT_OF_MEMORY "the allocator is out of memory"

[[nodiscard]] void *seg_alloc(seg_env *env, size_t size); /* zeroed */
[[nodiscard]] void *seg_alloc_raw(seg_env *env, size_t size);
void seg_free(seg_env *env, void *block);
[[nodiscard]] char *seg_copy_string(seg_env *env, const char *text);

/* A dynamic array. A zero-initialized array is empty. */
#define SEG_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Ensures that `array` has capacity for `extra_count` more items. */
#define SEG_ARRAY_RESERVE(env, array, extra_count)                                                 \
    ((array).count + (extra_count) <= (array).capacity ||                                          \
     seg_array_grow(env, &(array).items, &(array).capacity, (array).count + (extra_count),         \
                    sizeof *(array).items))

#define SEG_ARRAY_APPEND(env, array, item)                                                         \
    (SEG_ARRAY_RESERVE(env, array, 1) && ((array).items[(array).count++] = (item), true))

#define SEG_ARRAY_RELEASE(env, array)                                                              \
    (seg_free(env, (array).items), (array).items = nullptr, (array).count = (array).capacity = 0)

[[nodiscard]] bool seg_array_grow(seg_env *env, void *items_address, size_t *capacity,
                                  size_t min_capacity, size_t item_size);

/* Returns `text` past a leading UTF-8 byte order mark, which some editors write, and updates
 * `size`. */
const char *seg_skip_byte_order_mark(const char *text, size_t *size);

/* A list that owns its strings. */
typedef SEG_ARRAY(char *) seg_string_list;

[[nodiscard]] bool seg_string_list_append(seg_env *env, seg_string_list *list, const char *string);
void seg_string_list_release(seg_env *env, seg_string_list *list);

#endif
