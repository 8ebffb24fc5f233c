#include "bindings/vm/heap.h"

#include "bindings/vm/guard.h"

#include <stdckdint.h>

/* A one-word header precedes each block. Lua requires no stricter alignment than the header's. */
constexpr int HEADER_SIZE = sizeof(uint64_t);

static bool is_pooled_size(size_t size) { return size <= SEG_POOL_MAX_BLOCK_SIZE - HEADER_SIZE; }

static uint64_t *resize_large_block(seg_heap *heap, uint64_t *header, size_t old_size,
                                    size_t size) {
    const seg_env *env = heap->pool.env;
    size_t total_size;
    if (ckd_add(&total_size, size, HEADER_SIZE)) return nullptr;
    header = env->allocate(env->allocate_user, header, size ? total_size : 0);
    if (header || size == 0) heap->large_bytes += size - old_size;
    return header;
}

static inline uint64_t *allocate_block(seg_heap *heap, size_t size, uint64_t object_id) {
    bool is_pooled = is_pooled_size(size);
    uint64_t *header = is_pooled ? seg_slab_pool_allocate(&heap->pool, size + HEADER_SIZE)
                                 : resize_large_block(heap, nullptr, 0, size);
    if (header)
        *header =
            object_id << SEG_POOL_OFFSET_BITS | (is_pooled ? *header & SEG_POOL_OFFSET_MASK : 0);
    return header;
}

static inline void free_block(seg_heap *heap, uint64_t *header, size_t size) {
    if (is_pooled_size(size))
        seg_slab_pool_free(&heap->pool, header);
    else
        resize_large_block(heap, header, size, 0);
}

static uint64_t *resize_block(seg_heap *heap, uint64_t *header, size_t old_size, size_t size) {
    if (!is_pooled_size(old_size) && !is_pooled_size(size))
        return resize_large_block(heap, header, old_size, size);
    if (seg_slab_pool_get_size_class(old_size + HEADER_SIZE) ==
        seg_slab_pool_get_size_class(size + HEADER_SIZE))
        return header;
    uint64_t *new_header = allocate_block(heap, size, seg_read_object_id(header + 1));
    if (!new_header) return nullptr;
    memcpy(new_header + 1, header + 1, old_size < size ? old_size : size);
    free_block(heap, header, old_size);
    return new_header;
}

/* Slabs count at their full size, so that fragmentation (one live block per slab) cannot bypass the
 * limit. */
static bool can_grow(seg_vm *vm, size_t extra_bytes) {
    seg_heap *heap = &vm->heap;
    heap->is_limit_exceeded =
        (heap->pool.total_bytes + heap->large_bytes) / 2 + extra_bytes / 2 > heap->limit_bytes;
    if (heap->is_limit_exceeded) return false;
    if (heap->used_bytes + extra_bytes > heap->threshold_bytes && !heap->is_check_pending) {
        heap->is_check_pending = true;
        seg_set_hooks(vm);
    }
    return true;
}

void *seg_heap_allocate(void *user, void *block, size_t old_size, size_t size) {
    seg_vm *vm = user;
    seg_heap *heap = &vm->heap;
    seg_watchdog_poll(&vm->watchdog);
    if (size == 0) {
        if (!block) return nullptr;
        free_block(heap, (uint64_t *)block - 1, old_size);
        heap->used_bytes -= old_size;
        return nullptr;
    }
    /* For a new block, Lua passes the object's type tag as `old_size`. */
    bool is_userdata = !block && old_size == LUA_TUSERDATA;
    if (!block) old_size = 0;
    if (size > old_size && !can_grow(vm, size - old_size)) return nullptr;
    uint64_t *header = block ? resize_block(heap, (uint64_t *)block - 1, old_size, size)
                             : allocate_block(heap, size, ++vm->object_ids.last_id);
    if (!header) return nullptr;
    heap->used_bytes += size - old_size;
    if (is_userdata) vm->object_ids.last_userdata_block = (const char *)(header + 1);
    return header + 1;
}
