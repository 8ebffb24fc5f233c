#include "runtime/assets/refresh.h"

#include "runtime/assets/faces.h"
#include "runtime/assets/kinds.h"
#include "runtime/assets/shader.h"

static bool refresh_asset(seg_assets *assets, seg_asset *asset, const char *path) {
    if (asset->kind == SEG_ASSET_SHADER) {
        seg_atlas_allocate_owner_id(assets->atlas);
        return seg_shader_load_file(assets->files, asset->program, path, !asset->is_generated);
    }
    if (asset->kind == SEG_ASSET_SOUND) return seg_sound_load(assets->files, path, &asset->sound);
    seg_asset decoded_asset = seg_asset_create_empty(asset);
    if (!seg_asset_decode(assets->files, assets->density, &decoded_asset)) return false;
    if (asset->kind == SEG_ASSET_DATA && decoded_asset.data.size == 0 && asset->data.size > 0) {
        seg_asset_free_data(assets->files, &decoded_asset);
        return seg_fail(assets->env, "%s:1: the file is empty; is it still being written?", path);
    }
    bool was_loaded = asset->is_loaded;
    seg_asset_move_data(assets, asset, &decoded_asset);
    if (!was_loaded) seg_asset_unload(assets, asset);
    return true;
}

/* An unloaded texture is refreshed too, because its handle still reports its size. */
static bool refresh_assets(seg_assets *assets, const seg_map *map, const char *path,
                           bool *is_used) {
    SEG_MAP_EACH (seg_asset, asset, map) {
        bool needs_refresh = asset->is_loaded || (asset->kind == SEG_ASSET_TEXTURE && !asset->job);
        if (!needs_refresh || !seg_asset_has_dependency(asset, path)) continue;
        if (!refresh_asset(assets, asset, path)) return false;
        *is_used = true;
    }
    return true;
}

bool seg_assets_refresh(seg_assets *assets, const char *path, bool *is_used) {
    if (!seg_faces_refresh(assets, path, is_used)) return false;
    for (int kind = 0; kind < SEG_ASSET_KIND_COUNT; kind++)
        if (kind != SEG_ASSET_FONT &&
            !refresh_assets(assets, &assets->dictionaries[kind], path, is_used))
            return false;
    return refresh_assets(assets, &assets->generated_assets, path, is_used);
}
