/* A 3D texture, loaded from an image in which its slices are tiled. */
#ifndef SEG_ASSETS_VOLUME_H
#define SEG_ASSETS_VOLUME_H

#include "runtime/draw/surface.h"
#include "runtime/files/files.h"

typedef struct seg_volume {
    int requested_depth; /* 0 to infer the depth from the image dimensions */
    seg_filter filter;
    int width, height, depth;
    int column_count; /* of slices in the surface */
    seg_surface *surface;
} seg_volume;

/* On failure `volume` is unchanged. The caller must retire any previous surface. */
[[nodiscard]] bool seg_volume_load(const seg_files *files, const char *path, seg_volume *volume);

#endif
