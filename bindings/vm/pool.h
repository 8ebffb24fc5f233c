/* A slab allocator for small blocks. Each slab holds one size class, and is returned to the host's
 * allocator when it is empty. */
#ifndef SEG_BINDINGS_VM_POOL_H
#define SEG_BINDINGS_VM_POOL_H

#include "runtime/base/env.h"

constexpr int SEG_POOL_GRANULARITY = 16;
constexpr int SEG_POOL_SIZE_CLASS_COUNT = 16;
constexpr int SEG_SLAB_SIZE = 16384;

/* ASan checks only blocks that come from malloc, so a sanitized build pools no block that has a
 * payload. */
#ifdef SEGUE_SANITIZED
constexpr int SEG_POOL_MAX_BLOCK_SIZE = sizeof(uint64_t);
#else
constexpr int SEG_POOL_MAX_BLOCK_SIZE = SEG_POOL_GRANULARITY * SEG_POOL_SIZE_CLASS_COUNT;
#endif

/* The low bits of a block's header hold its byte offset in the slab. The caller may use the other
 * bits. */
constexpr int SEG_POOL_OFFSET_BITS = 14;
constexpr int SEG_POOL_OFFSET_MASK = (1 << SEG_POOL_OFFSET_BITS) - 1;

typedef struct seg_slab_pool_block {
    uint64_t header;
    struct seg_slab_pool_block *next; /* valid while the block is free */
} seg_slab_pool_block;

typedef struct seg_slab {
    seg_slab_pool_block *free_list;
    struct seg_slab *previous, *next; /* in the list of slabs that have a free block */
    uint32_t used_count, size_class;
} seg_slab;

typedef struct seg_slab_pool {
    seg_env *env;
    seg_slab *available_slabs[SEG_POOL_SIZE_CLASS_COUNT];
    size_t total_bytes; /* the size of all slabs */
} seg_slab_pool;

/* Every block must have been freed. */
void seg_slab_pool_release(seg_slab_pool *pool);

/* The slow paths of seg_slab_pool_allocate and seg_slab_pool_free. */
[[nodiscard]] seg_slab *seg_slab_pool_add_slab(seg_slab_pool *pool, size_t size_class);
void seg_slab_pool_update_slab_list(seg_slab_pool *pool, seg_slab *slab, bool was_full);

static inline size_t seg_slab_pool_get_size_class(size_t size) {
    return (size - 1) / SEG_POOL_GRANULARITY;
}

/* `size` is 1 to SEG_POOL_MAX_BLOCK_SIZE. Returns NULL on failure, without setting an error. */
[[nodiscard]] static inline uint64_t *seg_slab_pool_allocate(seg_slab_pool *pool, size_t size) {
    size_t size_class = seg_slab_pool_get_size_class(size);
    seg_slab *slab = pool->available_slabs[size_class];
    if (!slab) slab = seg_slab_pool_add_slab(pool, size_class);
    if (!slab) return nullptr;
    seg_slab_pool_block *block = slab->free_list;
    slab->free_list = block->next;
    slab->used_count++;
    if (!slab->free_list) {
        pool->available_slabs[size_class] = slab->next;
        if (slab->next) slab->next->previous = nullptr;
    }
    return &block->header;
}

static inline void seg_slab_pool_free(seg_slab_pool *pool, uint64_t *header) {
    seg_slab_pool_block *block = (seg_slab_pool_block *)header;
    seg_slab *slab = (seg_slab *)((char *)block - (*header & SEG_POOL_OFFSET_MASK));
    block->next = slab->free_list;
    slab->free_list = block;
    if (--slab->used_count == 0 || !block->next)
        seg_slab_pool_update_slab_list(pool, slab, !block->next);
}

#endif
