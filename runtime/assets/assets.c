#include "runtime/assets/assets.h"

#include "runtime/assets/faces.h"
#include "runtime/assets/kinds.h"
#include "runtime/assets/names.h"
#include "runtime/assets/shader.h"
#include "runtime/base/path.h"

const char *const SEG_ASSET_KIND_NAMES[] = {"texture", "font",   "sound", "shader",
                                            "model",   "volume", "data",  nullptr};

/* The key ends at the terminator of `path`; see get_key_size. */
typedef struct asset_key {
    float size, is_nearest;
    seg_path path;
} asset_key;

typedef struct scope_entry {
    seg_map_entry entry;
    seg_asset *asset;
} scope_entry;

void seg_assets_init(seg_assets *assets, seg_env *env, const seg_files *files, seg_atlas *atlas) {
    *assets = (seg_assets){.env = env, .files = files, .atlas = atlas, .density = 1};
    assets->default_font = (seg_font){.size = SEG_DEFAULT_FONT_SIZE, .line_height = 1};
    seg_loader_init(&assets->loader);
}

/* Frees everything that `asset` owns, except its map entry. */
static void destroy_asset_data(seg_assets *assets, seg_asset *asset) {
    seg_loader_cancel_job(assets, asset);
    seg_asset_unload(assets, asset);
    if (asset->kind != SEG_ASSET_SHADER) return;
    seg_program *program = asset->program;
    asset->program = nullptr;
    seg_shader_retire(assets, program);
}

/* Adds a handle to each asset first, so that destroying one asset cannot free another that it
 * references. */
static void destroy_all_assets(seg_assets *assets, seg_map *const *maps, size_t map_count) {
    for (size_t i = 0; i < map_count; i++)
        SEG_MAP_EACH (seg_asset, asset, maps[i]) asset->handle_count++;
    for (size_t i = 0; i < map_count; i++)
        SEG_MAP_EACH (seg_asset, asset, maps[i]) destroy_asset_data(assets, asset);
    for (size_t i = 0; i < map_count; i++) seg_map_clear(assets->env, maps[i]);
}

void seg_assets_destroy(seg_assets *assets) {
    seg_assets_unpin_all(assets);
    seg_asset_names_release(assets);
    seg_assets_release_scope(assets, &assets->game_scope);
    if (assets->default_font.face) seg_faces_release(assets, "");
    seg_map *maps[SEG_ASSET_KIND_COUNT + 1] = {[SEG_ASSET_KIND_COUNT] = &assets->generated_assets};
    for (int kind = 0; kind < SEG_ASSET_KIND_COUNT; kind++)
        maps[kind] = &assets->dictionaries[kind];
    destroy_all_assets(assets, maps, SEG_ELEMENT_COUNT(maps));
    seg_loader_release(&assets->loader);
}

bool seg_assets_load_font(seg_assets *assets, seg_font *font, const char *path) {
    const seg_face *face = seg_faces_acquire(assets, path);
    if (face) seg_font_set_face(font, face);
    return face != nullptr;
}

static void free_if_unreferenced(seg_assets *assets, seg_asset *asset) {
    if (asset->scope_count > 0) return;
    if (!asset->is_generated) seg_asset_unload(assets, asset);
    if (asset->handle_count > 0) return;
    destroy_asset_data(assets, asset);
    seg_map_remove(assets->env,
                   asset->is_generated ? &assets->generated_assets
                                       : &assets->dictionaries[asset->kind],
                   asset);
}

bool seg_assets_retain(seg_assets *assets, seg_asset_scope *scope, seg_asset *asset) {
    if (seg_map_find(&scope->references, &asset, sizeof(seg_asset *))) return true;
    /* `asset->is_loaded` reports the result. */
    if (!asset->is_loaded) (void)seg_asset_load(assets, asset);
    scope_entry *reference = asset->is_loaded ? seg_map_add(assets->env, &scope->references, &asset,
                                                            sizeof(seg_asset *), sizeof *reference)
                                              : nullptr;
    if (!reference) {
        free_if_unreferenced(assets, asset);
        return false;
    }
    reference->asset = asset;
    asset->scope_count++;
    return true;
}

static bool make_key(seg_env *env, const seg_asset_source *source, asset_key *key) {
    key->size = source->size;
    key->is_nearest = (float)source->is_nearest;
    key->path.text[0] = '\0';
    if (source->kind == SEG_ASSET_FONT) {
        key->size = source->size == 0 ? SEG_DEFAULT_FONT_SIZE : source->size;
        if (!(key->size >= 1 && key->size <= SEG_MAX_FONT_SIZE))
            return seg_fail(env, "font `size` must be 1 to %d, got %g", SEG_MAX_FONT_SIZE,
                            (double)key->size);
        if (!source->path[0]) return true;
    }
    return seg_path_normalize(env, source->path, &key->path);
}

static size_t get_key_size(const asset_key *key) {
    return offsetof(asset_key, path) + strlen(key->path.text);
}

seg_asset *seg_assets_find(seg_assets *assets, const seg_asset_source *source) {
    asset_key key;
    return make_key(assets->env, source, &key)
               ? seg_map_find(&assets->dictionaries[source->kind], &key, get_key_size(&key))
               : nullptr;
}

