/* The asset dictionaries. An asset's data is loaded while an asset scope retains it. The seg_asset
 * itself exists while it has a scope or a handle, so a handle never dangles: using the handle
 * reloads the data. */
#ifndef SEG_ASSETS_ASSETS_H
#define SEG_ASSETS_ASSETS_H

#include "runtime/assets/loader.h"
#include "runtime/assets/texture.h"
#include "runtime/assets/volume.h"
#include "runtime/model/model.h"
#include "runtime/sound/sound.h"
#include "runtime/text/face.h"

typedef enum seg_asset_kind {
    SEG_ASSET_TEXTURE,
    SEG_ASSET_FONT,
    SEG_ASSET_SOUND,
    SEG_ASSET_SHADER,
    SEG_ASSET_MODEL,
    SEG_ASSET_VOLUME,
    SEG_ASSET_DATA,
    SEG_ASSET_KIND_COUNT
} seg_asset_kind;

typedef struct seg_asset_source {
    seg_asset_kind kind;
    const char *path; /* empty for the built-in font */
    float size;       /* font size or volume depth; 0 for the default */
    bool is_nearest;  /* use nearest-neighbor filtering for a texture or volume */
} seg_asset_source;

typedef struct seg_asset seg_asset;

/* The assets retained by a screen, an asset name or the game. A zeroed struct is empty. */
typedef struct seg_asset_scope {
    seg_map references;
} seg_asset_scope;

struct seg_asset {
    seg_map_entry entry;
    seg_asset_kind kind;
    const char *path;
    bool is_loaded;
    bool is_generated; /* created by a script, with no file; keeps its data until it is destroyed */
    seg_decode_job *job;
    size_t scope_count, handle_count;
    bool is_pinned, is_customized;
    seg_asset *next_pinned;
    union {
        seg_texture texture;
        seg_font font;
        seg_sound sound;
        seg_program *program;
        seg_model model;
        seg_volume volume;
        seg_bytes data;
    };
};

typedef struct seg_asset_stats {
    size_t count, size_bytes, counts_by_kind[SEG_ASSET_KIND_COUNT];
} seg_asset_stats;

typedef struct seg_assets {
    seg_env *env;
    const seg_files *files;
    seg_atlas *atlas;
    float density; /* of the display; selects name@2x files */
    seg_map dictionaries[SEG_ASSET_KIND_COUNT];
    seg_map faces; /* font files, shared by all sizes */
    seg_map names, generated_assets;
    size_t canvas_bytes, mesh_bytes;
    seg_loader loader;
    seg_asset_scope game_scope;
    seg_asset *pinned_head;
    seg_font default_font;
} seg_assets;

extern const char *const SEG_ASSET_KIND_NAMES[SEG_ASSET_KIND_COUNT + 1];

void seg_assets_init(seg_assets *assets, seg_env *env, const seg_files *files, seg_atlas *atlas);

/* Every scope other than `game_scope` must have been released. Remaining handles become invalid. */
void seg_assets_destroy(seg_assets *assets);

/* Loads the asset if necessary, and retains it in `scope`. */
[[nodiscard]] seg_asset *seg_assets_acquire(seg_assets *assets, seg_asset_scope *scope,
                                            const seg_asset_source *source);
[[nodiscard]] bool seg_assets_retain(seg_assets *assets, seg_asset_scope *scope, seg_asset *asset);

/* The caller must retain the result in a scope or add a handle to it. seg_assets_get_or_add loads
 * nothing. The result of seg_assets_create counts as loaded, has `label` as its path, and needs its
 * data filled in by the caller. */
[[nodiscard]] seg_asset *seg_assets_get_or_add(seg_assets *assets, const seg_asset_source *source);
[[nodiscard]] seg_asset *seg_assets_create(seg_assets *assets, seg_asset_kind kind,
                                           const char *label);

/* Returns NULL unless the asset has a scope or a handle. */
seg_asset *seg_assets_find(seg_assets *assets, const seg_asset_source *source);

/* If `scope` retains `old_asset`, retains `new_asset` and releases `old_asset`. */
[[nodiscard]] bool seg_assets_replace_reference(seg_assets *assets, seg_asset_scope *scope,
                                                seg_asset *old_asset, seg_asset *new_asset);

/* If the data of `asset` was unloaded, reloads it and retains `asset` in `scope`. */
[[nodiscard]] bool seg_assets_ensure_loaded(seg_assets *assets, seg_asset_scope *scope,
                                            seg_asset *asset);

void seg_assets_release_path(seg_assets *assets, seg_asset_scope *scope, const char *path);
void seg_assets_release_scope(seg_assets *assets, seg_asset_scope *scope);

static inline void seg_asset_add_handle(seg_asset *asset) { asset->handle_count++; }
void seg_assets_release_handle(seg_assets *assets, seg_asset *asset);

/* Call when a script changes a setting of `asset`, such as its filter. Adds a permanent handle: if
 * the setting were lost with the last handle, the game would depend on the timing of garbage
 * collection. */
static inline void seg_asset_mark_customized(seg_asset *asset) {
    asset->handle_count += !asset->is_customized && !asset->is_generated;
    asset->is_customized = true;
}

/* Adds a handle until seg_assets_unpin_all, for drawing state that points to `asset`. */
void seg_assets_pin(seg_assets *assets, seg_asset *asset);
void seg_assets_unpin_all(seg_assets *assets);

[[nodiscard]] bool seg_assets_load_font(seg_assets *assets, seg_font *font, const char *path);

/* Returns the built-in font at the default size. It is not an asset, and not in the statistics. */
[[nodiscard]] seg_font *seg_assets_get_default_font(seg_assets *assets);

/* Call after the graphics context is lost. The atlas must then start a new generation. */
void seg_assets_retire_surfaces(seg_assets *assets);

seg_asset_stats seg_assets_get_stats(const seg_assets *assets);

#endif
