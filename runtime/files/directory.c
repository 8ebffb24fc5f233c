#include "runtime/files/directory.h"

#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/base/path.h"
#include "runtime/platform/filesystem.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct path_buffer {
    char text[SEG_OS_PATH_SIZE + SEG_PATH_SIZE];
} path_buffer;

static const char *join_root_path(path_buffer *buffer, const seg_files *files, const char *path) {
    snprintf(buffer->text, sizeof buffer->text, "%s/%s", files->root_path, path);
    return buffer->text;
}

static bool fail_with_errno(const seg_files *files, const char *operation, const char *path) {
    return seg_fail(files->env, "cannot %s '%s': %s", operation, path, strerror(errno));
}

bool seg_directory_open(seg_files *files, const char *directory) {
    char root[SEG_OS_PATH_SIZE];
    seg_file_info info;
    bool exists = seg_os_resolve_path(directory, root) && seg_os_get_file_info(root, &info);
    if (!exists || info.type != SEG_FILE_DIRECTORY)
        return seg_fail(files->env, "%s: %s", directory,
                        exists ? "not a directory" : strerror(errno));
    files->root_path = seg_copy_string(files->env, strcmp(root, "/") == 0 ? "" : root);
    return files->root_path != nullptr;
}

bool seg_directory_open_for_saves(seg_files *files, const char *id, bool should_create) {
    const char *data_home = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool has_data_home = data_home && data_home[0];
    if (!has_data_home && !home)
        return seg_fail(files->env,
                        "cannot locate the save directory: neither XDG_DATA_HOME nor HOME is set");
    /* Validate `id` again: a game.lua that uses metatables can return a different value on each
     * read. */
    if (!id[0] || id[0] == '.' || strpbrk(id, "/\\"))
        return seg_fail(files->env,
                        "game id '%s' is not a valid save directory name; it must be non-empty, "
                        "with no leading '.' and no slash or backslash",
                        id);
    char path[SEG_OS_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s/segue/%s/", has_data_home ? data_home : home,
             has_data_home ? "" : "/.local/share", id);
    for (char *slash = path; should_create && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (!seg_os_create_directory(path, true))
            return fail_with_errno(files, "create directory", path);
    }
    return (!should_create && !seg_os_get_file_info(path, &(seg_file_info){})) ||
           seg_directory_open(files, path);
}

uint64_t seg_directory_get_file_version(const seg_files *files, const char *path) {
    path_buffer buffer;
    seg_file_info info;
    if (!seg_os_get_file_info(join_root_path(&buffer, files, path), &info) ||
        info.type != SEG_FILE_REGULAR)
        return SEG_FILE_VERSION_MISSING;
    if (info.size == 0) return SEG_FILE_VERSION_EMPTY;
    uint64_t change_time_hash = seg_hash_uint64(info.change_seconds << 30, info.change_nanoseconds);
    return seg_hash_uint64(seg_hash_uint64(change_time_hash, (uint64_t)info.size), info.inode) | 2;
}

static const char *get_parent_directory(path_buffer *buffer, const seg_files *files,
                                        const char *path) {
    join_root_path(buffer, files, path);
    strrchr(buffer->text, '/')[1] = '\0';
    return buffer->text;
}

static bool is_inside_root(const seg_files *files, const char *resolved_path) {
    size_t root_length = strlen(files->root_path);
    return strncmp(resolved_path, files->root_path, root_length) == 0 &&
           (resolved_path[root_length] == '/' || !resolved_path[root_length]);
}

static bool check_inside_root(const seg_files *files, const char *resolved_path, const char *path) {
    return is_inside_root(files, resolved_path) ||
           seg_fail(files->env,
                    "'%s' resolves through a symlink to a path outside the game directory; copy "
                    "the target into the game directory",
                    path);
}

static bool add_hint_candidate(void *user, const char *name) {
    seg_spelling_hint *hint = user;
    if (name[0] != '.' && strcmp(name, hint->misspelled_name) != 0)
        seg_spelling_hint_add_candidate(hint, name);
    return true;
}

void seg_directory_suggest_file(const seg_files *files, const char *path, seg_spelling_hint *hint) {
    path_buffer buffer;
    char resolved_path[SEG_OS_PATH_SIZE];
    /* An unreadable directory yields no hint. */
    if (seg_os_resolve_path(get_parent_directory(&buffer, files, path), resolved_path) &&
        is_inside_root(files, resolved_path))
        (void)seg_os_visit_directory(resolved_path, add_hint_candidate, hint);
}

static bool read_stream(const seg_files *files, FILE *file, const char *path, seg_bytes *bytes) {
    int64_t size;
    seg_bytes contents;
    if (!seg_os_get_stream_size(file, &size)) return fail_with_errno(files, "read", path);
    if (!seg_bytes_allocate(files->env, path, size, &contents)) return false;
    contents.size = fread(contents.data, 1, contents.size, file);
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): fread's result is in bounds */
    contents.data[contents.size] = '\0';
    bool ok = !ferror(file) || fail_with_errno(files, "read", path);
    if (ok)
        *bytes = contents;
    else
        seg_free(files->env, contents.data);
    return ok;
}

bool seg_directory_read_file(const seg_files *files, const char *path, seg_bytes *bytes) {
    path_buffer buffer;
    char resolved_path[SEG_OS_PATH_SIZE];
    if (!seg_os_resolve_path(join_root_path(&buffer, files, path), resolved_path))
        return fail_with_errno(files, "open", path);
    if (!files->allows_external_symlinks && !check_inside_root(files, resolved_path, path))
        return false;
    FILE *file = fopen(resolved_path, "rb");
    if (!file) return fail_with_errno(files, "open", path);
    bool ok = read_stream(files, file, path, bytes);
    fclose(file);
    return ok;
}

/* Writes the absolute form of `path` to `buffer`. Checks each parent directory in turn, so that no
 * directory outside the root is created or used. */
static bool prepare_parent_directories(const seg_files *files, const char *path,
                                       path_buffer *buffer, bool should_create) {
    char resolved_path[SEG_OS_PATH_SIZE];
    join_root_path(buffer, files, path);
    for (char *slash = buffer->text + strlen(files->root_path); (slash = strchr(slash + 1, '/'));
         *slash = '/') {
        *slash = '\0';
        if ((should_create && !seg_os_create_directory(buffer->text, false)) ||
            !seg_os_resolve_path(buffer->text, resolved_path))
            return fail_with_errno(files, "write", path);
        if (!check_inside_root(files, resolved_path, path)) return false;
    }
    return true;
}

bool seg_directory_write_file(const seg_files *files, const char *path, const void *bytes,
                              size_t size) {
    path_buffer buffer, parent;
    char temporary_path[sizeof buffer.text + 16];
    if (!prepare_parent_directories(files, path, &buffer, true)) return false;
    snprintf(temporary_path, sizeof temporary_path, "%s.draft~", buffer.text);
    return seg_os_replace_file(get_parent_directory(&parent, files, path), buffer.text,
                               temporary_path, bytes, size) ||
           fail_with_errno(files, "write", path);
}

void seg_directory_remove_file(const seg_files *files, const char *path) {
    path_buffer buffer;
    if (prepare_parent_directories(files, path, &buffer, false)) seg_os_remove_file(buffer.text);
}
