/* Hashes of the game state, split into parts so that a mismatch can be located. */
#ifndef SEG_ENGINE_DIGEST_H
#define SEG_ENGINE_DIGEST_H

#include "runtime/base/memory.h"

typedef struct seg_digest_part {
    const char *name;
    uint32_t hash;
} seg_digest_part;

typedef struct seg_digest {
    /* One part per screen, bottom first, followed by the global parts. */
    SEG_ARRAY(seg_digest_part) parts;
    size_t screen_count;
    size_t value_count; /* the number of values hashed */
} seg_digest;

/* Overwrites `digest` with hashes of the current state. */
[[nodiscard]] bool seg_digest_compute(segue_runtime *runtime, seg_digest *digest);

/* Appends a part to `digest`. Also used by the bindings. */
[[nodiscard]] bool seg_digest_add_part(seg_env *env, seg_digest *digest, const char *name,
                                       uint64_t hash);

#endif
