/* Read-only access to the files of a game directory or zip archive, for tools that list or copy
 * them. The conventions in segue/segue.h apply, but error messages go to the config's `log`. */
#ifndef SEGUE_FILES_H
#define SEGUE_FILES_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An opaque handle to an open game directory or zip archive. */
typedef struct segue_files segue_files;

typedef struct segue_file {
    const char *name;          /* the path relative to the game directory */
    const unsigned char *data; /* the contents; NULL in the result of segue_list_files */
    size_t size;               /* the file size in bytes */
} segue_file;

/* Opens `config->game` and stores a handle in `*files`, or NULL on failure. The caller frees the
 * handle with segue_close_files. The only other fields used are `allocate`, `log` and their `user`
 * pointers, which must stay valid until then.
 * SEGUE_ERROR_GAME: the directory or archive cannot be opened or listed. */
SEGUE_API segue_status segue_open_files(const segue_config *config, segue_files **files);

/* Frees `files`, which may be NULL, together with its listing and the last file read. */
SEGUE_API void segue_close_files(segue_files *files);

/* Returns an array of the files that existed when `files` was opened, excluding dotfiles. It is
 * sorted bytewise by `name`, which uses forward slashes, and is terminated by an element whose
 * `name` is NULL. It is valid until segue_close_files. Returns NULL if `files` is NULL. */
SEGUE_API const segue_file *segue_list_files(const segue_files *files);

/* Returns whether a file exists at `path`, relative to the game directory. Returns false if `path`
 * is invalid or either argument is NULL. */
SEGUE_API bool segue_has_file(segue_files *files, const char *path);

/* Reads the file at `path`, relative to the game directory, into `*file`. `file->name` is set to
 * the pointer `path`. `file->data` is followed by a NUL byte, and is valid until the next
 * segue_read_file or segue_close_files on `files`.
 * SEGUE_ERROR_GAME: the file is missing, unreadable, over 512 MiB or outside the game directory. */
SEGUE_API segue_status segue_read_file(segue_files *files, const char *path, segue_file *file);

#ifdef __cplusplus
}
#endif
#endif
