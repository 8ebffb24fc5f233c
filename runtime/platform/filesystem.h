/* Wrappers for the operating system's filesystem calls. On failure, a function returns false and
 * sets errno. */
#ifndef SEG_PLATFORM_FILESYSTEM_H
#define SEG_PLATFORM_FILESYSTEM_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

constexpr int SEG_OS_PATH_SIZE = 4096;

typedef enum seg_file_type { SEG_FILE_OTHER, SEG_FILE_REGULAR, SEG_FILE_DIRECTORY } seg_file_type;

typedef struct seg_file_info {
    seg_file_type type;
    int64_t size;
    uint64_t device, inode;
    /* The status change time. Unlike the modification time, no tool can set it. */
    uint64_t change_seconds, change_nanoseconds;
} seg_file_info;

/* Follows symlinks. */
[[nodiscard]] bool seg_os_get_file_info(const char *path, seg_file_info *info);
[[nodiscard]] bool seg_os_get_stream_size(FILE *stream, int64_t *size);

/* Writes the absolute path, with all symlinks resolved, to `resolved`. The file must exist. */
[[nodiscard]] bool seg_os_resolve_path(const char *path, char resolved[SEG_OS_PATH_SIZE]);

/* Succeeds if `path` already exists. With `is_private`, only the user can access the directory. */
[[nodiscard]] bool seg_os_create_directory(const char *path, bool is_private);

/* Calls `visit` with the name of each entry, including "." and "..", until it returns false. Fails
 * only if the directory cannot be opened. */
[[nodiscard]] bool seg_os_visit_directory(const char *path,
                                          bool (*visit)(void *user, const char *name), void *user);

/* Atomically and durably replaces the file `path` in `directory`, through `temporary_path`. */
[[nodiscard]] bool seg_os_replace_file(const char *directory, const char *path,
                                       const char *temporary_path, const void *bytes, size_t size);

/* Ignores a failure. */
void seg_os_remove_file(const char *path);

#endif
