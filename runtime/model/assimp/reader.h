/* Runs assimp on a game's files. The library is loaded on first use, because linking it would
 * increase the startup time and memory use of every game. */
#ifndef SEG_MODEL_ASSIMP_READER_H
#define SEG_MODEL_ASSIMP_READER_H

#include "runtime/base/memory.h"
#include "runtime/base/path.h"
#include "runtime/files/files.h"

#include <assimp/cfileio.h>
#include <assimp/material.h>
#include <assimp/scene.h>

typedef struct aiMaterial ai_material;

typedef struct seg_assimp_api {
    const struct aiScene *(*import_file)(const char *, unsigned, struct aiFileIO *);
    void (*release_scene)(const struct aiScene *);
    const char *(*get_last_error)(void);
    enum aiReturn (*get_material_floats)(const ai_material *, const char *, unsigned, unsigned,
                                         float *, unsigned *);
    enum aiReturn (*get_material_integers)(const ai_material *, const char *, unsigned, unsigned,
                                           int *, unsigned *);
    enum aiReturn (*get_material_string)(const ai_material *, const char *, unsigned, unsigned,
                                         struct aiString *);
} seg_assimp_api;

typedef struct seg_model_reader {
    const seg_files *files;
    const char *path;
    seg_string_list *source_paths; /* receives the path of each file that is read */
    bool is_gltf;
    seg_assimp_api assimp;
    bool has_material_file;
    char first_file_error[SEG_ERROR_SIZE / 4]; /* error of the first failed file access, or empty */
} seg_model_reader;

/* Requires `files`, `path` and `source_paths` to be set. The caller releases the scene. */
[[nodiscard]] const struct aiScene *seg_model_reader_import(seg_model_reader *reader);

/* Resolves the file reference `name`, relative to the model's directory, to a game `path`. */
[[nodiscard]] bool seg_model_reader_resolve_path(const seg_model_reader *reader, const char *name,
                                                 seg_path *path);

#endif
