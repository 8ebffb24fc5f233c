/* The zip archive backend of files/files.h. Nothing is extracted to disk. An open archive is
 * thread-safe if each thread uses a copy of the seg_files with a separate `env`. */
#ifndef SEG_FILES_ARCHIVE_H
#define SEG_FILES_ARCHIVE_H

#include "runtime/base/hint.h"
#include "runtime/files/files.h"

/* Returns true if `path` is a regular file, which is assumed to be a zip archive. */
bool seg_is_archive(const char *path);

/* Sets files->archive. Call seg_archive_close even after a failure. */
[[nodiscard]] bool seg_archive_open(seg_files *files, const char *path);
void seg_archive_close(seg_files *files);

/* Returns the canonical path of the archive. */
const char *seg_archive_get_path(const seg_files *files);

uint64_t seg_archive_get_file_version(const seg_files *files, const char *path);
[[nodiscard]] bool seg_archive_read_file(const seg_files *files, const char *path,
                                         seg_bytes *bytes);
[[nodiscard]] bool seg_archive_list_files(const seg_files *files, seg_file_listing *listing);

/* Adds the files in the directory of `path` to `hint` as candidates. */
void seg_archive_suggest_file(const seg_files *files, const char *path, seg_spelling_hint *hint);

#endif
