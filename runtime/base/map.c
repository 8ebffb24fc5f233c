/* uthash expands these macros only where `env` is in scope. */
#define uthash_malloc(size) seg_alloc_raw(env, size)
#define uthash_free(block, size) seg_free(env, block)

#include "runtime/base/map.h"

#include "runtime/base/memory.h"

void *seg_map_find(const seg_map *map, const void *key, size_t key_size) {
    seg_map_entry *entry;
    HASH_FIND(hh, map->head, key, key_size, entry);
    return entry;
}

void *seg_map_find_name(const seg_map *map, const char *name) {
    return seg_map_find(map, name, strlen(name));
}

void *seg_map_add(seg_env *env, seg_map *map, const void *key, size_t key_size, size_t entry_size) {
    seg_map_entry *entry = seg_alloc(env, entry_size + key_size + 1);
    if (!entry) return nullptr;
    char *key_copy = memcpy((char *)entry + entry_size, key, key_size);
    HASH_ADD_KEYPTR(hh, map->head, key_copy, key_size, entry);
    if (entry->hh.tbl) return entry;
    seg_free(env, entry);
    return nullptr;
}

void *seg_map_add_name(seg_env *env, seg_map *map, const char *name, size_t entry_size) {
    return seg_map_add(env, map, name, strlen(name), entry_size);
}

void seg_map_remove(seg_env *env, seg_map *map, void *entry) {
    seg_map_entry *map_entry = entry;
    HASH_DELETE(hh, map->head, map_entry);
    seg_free(env, map_entry);
}

void seg_map_clear(seg_env *env, seg_map *map) {
    seg_map entries = *map;
    HASH_CLEAR(hh, map->head);
    SEG_MAP_EACH (seg_map_entry, entry, &entries) seg_free(env, entry);
}
