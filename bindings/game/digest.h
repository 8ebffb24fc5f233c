/* Hashes everything reachable from each screen's `self` and from segue.state. Code is excluded: a
 * function contributes only its type, and metatables and weak tables are not traversed. */
#ifndef SEG_BINDINGS_GAME_DIGEST_H
#define SEG_BINDINGS_GAME_DIGEST_H

#include "runtime/engine/runtime.h"

/* The `digest` callback of seg_script_hooks. */
[[nodiscard]] bool seg_digest_scripts(segue_runtime *runtime, seg_digest *digest);

#endif