static seg_asset *find_or_add_asset(seg_assets *assets, seg_asset_kind kind, const asset_key *key) {
    seg_asset *asset = seg_map_find(&assets->dictionaries[kind], key, get_key_size(key));
    if (asset) return asset;
    asset = seg_map_add(assets->env, &assets->dictionaries[kind], key, get_key_size(key),
                        sizeof *asset);
    if (!asset) return nullptr;
    asset->kind = kind;
    asset->path = seg_map_get_key(asset) + offsetof(asset_key, path);
    seg_filter filter = key->is_nearest != 0 ? SEG_FILTER_NEAREST : SEG_FILTER_LINEAR;
    if (kind == SEG_ASSET_FONT) asset->font = (seg_font){.size = key->size, .line_height = 1};
    if (kind == SEG_ASSET_TEXTURE)
        asset->texture = (seg_texture){
            .files = assets->files, .atlas = assets->atlas, .path = asset->path, .filter = filter};
    if (kind == SEG_ASSET_VOLUME) asset->volume = (seg_volume){(int)key->size, filter};
    return asset;
}

seg_asset *seg_assets_get_or_add(seg_assets *assets, const seg_asset_source *source) {
    asset_key key;
    return make_key(assets->env, source, &key) ? find_or_add_asset(assets, source->kind, &key)
                                               : nullptr;
}

seg_asset *seg_assets_create(seg_assets *assets, seg_asset_kind kind, const char *label) {
    uint64_t key = seg_atlas_allocate_owner_id(assets->atlas);
    seg_asset *asset =
        seg_map_add(assets->env, &assets->generated_assets, &key, sizeof key, sizeof *asset);
    if (!asset) return nullptr;
    asset->kind = kind;
    asset->path = label;
    asset->is_generated = asset->is_loaded = true;
    return asset;
}

seg_asset *seg_assets_acquire(seg_assets *assets, seg_asset_scope *scope,
                              const seg_asset_source *source) {
    seg_asset *asset = seg_assets_get_or_add(assets, source);
    return asset && seg_assets_retain(assets, scope, asset) ? asset : nullptr;
}

bool seg_assets_ensure_loaded(seg_assets *assets, seg_asset_scope *scope, seg_asset *asset) {
    return asset->is_loaded || seg_assets_retain(assets, scope, asset);
}

static void release_reference(seg_assets *assets, seg_asset_scope *scope, scope_entry *reference) {
    seg_asset *asset = reference->asset;
    seg_map_remove(assets->env, &scope->references, reference);
    asset->scope_count--;
    free_if_unreferenced(assets, asset);
}

bool seg_assets_replace_reference(seg_assets *assets, seg_asset_scope *scope, seg_asset *old_asset,
                                  seg_asset *new_asset) {
    scope_entry *reference = seg_map_find(&scope->references, &old_asset, sizeof(seg_asset *));
    if (reference && !seg_assets_retain(assets, scope, new_asset)) return false;
    if (reference) release_reference(assets, scope, reference);
    return true;
}

void seg_assets_release_path(seg_assets *assets, seg_asset_scope *scope, const char *path) {
    SEG_MAP_EACH (scope_entry, reference, &scope->references)
        if (strcmp(reference->asset->path, path) == 0) release_reference(assets, scope, reference);
}

void seg_assets_release_scope(seg_assets *assets, seg_asset_scope *scope) {
    SEG_MAP_EACH (scope_entry, reference, &scope->references)
        release_reference(assets, scope, reference);
}

void seg_assets_release_handle(seg_assets *assets, seg_asset *asset) {
    asset->handle_count--;
    free_if_unreferenced(assets, asset);
}

void seg_assets_pin(seg_assets *assets, seg_asset *asset) {
    if (asset->is_pinned) return;
    seg_asset_add_handle(asset);
    asset->is_pinned = true;
    asset->next_pinned = assets->pinned_head;
    assets->pinned_head = asset;
}

void seg_assets_unpin_all(seg_assets *assets) {
    while (assets->pinned_head) {
        seg_asset *asset = assets->pinned_head;
        assets->pinned_head = asset->next_pinned;
        asset->is_pinned = false;
        seg_assets_release_handle(assets, asset);
    }
}

seg_font *seg_assets_get_default_font(seg_assets *assets) {
    seg_font *font = &assets->default_font;
    return font->face || seg_assets_load_font(assets, font, "") ? font : nullptr;
}

void seg_assets_retire_surfaces(seg_assets *assets) {
    SEG_MAP_EACH (seg_asset, asset, &assets->dictionaries[SEG_ASSET_TEXTURE])
        seg_texture_retire_surface(&asset->texture);
}

seg_asset_stats seg_assets_get_stats(const seg_assets *assets) {
    seg_asset_stats stats = {.size_bytes = seg_faces_get_size_bytes(assets)};
    for (int kind = 0; kind < SEG_ASSET_KIND_COUNT; kind++) {
        SEG_MAP_EACH (seg_asset, asset, &assets->dictionaries[kind]) {
            if (!asset->is_loaded) continue;
            stats.count++;
            stats.counts_by_kind[kind]++;
            stats.size_bytes += seg_asset_get_size_bytes(asset);
        }
    }
    return stats;
}
