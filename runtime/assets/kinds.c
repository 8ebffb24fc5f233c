#include "runtime/assets/kinds.h"

#include "runtime/assets/faces.h"
#include "runtime/assets/loader.h"
#include "runtime/assets/shader.h"

seg_asset seg_asset_create_empty(const seg_asset *asset) {
    seg_asset empty_asset;
    memset(&empty_asset, 0, sizeof empty_asset);
    empty_asset.kind = asset->kind;
    empty_asset.path = asset->path;
    if (asset->kind == SEG_ASSET_VOLUME)
        empty_asset.volume.requested_depth = asset->volume.requested_depth;
    return empty_asset;
}

bool seg_asset_decode(const seg_files *files, float density, seg_asset *empty_asset) {
    switch (empty_asset->kind) {
    case SEG_ASSET_TEXTURE:
        empty_asset->texture = (seg_texture){.files = files, .path = empty_asset->path};
        return seg_texture_load(&empty_asset->texture, density);
    case SEG_ASSET_SOUND: return seg_sound_load(files, empty_asset->path, &empty_asset->sound);
    case SEG_ASSET_MODEL: return seg_model_load(files, empty_asset->path, &empty_asset->model);
    case SEG_ASSET_VOLUME: return seg_volume_load(files, empty_asset->path, &empty_asset->volume);
    default: return seg_files_read(files, empty_asset->path, &empty_asset->data);
    }
}

void seg_asset_free_data(const seg_files *files, seg_asset *decoded_asset) {
    seg_env *env = files->env;
    switch (decoded_asset->kind) {
    case SEG_ASSET_TEXTURE: seg_free(env, decoded_asset->texture.image.pixels); break;
    case SEG_ASSET_SOUND: seg_sound_unload(env, &decoded_asset->sound); break;
    case SEG_ASSET_MODEL: seg_model_unload(env, &decoded_asset->model, nullptr); break;
    case SEG_ASSET_VOLUME: seg_surface_free(env, decoded_asset->volume.surface); break;
    default: seg_free(env, decoded_asset->data.data); break;
    }
}

void seg_asset_unload(seg_assets *assets, seg_asset *asset) {
    if (!asset->is_loaded) return;
    asset->is_loaded = false;
    switch (asset->kind) {
    case SEG_ASSET_TEXTURE:
        if (asset->is_generated)
            assets->canvas_bytes -= seg_texture_get_size_bytes(&asset->texture);
        seg_texture_unload(&asset->texture);
        break;
    case SEG_ASSET_FONT: seg_faces_release(assets, asset->path); break;
    case SEG_ASSET_SHADER: break; /* the program is kept, because it stores the uniform values */
    case SEG_ASSET_MODEL:
        seg_model_unload(assets->env, &asset->model, &assets->atlas->retired_list);
        break;
    case SEG_ASSET_VOLUME: seg_atlas_retire(assets->atlas, asset->volume.surface); break;
    default: seg_asset_free_data(assets->files, asset); break;
    }
}

void seg_asset_move_data(seg_assets *assets, seg_asset *asset, seg_asset *decoded_asset) {
    seg_asset_unload(assets, asset);
    asset->is_loaded = true;
    /* A new id also distinguishes a frame that uses this data from a frame that used earlier data
     * at the same address. */
    uint64_t id = seg_atlas_allocate_owner_id(assets->atlas);
    switch (asset->kind) {
    case SEG_ASSET_TEXTURE:
        seg_texture_move_data(&asset->texture, &decoded_asset->texture, id);
        break;
    case SEG_ASSET_SOUND: asset->sound = decoded_asset->sound; break;
    case SEG_ASSET_MODEL: asset->model = decoded_asset->model; break;
    case SEG_ASSET_VOLUME:
        decoded_asset->volume.filter = asset->volume.filter;
        asset->volume = decoded_asset->volume;
        break;
    default: asset->data = decoded_asset->data; break;
    }
}

static bool load_shader(seg_assets *assets, seg_asset *asset) {
    if (!asset->program) asset->program = seg_program_new(assets->env);
    seg_atlas_allocate_owner_id(assets->atlas);
    return asset->program && seg_shader_load_file(assets->files, asset->program, asset->path, true);
}

bool seg_asset_load(seg_assets *assets, seg_asset *asset) {
    if (asset->is_generated)
        return seg_fail(assets->env, "cannot use a %s that has been released", asset->path);
    if (asset->kind == SEG_ASSET_SHADER) return asset->is_loaded = load_shader(assets, asset);
    if (asset->kind == SEG_ASSET_FONT)
        return asset->is_loaded = seg_assets_load_font(assets, &asset->font, asset->path);
    seg_asset decoded_asset = seg_asset_create_empty(asset);
    if (!seg_loader_finish_job(assets, asset, &decoded_asset) &&
        !seg_asset_decode(assets->files, assets->density, &decoded_asset))
        return false;
    seg_asset_move_data(assets, asset, &decoded_asset);
    return true;
}

size_t seg_asset_get_size_bytes(const seg_asset *asset) {
    switch (asset->kind) {
    case SEG_ASSET_TEXTURE: return seg_texture_get_size_bytes(&asset->texture);
    case SEG_ASSET_SOUND: return seg_sound_get_size_bytes(&asset->sound);
    case SEG_ASSET_MODEL: return asset->model.memory_size;
    case SEG_ASSET_VOLUME: return seg_surface_get_size_bytes(asset->volume.surface);
    case SEG_ASSET_DATA: return asset->data.size;
    default: return 0;
    }
}

bool seg_asset_has_dependency(const seg_asset *asset, const char *path) {
    if (asset->kind == SEG_ASSET_SHADER) return seg_shader_has_dependency(asset->program, path);
    if (asset->is_generated) return false;
    if (asset->kind == SEG_ASSET_TEXTURE) return seg_texture_has_dependency(&asset->texture, path);
    if (asset->kind == SEG_ASSET_MODEL && seg_model_uses_file(&asset->model, path)) return true;
    return strcmp(asset->path, path) == 0;
}
