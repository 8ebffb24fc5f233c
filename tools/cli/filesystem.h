/* Path and file helpers for the command. */
#ifndef SEGUE_CLI_FILESYSTEM_H
#define SEGUE_CLI_FILESYSTEM_H

#include <limits.h>
#include <stddef.h>

/* Writes "DIRECTORY/NAME" to `path` and returns `path`. A result that does not fit in PATH_MAX
 * bytes becomes the empty string, which names no file. */
const char *join_path(char path[PATH_MAX], const char *directory, const char *name);

/* Also returns true for a dangling symlink. */
bool path_exists(const char *path);

/* Prints "segue: cannot OPERATION 'PATH': " and the message for `errno`. Always returns false. */
bool report_io_error(const char *operation, const char *path);

/* Creates the missing parent directories of `path` with permissions `mode`. Ignores errors. */
void create_parent_directories(const char *path, unsigned mode);

/* Creates the file `path` and its parent directories. Fails if `path` exists. Prints the cause of a
 * failure. */
[[nodiscard]] bool write_new_file(const char *path, const void *bytes, size_t size, unsigned mode);

#endif
