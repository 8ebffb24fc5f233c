/* The directory backend of files/files.h. Paths are confined to the root directory, even through
 * symlinks. */
#ifndef SEG_FILES_DIRECTORY_H
#define SEG_FILES_DIRECTORY_H

#include "runtime/base/hint.h"
#include "runtime/files/files.h"

/* Sets files->root_path. */
[[nodiscard]] bool seg_directory_open(seg_files *files, const char *directory);

/* Opens the save directory of the game `id` in the user's data directory. If it does not exist and
 * `should_create` is false, succeeds and leaves files->root_path unset. */
[[nodiscard]] bool seg_directory_open_for_saves(seg_files *files, const char *id,
                                                bool should_create);

uint64_t seg_directory_get_file_version(const seg_files *files, const char *path);
[[nodiscard]] bool seg_directory_read_file(const seg_files *files, const char *path,
                                           seg_bytes *bytes);
[[nodiscard]] bool seg_directory_write_file(const seg_files *files, const char *path,
                                            const void *bytes, size_t size);
void seg_directory_remove_file(const seg_files *files, const char *path);

/* Adds the files in the directory of `path` to `hint` as candidates. */
void seg_directory_suggest_file(const seg_files *files, const char *path, seg_spelling_hint *hint);

#endif
