/* Sandboxed access to the files or the saves of one game. The backend is a directory, a zip
 * archive, a host store or memory. Paths must be normalized (see base/path.h). */
#ifndef SEG_FILES_FILES_H
#define SEG_FILES_FILES_H

#include "runtime/base/map.h"
#include "runtime/base/memory.h"
#include "runtime/files/bytes.h"

#include <segue/files.h>

constexpr int SEG_MAX_UNCOMPRESSED_GIB = 4;

/* Reserved file versions. A file's version changes whenever the file changes. */
constexpr int SEG_FILE_VERSION_MISSING = 0;
constexpr int SEG_FILE_VERSION_EMPTY = 1;

/* Called for each `path` that is looked up outside `memory_files`, before the file is read. */
typedef void (*seg_file_observer)(void *user, const char *path, uint64_t version);

/* If only `env` is set, all files are stored in memory. */
typedef struct seg_files {
    seg_env *env;
    char *root_path;               /* canonical path of the root directory */
    bool allows_external_symlinks; /* reads may follow symlinks out of the root directory */
    struct seg_archive *archive;
    const segue_store *store;
    seg_map memory_files; /* take precedence over the backend's files */
    seg_file_observer observer;
    void *observer_user;
} seg_files;

/* Opens the game directory or zip archive at `game_path`. */
[[nodiscard]] bool seg_files_open(seg_files *files, const char *game_path);

/* Returns the canonical path of the directory or archive. */
const char *seg_files_get_root_path(const seg_files *files);

/* Lists all files except dotfiles, sorted by path. Fails for a host store. */
[[nodiscard]] bool seg_files_list(const seg_files *files, seg_file_listing *listing);

void seg_files_close(seg_files *files);
bool seg_files_contains(const seg_files *files, const char *path);
[[nodiscard]] bool seg_files_read(const seg_files *files, const char *path, seg_bytes *bytes);
uint64_t seg_files_get_version(const seg_files *files, const char *path);

/* Stores the file in `memory_files`, without modifying the backend. */
[[nodiscard]] bool seg_files_write_to_memory(seg_files *files, const char *path, const char *bytes,
                                             size_t size);

/* Replaces the file atomically, and creates missing parent directories. */
[[nodiscard]] bool seg_files_write(seg_files *files, const char *path, const void *bytes,
                                   size_t size);
void seg_files_remove(const seg_files *files, const char *path);

/* Sets the "not found" error for `path`, with a hint for the closest file name. Returns false. */
bool seg_files_fail_not_found(const seg_files *files, const char *path);

#endif
