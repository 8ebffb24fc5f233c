/* Maps a game's logical area to a framebuffer. There are three coordinate spaces: logical units,
 * unrotated pixels (the framebuffer in the game's orientation), and framebuffer pixels, after
 * rotation. */
#ifndef SEG_VIEW_VIEWPORT_H
#define SEG_VIEW_VIEWPORT_H

#include "runtime/base/geometry.h"

constexpr int SEG_MAX_FRAMEBUFFER_DIMENSION = 16384;
constexpr int SEG_DEFAULT_WIDTH = 800;
constexpr int SEG_DEFAULT_HEIGHT = 600;

typedef enum seg_scale_mode {
    SEG_SCALE_FIT,
    SEG_SCALE_FILL,
    SEG_SCALE_EXPAND,
    SEG_SCALE_INTEGER,
    SEG_SCALE_STRETCH
} seg_scale_mode;

typedef struct seg_view_settings {
    int width, height;
    seg_scale_mode scale_mode;
    int rotation; /* degrees clockwise: 0, 90, 180 or 270 */
} seg_view_settings;

typedef struct seg_viewport {
    int width, height; /* in logical units */
    int unrotated_width, unrotated_height;
    int pixel_width, pixel_height;
    seg_affine to_unrotated;   /* from logical units; a scale and an offset */
    seg_affine to_framebuffer; /* from unrotated pixels */
    seg_pixel_box content_box; /* in unrotated pixels; the area outside is the letterbox */
    float density;             /* pixels per logical unit, on the denser axis */
} seg_viewport;

/* In framebuffer pixels. */
typedef struct seg_insets {
    int left, top, right, bottom;
} seg_insets;

seg_viewport seg_viewport_compute(const seg_view_settings *settings, int pixel_width,
                                  int pixel_height);
seg_point seg_viewport_to_logical(const seg_viewport *viewport, float pixel_x, float pixel_y);

/* Returns the logical area that is on screen, which SEG_SCALE_FILL crops. */
seg_rect seg_viewport_get_visible_area(const seg_viewport *viewport);

/* Returns the part of the visible area that is inside `insets`. */
seg_rect seg_viewport_get_safe_area(const seg_viewport *viewport, seg_insets insets);

#endif
