#include "runtime/assets/shader.h"

#include <stdio.h>

constexpr int UNIFORM_NAME_SIZE = 256;

bool seg_shader_load_file(const seg_files *files, seg_program *program, const char *path,
                          bool resets_other_stage) {
    seg_bytes bytes;
    if (!seg_files_read(files, path, &bytes)) return false;
    seg_shader_source source = {(char *)seg_skip_byte_order_mark(bytes.data, &bytes.size),
                                (char *)path, 1, 1, .is_file = true};
    bool ok = seg_program_set_source(files->env, program, &source, bytes.size, resets_other_stage);
    seg_free(files->env, bytes.data);
    return ok;
}

bool seg_shader_has_dependency(const seg_program *program, const char *path) {
    for (int stage = 0; program && stage < SEG_STAGE_COUNT; stage++)
        if (program->sources[stage].is_file && strcmp(program->sources[stage].file, path) == 0)
            return true;
    return false;
}

bool seg_shader_set_texture(seg_assets *assets, seg_program *program, const char *name,
                            seg_asset *asset) {
    char sampler_name[UNIFORM_NAME_SIZE];
    snprintf(sampler_name, sizeof sampler_name,
             asset->kind == SEG_ASSET_VOLUME ? "%s.slices" : "%s", name);
    int other_texture_count = 0;
    SEG_MAP_EACH (seg_uniform, other_uniform, &program->uniforms)
        other_texture_count += other_uniform->texture_asset &&
                               strcmp(seg_map_get_key(other_uniform), sampler_name) != 0;
    if (other_texture_count >= SEG_MAX_SHADER_SAMPLERS)
        return seg_fail(assets->env,
                        "cannot set uniform '%s': a shader can have at most %d textures", name,
                        SEG_MAX_SHADER_SAMPLERS);
    seg_uniform *uniform = seg_program_ensure_uniform(assets->env, program, sampler_name);
    if (!uniform) return false;
    seg_asset_add_handle(asset);
    if (uniform->texture_asset) seg_assets_release_handle(assets, uniform->texture_asset);
    uniform->texture_asset = asset;
    uniform->surface = nullptr;
    return true;
}

static bool resolve_volume(seg_env *env, seg_program *program, seg_uniform *uniform) {
    const seg_volume *volume = &uniform->texture_asset->volume;
    const char *sampler_name = seg_map_get_key(uniform);
    char shape_name[UNIFORM_NAME_SIZE];
    snprintf(shape_name, sizeof shape_name, "%.*s.shape",
             (int)(strlen(sampler_name) - strlen(".slices")), sampler_name);
    uniform->surface = volume->surface;
    uniform->filter = volume->filter;
    float depth = (float)(volume->filter == SEG_FILTER_NEAREST ? -volume->depth : volume->depth);
    float shape[] = {(float)volume->width, (float)volume->height, depth,
                     (float)volume->column_count};
    return seg_program_set_uniform(env, program, shape_name, shape, SEG_ELEMENT_COUNT(shape));
}

bool seg_shader_resolve_textures(seg_assets *assets, seg_asset_scope *scope, seg_program *program) {
    SEG_MAP_EACH (seg_uniform, uniform, &program->uniforms) {
        seg_asset *asset = uniform->texture_asset;
        uniform->surface = nullptr;
        if (!asset || (asset->is_generated && !asset->is_loaded)) continue;
        if (!seg_assets_ensure_loaded(assets, scope, asset)) return false;
        if (asset->kind == SEG_ASSET_VOLUME) {
            if (!resolve_volume(assets->env, program, uniform)) return false;
            continue;
        }
        uniform->surface = seg_texture_ensure_surface(&asset->texture);
        uniform->filter = asset->texture.filter;
        if (!uniform->surface) return false;
    }
    return true;
}

void seg_shader_retire(seg_assets *assets, seg_program *program) {
    if (!program) return;
    SEG_MAP_EACH (seg_uniform, uniform, &program->uniforms)
        if (uniform->texture_asset) seg_assets_release_handle(assets, uniform->texture_asset);
    seg_atlas_retire(assets->atlas, program);
}
