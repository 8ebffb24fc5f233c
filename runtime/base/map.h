/* A hash map built on uthash that preserves insertion order. Each entry is allocated together with
 * a copy of its key, and its struct must start with a seg_map_entry. A zero-initialized map is
 * empty. */
#ifndef SEG_BASE_MAP_H
#define SEG_BASE_MAP_H

#include "runtime/base/env.h"

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

typedef struct seg_map_entry {
    UT_hash_handle hh;
} seg_map_entry;

typedef struct seg_map {
    seg_map_entry *head;
} seg_map;

void *seg_map_find(const seg_map *map, const void *key, size_t key_size);
void *seg_map_find_name(const seg_map *map, const char *name);

/* Returns a zeroed entry of `entry_size` bytes, which shadows any existing entry for the key. */
[[nodiscard]] void *seg_map_add(seg_env *env, seg_map *map, const void *key, size_t key_size,
                                size_t entry_size);
[[nodiscard]] void *seg_map_add_name(seg_env *env, seg_map *map, const char *name,
                                     size_t entry_size);

/* Free the entries, but not the memory that their fields point to. */
void seg_map_remove(seg_env *env, seg_map *map, void *entry);
void seg_map_clear(seg_env *env, seg_map *map);

/* Returns the key of `entry`, followed by a NUL byte. */
static inline const char *seg_map_get_key(const void *entry) {
    return ((const seg_map_entry *)entry)->hh.key;
}

static inline void *seg_map_get_next_entry(const void *entry) {
    return entry ? ((const seg_map_entry *)entry)->hh.next : nullptr;
}

/* The loop body may remove the current `entry`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `entry` cannot be parenthesized */
#define SEG_MAP_EACH(type, entry, map)                                                             \
    for (type *entry = (type *)(map)->head, *entry##_next = seg_map_get_next_entry(entry); entry;  \
         entry = entry##_next, entry##_next = seg_map_get_next_entry(entry))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
