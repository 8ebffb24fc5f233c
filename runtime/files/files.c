#include "runtime/files/files.h"

#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/files/archive.h"
#include "runtime/files/directory.h"
#include "runtime/files/walk.h"

#include <stdlib.h>

typedef struct memory_file {
    seg_map_entry entry;
    size_t size;
    char bytes[];
} memory_file;

bool seg_files_open(seg_files *files, const char *game_path) {
    return seg_is_archive(game_path) ? seg_archive_open(files, game_path)
                                     : seg_directory_open(files, game_path);
}

const char *seg_files_get_root_path(const seg_files *files) {
    return files->archive ? seg_archive_get_path(files) : files->root_path;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const segue_file *)a)->name, ((const segue_file *)b)->name);
}

bool seg_files_list(const seg_files *files, seg_file_listing *listing) {
    if (!seg_files_get_root_path(files))
        return seg_fail_with_status(files->env, SEGUE_ERROR_CALL,
                                    "cannot list the files of a host store");
    bool ok = (files->archive ? seg_archive_list_files : seg_directory_list_files)(files, listing);
    if (listing->count > 0)
        qsort(listing->items, listing->count, sizeof *listing->items, compare_names);
    return ok;
}

void seg_files_close(seg_files *files) {
    seg_archive_close(files);
    seg_free(files->env, files->root_path);
    files->root_path = nullptr;
    seg_map_clear(files->env, &files->memory_files);
}

uint64_t seg_files_get_version(const seg_files *files, const char *path) {
    const segue_store *store = files->store;
    if (files->archive) return seg_archive_get_file_version(files, path);
    if (!store)
        return files->root_path ? seg_directory_get_file_version(files, path)
                                : SEG_FILE_VERSION_MISSING;
    files->env->in_host_callback = true;
    int64_t size = store->size(store->user, path);
    uint64_t store_version = size > 0 && store->version ? store->version(store->user, path) : 0;
    files->env->in_host_callback = false;
    if (size <= 0) return size < 0 ? SEG_FILE_VERSION_MISSING : SEG_FILE_VERSION_EMPTY;
    return seg_hash_uint64((uint64_t)size << 32, store_version) | 2;
}

bool seg_files_contains(const seg_files *files, const char *path) {
    if (seg_map_find_name(&files->memory_files, path)) return true;
    uint64_t version = seg_files_get_version(files, path);
    if (files->observer) files->observer(files->observer_user, path, version);
    return version != SEG_FILE_VERSION_MISSING;
}

bool seg_files_write_to_memory(seg_files *files, const char *path, const char *bytes, size_t size) {
    memory_file *old_file = seg_map_find_name(&files->memory_files, path);
    memory_file *file =
        seg_map_add_name(files->env, &files->memory_files, path, sizeof *file + size + 1);
    if (!file) return false;
    memcpy(file->bytes, bytes, file->size = size);
    if (old_file) seg_map_remove(files->env, &files->memory_files, old_file);
    return true;
}

bool seg_files_fail_not_found(const seg_files *files, const char *path) {
    const char *slash = strrchr(path, '/');
    seg_spelling_hint hint = seg_spelling_hint_create(slash ? slash + 1 : path);
    if (files->archive) seg_archive_suggest_file(files, path, &hint);
    if (files->root_path) seg_directory_suggest_file(files, path, &hint);
    return seg_fail(files->env, "file '%s' not found in the game directory%s", path, hint.text);
}

static bool read_from_store(const seg_files *files, const char *path, seg_bytes *bytes) {
    const segue_store *store = files->store;
    seg_bytes contents = {};
    files->env->in_host_callback = true;
    bool is_allocated =
        seg_bytes_allocate(files->env, path, store->size(store->user, path), &contents);
    const char *cause =
        is_allocated ? store->read(store->user, path, contents.data, contents.size) : nullptr;
    files->env->in_host_callback = false;
    if (!is_allocated) return false;
    if (cause)
        seg_free(files->env, contents.data);
    else
        *bytes = contents;
    return !cause || seg_fail(files->env, "cannot read '%s': %s", path, cause);
}

bool seg_files_read(const seg_files *files, const char *path, seg_bytes *bytes) {
    const memory_file *file = seg_map_find_name(&files->memory_files, path);
    if (file)
        return seg_bytes_allocate(files->env, path, (int64_t)file->size, bytes) &&
               memcpy(bytes->data, file->bytes, file->size);
    if (!seg_files_contains(files, path)) return seg_files_fail_not_found(files, path);
    if (files->archive) return seg_archive_read_file(files, path, bytes);
    return files->store ? read_from_store(files, path, bytes)
                        : seg_directory_read_file(files, path, bytes);
}

bool seg_files_write(seg_files *files, const char *path, const void *bytes, size_t size) {
    const segue_store *store = files->store;
    if (files->archive)
        return seg_fail(files->env, "cannot write '%s': a zip archive is read-only", path);
    if (!store)
        return files->root_path ? seg_directory_write_file(files, path, bytes, size)
                                : seg_files_write_to_memory(files, path, bytes, size);
    files->env->in_host_callback = true;
    const char *cause =
        store->write ? store->write(store->user, path, bytes, size) : "the host store is read-only";
    files->env->in_host_callback = false;
    return !cause || seg_fail(files->env, "cannot write '%s': %s", path, cause);
}

void seg_files_remove(const seg_files *files, const char *path) {
    if (files->root_path) seg_directory_remove_file(files, path);
}
