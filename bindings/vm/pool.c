#include "bindings/vm/pool.h"

#include "runtime/base/memory.h"

static_assert(SEG_SLAB_SIZE <= SEG_POOL_OFFSET_MASK + 1,
              "a slab offset must fit in SEG_POOL_OFFSET_BITS");

static void link_slab(seg_slab_pool *pool, seg_slab *slab) {
    slab->previous = nullptr;
    slab->next = pool->available_slabs[slab->size_class];
    if (slab->next) slab->next->previous = slab;
    pool->available_slabs[slab->size_class] = slab;
}

static void free_slab(seg_slab_pool *pool, seg_slab *slab) {
    *(slab->previous ? &slab->previous->next : &pool->available_slabs[slab->size_class]) =
        slab->next;
    if (slab->next) slab->next->previous = slab->previous;
    seg_free(pool->env, slab);
    pool->total_bytes -= SEG_SLAB_SIZE;
}

seg_slab *seg_slab_pool_add_slab(seg_slab_pool *pool, size_t size_class) {
    seg_slab *slab = pool->env->allocate(pool->env->allocate_user, nullptr, SEG_SLAB_SIZE);
    if (!slab) return nullptr;
    *slab = (seg_slab){.size_class = (uint32_t)size_class};
    size_t block_size = (size_class + 1) * SEG_POOL_GRANULARITY;
    seg_slab_pool_block **link = &slab->free_list;
    for (size_t offset = sizeof *slab; offset + block_size <= SEG_SLAB_SIZE; offset += block_size) {
        seg_slab_pool_block *block = *link = (seg_slab_pool_block *)((char *)slab + offset);
        block->header = offset;
        link = &block->next;
    }
    *link = nullptr;
    link_slab(pool, slab);
    pool->total_bytes += SEG_SLAB_SIZE;
    return slab;
}

/* The last available slab of a size class is not freed, so that repeatedly allocating and freeing
 * one block does not call the host's allocator. */
void seg_slab_pool_update_slab_list(seg_slab_pool *pool, seg_slab *slab, bool was_full) {
    if (was_full)
        link_slab(pool, slab);
    else if (slab->previous || slab->next)
        free_slab(pool, slab);
}

void seg_slab_pool_release(seg_slab_pool *pool) {
    for (size_t size_class = 0; size_class < SEG_POOL_SIZE_CLASS_COUNT; size_class++)
        if (pool->available_slabs[size_class]) free_slab(pool, pool->available_slabs[size_class]);
}
