#include "runtime/model/assimp/reader.h"

#include "runtime/model/nesting.h"
#include "runtime/platform/dynamic_library.h"
#include "runtime/platform/mutex.h"

#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

constexpr unsigned POSTPROCESS_FLAGS = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                       aiProcess_GenNormals | aiProcess_JoinIdenticalVertices |
                                       aiProcess_FlipUVs | aiProcess_GenBoundingBoxes;

/* assimp stores its last error in a global variable, which all runtimes share. */
static seg_mutex assimp_mutex = SEG_MUTEX_INITIALIZER;

typedef struct file_handle {
    struct aiFile file;
    seg_model_reader *reader;
    seg_path path;
    seg_bytes bytes; /* loaded lazily, because assimp also opens files to test for existence */
    size_t offset;
} file_handle;

static bool has_extension(const char *path, const char *extension) {
    return strcasecmp(seg_path_get_extension(path), extension) == 0;
}

static void record_file_error(seg_model_reader *reader) {
    if (!reader->first_file_error[0])
        snprintf(reader->first_file_error, sizeof reader->first_file_error, "%.*s",
                 (int)sizeof reader->first_file_error - 1, reader->files->env->error);
}

/* glTF references files by URI. */
static void decode_percent_escapes(char *text) {
    char *output = text;
    for (; *text; text++) {
        bool is_escape = text[0] == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        *output++ = (char)(is_escape ? strtol((char[]){text[1], text[2], 0}, nullptr, 16) : *text);
        if (is_escape) text += 2;
    }
    *output = '\0';
}

static bool find_file(const seg_model_reader *reader, const char *directory, int directory_length,
                      const char *name, seg_path *path) {
    char joined_path[2 * SEG_PATH_SIZE];
    snprintf(joined_path, sizeof joined_path, "%.*s%s", directory_length, directory, name);
    if (!seg_path_normalize(reader->files->env, joined_path, path)) return false;
    if (seg_files_contains(reader->files, path->text)) return true;
    if (reader->is_gltf) decode_percent_escapes(joined_path);
    return seg_path_normalize(reader->files->env, joined_path, path) &&
           (seg_files_contains(reader->files, path->text) ||
            seg_files_fail_not_found(reader->files, path->text));
}

bool seg_model_reader_resolve_path(const seg_model_reader *reader, const char *name,
                                   seg_path *path) {
    const char *slash = strrchr(reader->path, '/');
    bool is_absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    return find_file(reader, reader->path,
                     slash && !is_absolute ? (int)(slash + 1 - reader->path) : 0, name, path);
}

static bool is_text_format(const char *path) {
    return has_extension(path, ".obj") || has_extension(path, ".mtl") ||
           has_extension(path, ".gltf");
}

/* Strips a UTF-8 byte order mark, which assimp would parse as part of the first line. Rejects
 * UTF-16, which assimp would parse as an empty file. */
static void check_text_encoding(file_handle *handle) {
    char *data = handle->bytes.data;
    const char *text = seg_skip_byte_order_mark(data, &handle->bytes.size);
    memmove(data, text, handle->bytes.size);
    if (strncmp(data, "\xFF\xFE", 2) != 0 && strncmp(data, "\xFE\xFF", 2) != 0) return;
    seg_fail(handle->reader->files->env, "file '%s' is encoded as UTF-16; save it as UTF-8",
             handle->path.text);
    record_file_error(handle->reader);
    handle->bytes.size = 0;
}

static file_handle *ensure_loaded(struct aiFile *file) {
    file_handle *handle = (file_handle *)file;
    seg_model_reader *reader = handle->reader;
    if (handle->bytes.data) return handle;
    if (!seg_files_read(reader->files, handle->path.text, &handle->bytes) ||
        !seg_string_list_append(reader->files->env, reader->source_paths, handle->path.text))
        record_file_error(reader);
    if (handle->bytes.data && is_text_format(handle->path.text)) check_text_encoding(handle);
    reader->has_material_file |= handle->bytes.size > 0 && has_extension(handle->path.text, ".mtl");
    if (handle->bytes.size > 0 && reader->is_gltf && strcmp(handle->path.text, reader->path) == 0 &&
        !seg_check_gltf_nesting(reader->files->env, &handle->bytes)) {
        record_file_error(reader);
        handle->bytes.size = 0;
    }
    return handle;
}

