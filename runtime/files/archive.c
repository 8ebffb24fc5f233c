#include "runtime/files/archive.h"

#include "runtime/base/path.h"
#include "runtime/platform/filesystem.h"
#include "runtime/platform/mutex.h"

#include <errno.h>
#include <stdlib.h>
#include <zip.h>

/* The mutex is held for one chunk at a time, so that a large read does not block a small read. */
constexpr int READ_CHUNK_SIZE = 64 << 10;

/* The Unix mode bits, as a zip stores them on every platform. */
constexpr int UNIX_TYPE_MASK = 0170000;
constexpr int UNIX_SYMLINK = 0120000;

static const char GAME_FILE[] = "game.lua", MACOS_METADATA_DIRECTORY[] = "__MACOSX/";

typedef struct archive_file {
    seg_map_entry entry; /* keyed by the normalized path */
    zip_uint64_t index, size;
} archive_file;

typedef struct seg_archive {
    zip_t *zip;
    seg_mutex lock; /* guards `zip`; the other fields are immutable */
    seg_map files;
    char path[SEG_OS_PATH_SIZE];
} seg_archive;

bool seg_is_archive(const char *path) {
    seg_file_info info;
    return seg_os_get_file_info(path, &info) && info.type == SEG_FILE_REGULAR;
}

static bool is_symlink(zip_t *zip, zip_uint64_t index) {
    zip_uint8_t system;
    zip_uint32_t attributes;
    return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 &&
           system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_TYPE_MASK) == UNIX_SYMLINK;
}

/* Leaves `path` empty for a directory, a symlink or macOS metadata. */
static bool get_entry_path(const seg_files *files, zip_uint64_t index, seg_path *path) {
    zip_t *zip = files->archive->zip;
    const char *name = zip_get_name(zip, index, ZIP_FL_ENC_GUESS);
    path->text[0] = '\0';
    if (!name)
        return seg_fail(files->env, "cannot read the name of archive entry %llu: %s",
                        (unsigned long long)index, zip_strerror(zip));
    if (!name[0] || strchr("/\\", name[strlen(name) - 1]) || is_symlink(zip, index) ||
        strncmp(name, MACOS_METADATA_DIRECTORY, sizeof MACOS_METADATA_DIRECTORY - 1) == 0)
        return true;
    return seg_path_normalize(files->env, name, path);
}

/* Sets `prefix` to the path that precedes game.lua: empty, or one directory name and a slash. */
static bool find_root_prefix(const seg_files *files, zip_uint64_t entry_count, seg_path *prefix) {
    int game_count = 0;
    for (zip_uint64_t index = 0; index < entry_count; index++) {
        seg_path path;
        if (!get_entry_path(files, index, &path)) return false;
        char *slash = strchr(path.text, '/'), *relative_path = slash ? slash + 1 : path.text;
        if (strcmp(relative_path, GAME_FILE) != 0) continue;
        *relative_path = '\0';
        *prefix = path;
        if (!slash) return true;
        game_count++;
    }
    return game_count == 1 ||
           seg_fail(files->env,
                    "expected 1 game.lua at the root of the archive or in a top-level directory, "
                    "got %d; zip the directory of one game, or use `segue pack`",
                    game_count);
}

static bool add_file(seg_files *files, const char *path, zip_uint64_t index, uint64_t *total_size) {
    seg_archive *archive = files->archive;
    zip_stat_t info;
    /* With the root prefix removed, `path` may start with a drive letter. */
    if (!seg_path_normalize(files->env, path, &(seg_path){""})) return false;
    if (zip_stat_index(archive->zip, index, 0, &info) != 0)
        return seg_fail(files->env, "cannot read the size of archive entry '%s': %s", path,
                        zip_strerror(archive->zip));
    if (info.size > ((uint64_t)SEG_MAX_UNCOMPRESSED_GIB << 30) - *total_size)
        return seg_fail(files->env,
                        "the archive's uncompressed size exceeds the limit of %d GiB: entry '%s' "
                        "adds %llu bytes to the preceding %llu",
                        SEG_MAX_UNCOMPRESSED_GIB, path, (unsigned long long)info.size,
                        (unsigned long long)*total_size);
    *total_size += info.size;
    if (seg_map_find_name(&archive->files, path))
        return seg_fail(files->env, "duplicate archive entry '%s'", path);
    archive_file *file = seg_map_add_name(files->env, &archive->files, path, sizeof *file);
    if (!file) return false;
    file->index = index;
    file->size = info.size;
    return true;
}

static bool index_files(seg_files *files) {
    zip_uint64_t entry_count = (zip_uint64_t)zip_get_num_entries(files->archive->zip, 0);
    if (entry_count > SEG_MAX_FILES)
        return seg_fail(files->env, "%llu archive entries exceed the limit of %d",
                        (unsigned long long)entry_count, SEG_MAX_FILES);
    seg_path prefix = {""}, path;
    if (!find_root_prefix(files, entry_count, &prefix)) return false;
    size_t prefix_length = strlen(prefix.text);
    for (uint64_t index = 0, total_size = 0; index < entry_count; index++) {
        if (!get_entry_path(files, index, &path)) return false;
        bool is_game_file = path.text[0] && strncmp(path.text, prefix.text, prefix_length) == 0;
        if (is_game_file && !add_file(files, path.text + prefix_length, index, &total_size))
            return false;
    }
    return true;
}

