#include "runtime/engine/digest.h"

#include "runtime/base/hash.h"
#include "runtime/engine/runtime.h"

bool seg_digest_add_part(seg_env *env, seg_digest *digest, const char *name, uint64_t hash) {
    seg_digest_part part = {name, (uint32_t)hash};
    return SEG_ARRAY_APPEND(env, digest->parts, part);
}

bool seg_digest_compute(segue_runtime *runtime, seg_digest *digest) {
    const seg_flow *flow = &runtime->flow;
    digest->parts.count = digest->value_count = 0;
    digest->screen_count = flow->screens.count;
    for (size_t i = 0; i < flow->screens.count; i++) {
        const seg_screen *screen = flow->screens.items[i];
        uint64_t hash =
            seg_hash_double(seg_hash_uint64(screen->state, screen->is_exiting), screen->position);
        if (!seg_digest_add_part(&runtime->env, digest, seg_screen_get_name(screen), hash))
            return false;
    }
    return !runtime->hooks || runtime->hooks->hash_state(runtime, digest);
}
