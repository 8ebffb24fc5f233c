#include "runtime/model/model.h"

void seg_model_unload(seg_env *env, seg_model *model, seg_gpu_resource **retired_list) {
    for (size_t i = 0; i < model->resources.count; i++) {
        if (retired_list)
            seg_retire_resource(retired_list, model->resources.items[i]);
        else
            seg_resource_free(env, model->resources.items[i]);
    }
    SEG_ARRAY_RELEASE(env, model->resources);
    SEG_ARRAY_RELEASE(env, model->parts);
    seg_string_list_release(env, &model->source_paths);
    *model = (seg_model){};
}

bool seg_model_uses_file(const seg_model *model, const char *path) {
    for (size_t i = 0; i < model->source_paths.count; i++)
        if (strcmp(model->source_paths.items[i], path) == 0) return true;
    return false;
}

/* Draws translucent parts last, so that they blend over the opaque parts. */
bool seg_paint_model(seg_painter *painter, const seg_model *model, const seg_affine *m) {
    for (int is_translucent_pass = 0; is_translucent_pass < 2; is_translucent_pass++) {
        for (size_t i = 0; i < model->parts.count; i++) {
            const seg_model_part *part = &model->parts.items[i];
            seg_submesh mesh_draw = part->mesh_draw;
            mesh_draw.local_transform = &part->transform;
            if (part->is_translucent == is_translucent_pass &&
                !seg_paint_submesh(painter, &mesh_draw, m))
                return false;
        }
    }
    return true;
}

#ifndef SEG_ASSIMP_LIBRARY
bool seg_model_load(const seg_files *files, const char *path, seg_model *) {
    return seg_fail(files->env, "cannot load model '%s': Segue was built with SEGUE_MODELS off",
                    path);
}
#endif