static bool open_zip(seg_files *files, const char *path) {
    seg_archive *archive = files->archive;
    if (!seg_os_resolve_path(path, archive->path))
        return seg_fail(files->env, "%s", strerror(errno));
    int error_code;
    archive->zip = zip_open(archive->path, ZIP_RDONLY, &error_code);
    if (archive->zip) return true;
    zip_error_t error;
    zip_error_init_with_code(&error, error_code);
    seg_fail(files->env, "not a directory or a readable zip archive (%s)",
             zip_error_strerror(&error));
    zip_error_fini(&error);
    return false;
}

bool seg_archive_open(seg_files *files, const char *path) {
    files->archive = seg_alloc(files->env, sizeof *files->archive);
    if (!files->archive) return false;
    seg_mutex_init(&files->archive->lock);
    return (open_zip(files, path) && index_files(files)) ||
           seg_add_error_location(files->env, path);
}

void seg_archive_close(seg_files *files) {
    seg_archive *archive = files->archive;
    if (!archive) return;
    if (archive->zip) zip_discard(archive->zip);
    seg_map_clear(files->env, &archive->files);
    seg_free(files->env, archive);
    files->archive = nullptr;
}

const char *seg_archive_get_path(const seg_files *files) { return files->archive->path; }

uint64_t seg_archive_get_file_version(const seg_files *files, const char *path) {
    const archive_file *file = seg_map_find_name(&files->archive->files, path);
    return file ? SEG_FILE_VERSION_EMPTY + file->size : SEG_FILE_VERSION_MISSING;
}

/* Requests one byte more than the declared size, which makes libzip verify the checksum and detects
 * an entry that is larger than declared. The mutex is locked on entry and on return. */
static bool decompress_file(const seg_files *files, zip_file_t *stream, seg_bytes *bytes) {
    size_t read_size = 0;
    zip_int64_t chunk_size;
    do {
        seg_mutex_unlock(&files->archive->lock);
        size_t remaining_size = bytes->size + 1 - read_size;
        seg_mutex_lock(&files->archive->lock);
        chunk_size = zip_fread(stream, bytes->data + read_size,
                               remaining_size < READ_CHUNK_SIZE ? remaining_size : READ_CHUNK_SIZE);
        if (chunk_size < 0) return seg_fail(files->env, "%s", zip_file_strerror(stream));
        read_size += (size_t)chunk_size;
    } while (chunk_size > 0 && read_size <= bytes->size);
    return read_size == bytes->size ||
           seg_fail(files->env,
                    "the uncompressed size differs from the declared size of %zu bytes, got %s%zu",
                    bytes->size, read_size > bytes->size ? "at least " : "", read_size);
}

bool seg_archive_read_file(const seg_files *files, const char *path, seg_bytes *bytes) {
    seg_archive *archive = files->archive;
    const archive_file *file = seg_map_find_name(&archive->files, path);
    seg_bytes contents;
    if (!file) return seg_files_fail_not_found(files, path);
    if (!seg_bytes_allocate(files->env, path, (int64_t)file->size, &contents)) return false;
    seg_mutex_lock(&archive->lock);
    zip_file_t *stream = zip_fopen_index(archive->zip, file->index, 0);
    bool ok = stream ? decompress_file(files, stream, &contents)
                     : seg_fail(files->env, "%s", zip_strerror(archive->zip));
    if (stream) zip_fclose(stream);
    seg_mutex_unlock(&archive->lock);
    if (ok)
        *bytes = contents;
    else
        seg_free(files->env, contents.data);
    return ok ||
           seg_fail(files->env, "cannot read '%s' from the archive: %s", path, files->env->error);
}

bool seg_archive_list_files(const seg_files *files, seg_file_listing *listing) {
    SEG_MAP_EACH (archive_file, file, &files->archive->files) {
        const char *path = seg_map_get_key(file);
        bool is_hidden = path[0] == '.' || strstr(path, "/.");
        if (!is_hidden && !seg_file_listing_add(files->env, listing, path, file->size))
            return false;
    }
    return true;
}

void seg_archive_suggest_file(const seg_files *files, const char *path, seg_spelling_hint *hint) {
    const char *slash = strrchr(path, '/');
    size_t directory_length = slash ? (size_t)(slash + 1 - path) : 0;
    SEG_MAP_EACH (archive_file, file, &files->archive->files) {
        const char *candidate = seg_map_get_key(file);
        if (strncmp(candidate, path, directory_length) == 0 &&
            !strchr(candidate + directory_length, '/'))
            seg_spelling_hint_add_candidate(hint, candidate + directory_length);
    }
}
