/* A static glTF, GLB or OBJ model: triangles with colors and textures. Animations are ignored. */
#ifndef SEG_MODEL_MODEL_H
#define SEG_MODEL_MODEL_H

#include "runtime/draw/mesh_draw.h"
#include "runtime/files/files.h"

constexpr int SEG_MAX_MODEL_PARTS = 65536;
constexpr int SEG_MAX_MODEL_DEPTH = 256;

typedef struct seg_model_part {
    seg_submesh mesh_draw;
    seg_matrix transform;
    bool is_translucent;
} seg_model_part;

/* A zero-initialized model is empty. */
typedef struct seg_model {
    SEG_ARRAY(seg_model_part) parts;
    SEG_ARRAY(seg_gpu_resource *) resources; /* the geometry and surfaces that `parts` share */
    seg_string_list source_paths;            /* every file read while loading */
    seg_vector bounds_min, bounds_max;       /* axis-aligned bounding box */
    size_t triangle_count, memory_size;
} seg_model;

/* Reads only through `files`. On failure, the error includes `path` and `model` is empty. */
[[nodiscard]] bool seg_model_load(const seg_files *files, const char *path, seg_model *model);

/* `retired_list` is NULL if `model` was never drawn. */
void seg_model_unload(seg_env *env, seg_model *model, seg_gpu_resource **retired_list);

bool seg_model_uses_file(const seg_model *model, const char *path);
[[nodiscard]] bool seg_paint_model(seg_painter *painter, const seg_model *model,
                                   const seg_affine *m);

#endif
