/* Hot reload of asset data. The handles that scripts have stay valid. */
#ifndef SEG_ASSETS_REFRESH_H
#define SEG_ASSETS_REFRESH_H

#include "runtime/assets/assets.h"

/* Reloads each asset that depends on the changed file `path`, and sets `*is_used` if there is such
 * an asset. If the file is unreadable, the asset keeps its previous data. */
[[nodiscard]] bool seg_assets_refresh(seg_assets *assets, const char *path, bool *is_used);

#endif
