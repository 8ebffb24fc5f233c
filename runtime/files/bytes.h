/* File contents and file listings in memory, with their limits. */
#ifndef SEG_FILES_BYTES_H
#define SEG_FILES_BYTES_H

#include "runtime/base/memory.h"
#include <segue/files.h>

constexpr int SEG_MAX_FILE_SIZE = 512 << 20;
constexpr int SEG_MAX_FILES = 65535;

/* `data` is followed by a NUL byte. The caller frees it with seg_free. */
typedef struct seg_bytes {
    char *data;
    size_t size;
} seg_bytes;

/* Allocates a buffer of `size` bytes for the file `path`. Fails above SEG_MAX_FILE_SIZE. */
[[nodiscard]] bool seg_bytes_allocate(seg_env *env, const char *path, int64_t size,
                                      seg_bytes *bytes);

/* Owns the `name` string of each item. */
typedef SEG_ARRAY(segue_file) seg_file_listing;

[[nodiscard]] bool seg_file_listing_add(seg_env *env, seg_file_listing *listing, const char *path,
                                        size_t size);

void seg_file_listing_release(seg_env *env, seg_file_listing *listing);

#endif
