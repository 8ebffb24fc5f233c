/* A platform-independent 64-bit hash. Recordings store its values, so it must not change. */
#ifndef SEG_BASE_HASH_H
#define SEG_BASE_HASH_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The finalizer of SplitMix64. */
static inline uint64_t seg_hash_uint64(uint64_t hash, uint64_t word) {
    uint64_t mixed = (hash ^ word) + 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

static inline uint64_t seg_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | ((const uint8_t *)bytes)[i];
        if (i % 8 == 7) hash = seg_hash_uint64(hash, word);
    }
    return seg_hash_uint64(seg_hash_uint64(hash, word), size);
}

/* NaN bit patterns differ between processors, so all NaNs have the same hash. */
static inline uint64_t seg_hash_double(uint64_t hash, double number) {
    uint64_t bits = UINT64_MAX;
    if (!isnan(number)) memcpy(&bits, &number, sizeof bits);
    return seg_hash_uint64(hash, bits);
}

#endif