static size_t read_items(struct aiFile *file, char *destination, size_t item_size,
                         size_t item_count) {
    file_handle *handle = ensure_loaded(file);
    size_t available_count = item_size ? (handle->bytes.size - handle->offset) / item_size : 0;
    if (item_count > available_count) item_count = available_count;
    if (item_count)
        memcpy(destination, handle->bytes.data + handle->offset, item_count * item_size);
    handle->offset += item_count * item_size;
    return item_count;
}

static size_t get_offset(struct aiFile *file) { return ((file_handle *)file)->offset; }
static size_t get_file_size(struct aiFile *file) { return ensure_loaded(file)->bytes.size; }

static enum aiReturn seek_offset(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    file_handle *handle = ensure_loaded(file);
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? handle->offset : handle->bytes.size;
    if (offset > handle->bytes.size) return aiReturn_FAILURE;
    handle->offset = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_for_reading(struct aiFileIO *io, const char *name, const char *mode) {
    seg_model_reader *reader = (seg_model_reader *)io->UserData;
    seg_path path;
    file_handle *handle = mode[0] == 'r' && find_file(reader, "", 0, name, &path)
                              ? seg_alloc(reader->files->env, sizeof *handle)
                              : nullptr;
    if (!handle) {
        record_file_error(reader);
        return nullptr;
    }
    *handle = (file_handle){{.ReadProc = read_items,
                             .TellProc = get_offset,
                             .FileSizeProc = get_file_size,
                             .SeekProc = seek_offset},
                            reader,
                            path};
    return &handle->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    seg_env *env = ((seg_model_reader *)io->UserData)->files->env;
    seg_free(env, ((file_handle *)file)->bytes.data);
    seg_free(env, file);
}

static bool open_assimp(seg_env *env, seg_assimp_api *assimp) {
    const seg_library_symbol symbols[] = {
        {"aiImportFileEx", &assimp->import_file},
        {"aiReleaseImport", &assimp->release_scene},
        {"aiGetErrorString", &assimp->get_last_error},
        {"aiGetMaterialFloatArray", &assimp->get_material_floats},
        {"aiGetMaterialIntegerArray", &assimp->get_material_integers},
        {"aiGetMaterialString", &assimp->get_material_string}};
    return seg_open_library(env, SEG_ASSIMP_LIBRARY, symbols, SEG_ELEMENT_COUNT(symbols));
}

const struct aiScene *seg_model_reader_import(seg_model_reader *reader) {
    seg_env *env = reader->files->env;
    reader->is_gltf = has_extension(reader->path, ".gltf") || has_extension(reader->path, ".glb");
    bool is_supported = reader->is_gltf || has_extension(reader->path, ".obj") ||
                        seg_fail(env, "the file extension must be .gltf, .glb or .obj, got '%s'",
                                 seg_path_get_extension(reader->path));
    if (!is_supported || !open_assimp(env, &reader->assimp)) return nullptr;

    struct aiFileIO io = {open_for_reading, close_file, (char *)reader};
    seg_mutex_lock(&assimp_mutex);
    const struct aiScene *scene = reader->assimp.import_file(reader->path, POSTPROCESS_FLAGS, &io);
    if (!scene) seg_fail(env, "%s", reader->assimp.get_last_error());
    seg_mutex_unlock(&assimp_mutex);

    /* assimp ignores a missing OBJ material file, which would silently make the model white. */
    bool has_file_error =
        reader->first_file_error[0] && !(scene && (reader->is_gltf || reader->has_material_file));
    if (!has_file_error) return scene;
    if (scene) reader->assimp.release_scene(scene);
    seg_fail(env, "%s", reader->first_file_error);
    return nullptr;
}
