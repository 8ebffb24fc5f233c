/* Asset names, which game.lua and scripts define. */
#ifndef SEG_ASSETS_NAMES_H
#define SEG_ASSETS_NAMES_H

#include "runtime/assets/assets.h"

/* Defines or redefines `name`, without loading the asset. */
[[nodiscard]] bool seg_assets_declare(seg_assets *assets, const char *name,
                                      const seg_asset_source *source);
void seg_assets_undeclare(seg_assets *assets, const char *name);

/* Defines `name`, and retains its asset until seg_assets_remove. */
[[nodiscard]] seg_asset *seg_assets_add(seg_assets *assets, const char *name,
                                        const seg_asset_source *source);

/* Releases the game's references to `name`, which is an asset name or a path. A name that was added
 * but not declared is deleted. */
void seg_assets_remove(seg_assets *assets, const char *name);

/* Returns NULL, with no error set, if `name` is unknown. */
const seg_asset_source *seg_assets_find_source(const seg_assets *assets, const char *name);

/* `request->path` is an asset name or a path. A nonzero `request->size` overrides the size of a
 * named font. */
[[nodiscard]] seg_asset *seg_assets_request(seg_assets *assets, seg_asset_scope *scope,
                                            const seg_asset_source *request);

void seg_asset_names_release(seg_assets *assets);

#endif
