/* The asset operations that depend on seg_asset_kind. */
#ifndef SEG_ASSETS_KINDS_H
#define SEG_ASSETS_KINDS_H

#include "runtime/assets/assets.h"

/* Whether files of `kind` can be decoded without runtime state, and therefore on any thread. */
static inline bool seg_kind_can_decode_async(seg_asset_kind kind) {
    return kind != SEG_ASSET_FONT && kind != SEG_ASSET_SHADER;
}

/* Fills in the data of `empty_asset`, which comes from seg_asset_create_empty. Its kind must
 * satisfy seg_kind_can_decode_async. */
[[nodiscard]] bool seg_asset_decode(const seg_files *files, float density, seg_asset *empty_asset);

/* Returns a copy of the kind, path and settings of `asset`, without data. */
seg_asset seg_asset_create_empty(const seg_asset *asset);

/* Moves the data of `decoded_asset` into `asset`, replacing any existing data. */
void seg_asset_move_data(seg_assets *assets, seg_asset *asset, seg_asset *decoded_asset);

/* Frees the data of `decoded_asset`. */
void seg_asset_free_data(const seg_files *files, seg_asset *decoded_asset);

[[nodiscard]] bool seg_asset_load(seg_assets *assets, seg_asset *asset);
void seg_asset_unload(seg_assets *assets, seg_asset *asset);
size_t seg_asset_get_size_bytes(const seg_asset *asset);

/* Whether `asset` depends on the file `path`. */
bool seg_asset_has_dependency(const seg_asset *asset, const char *path);

#endif
