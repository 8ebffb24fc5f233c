/* Paths relative to the game directory. */
#ifndef SEG_BASE_PATH_H
#define SEG_BASE_PATH_H

#include "runtime/base/env.h"

constexpr int SEG_PATH_SIZE = 1024;

/* A normalized path: forward slashes, and no empty, "." or ".." component. */
typedef struct seg_path {
    char text[SEG_PATH_SIZE];
} seg_path;

/* Fails if `raw_path` is empty, absolute, too long or outside the game directory. */
[[nodiscard]] bool seg_path_normalize(seg_env *env, const char *raw_path, seg_path *path);

/* Returns the last ".ext" of the normalized `path`, or its terminating NUL if it has no
 * extension. */
const char *seg_path_get_extension(const char *path);

#endif
