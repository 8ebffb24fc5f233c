/* Canvases: textures that are render targets and have no file. */
#ifndef SEG_ASSETS_CANVAS_H
#define SEG_ASSETS_CANVAS_H

#include "runtime/assets/assets.h"
#include "runtime/draw/painter.h"

constexpr int SEG_MAX_CANVAS_DIMENSION = 16384;
constexpr int SEG_MAX_CANVAS_BYTES = 1 << 30; /* total of all canvases */

/* `size` is in logical units. The caller must add a handle to the result. */
[[nodiscard]] seg_asset *seg_canvas_new(seg_assets *assets, seg_point size, float density);

static inline bool seg_is_canvas(const seg_asset *asset) {
    return asset->is_generated && asset->kind == SEG_ASSET_TEXTURE;
}

/* `canvas` must be loaded. */
seg_draw_target seg_canvas_get_draw_target(const seg_asset *canvas);

#endif
