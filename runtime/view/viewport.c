#include "runtime/view/viewport.h"

static seg_affine get_rotation_transform(int rotation, float width, float height) {
    switch (rotation) {
    case 90: return (seg_affine){0, 1, -1, 0, width, 0};
    case 180: return (seg_affine){-1, 0, 0, -1, width, height};
    case 270: return (seg_affine){0, -1, 1, 0, 0, height};
    default: return SEG_AFFINE_IDENTITY;
    }
}

static seg_point compute_scale(seg_scale_mode mode, seg_point axis_scale) {
    float fit_scale = fminf(axis_scale.x, axis_scale.y),
          fill_scale = fmaxf(axis_scale.x, axis_scale.y);
    if (mode == SEG_SCALE_STRETCH) return axis_scale;
    if (mode == SEG_SCALE_FILL) return (seg_point){fill_scale, fill_scale};
    /* A window smaller than the game has no integer scale, and falls back to SEG_SCALE_FIT. */
    if (mode == SEG_SCALE_INTEGER && fit_scale >= 1) fit_scale = floorf(fit_scale);
    return (seg_point){fit_scale, fit_scale};
}

/* Rounds up, so that the logical area covers the last pixel. */
static int count_covering_units(float pixels, float scale) {
    return seg_round(ceilf(pixels / scale - 0.01F));
}

seg_viewport seg_viewport_compute(const seg_view_settings *settings, int pixel_width,
                                  int pixel_height) {
    bool swaps_axes = settings->rotation % 180 != 0;
    seg_viewport view = {
        .width = settings->width,
        .height = settings->height,
        .unrotated_width = swaps_axes ? pixel_height : pixel_width,
        .unrotated_height = swaps_axes ? pixel_width : pixel_height,
        .pixel_width = pixel_width,
        .pixel_height = pixel_height,
        .to_framebuffer =
            get_rotation_transform(settings->rotation, (float)pixel_width, (float)pixel_height),
    };
    seg_point unrotated_size = {(float)view.unrotated_width, (float)view.unrotated_height};
    seg_point logical_size = {(float)view.width, (float)view.height};
    seg_point scale =
        compute_scale(settings->scale_mode, (seg_point){unrotated_size.x / logical_size.x,
                                                        unrotated_size.y / logical_size.y});
    view.density = fmaxf(scale.x, scale.y);
    view.to_unrotated = (seg_affine){.a = scale.x, .d = scale.y};
    view.content_box = (seg_pixel_box){0, 0, view.unrotated_width, view.unrotated_height};

    if (settings->scale_mode == SEG_SCALE_EXPAND) {
        view.width = count_covering_units(unrotated_size.x, scale.x);
        view.height = count_covering_units(unrotated_size.y, scale.y);
        return view;
    }
    /* An integer offset keeps unscaled textures aligned to pixels. */
    view.to_unrotated.x = floorf((unrotated_size.x - roundf(logical_size.x * scale.x)) / 2);
    view.to_unrotated.y = floorf((unrotated_size.y - roundf(logical_size.y * scale.y)) / 2);
    seg_pixel_box game_box =
        seg_affine_map_to_box(&view.to_unrotated, (seg_rect){0, 0, logical_size.x, logical_size.y});
    view.content_box = seg_box_intersect(view.content_box, game_box);
    return view;
}

seg_point seg_viewport_to_logical(const seg_viewport *viewport, float pixel_x, float pixel_y) {
    seg_point unrotated = seg_affine_apply_inverse(&viewport->to_framebuffer, pixel_x, pixel_y);
    return seg_affine_apply_inverse(&viewport->to_unrotated, unrotated.x, unrotated.y);
}

seg_rect seg_viewport_get_visible_area(const seg_viewport *viewport) {
    const seg_affine *m = &viewport->to_unrotated;
    float x = fmaxf(0, -m->x / m->a), y = fmaxf(0, -m->y / m->d);
    return (seg_rect){x, y, (float)viewport->width - 2 * x, (float)viewport->height - 2 * y};
}

seg_rect seg_viewport_get_safe_area(const seg_viewport *viewport, seg_insets insets) {
    float left = (float)insets.left, top = (float)insets.top;
    seg_point first_corner = seg_viewport_to_logical(viewport, left, top);
    seg_point second_corner = seg_viewport_to_logical(
        viewport, fmaxf(left, (float)(viewport->pixel_width - insets.right)),
        fmaxf(top, (float)(viewport->pixel_height - insets.bottom)));
    seg_rect visible_area = seg_viewport_get_visible_area(viewport);
    float right = visible_area.x + visible_area.width,
          bottom = visible_area.y + visible_area.height;
    float x = seg_clamp(fminf(first_corner.x, second_corner.x), visible_area.x, right);
    float y = seg_clamp(fminf(first_corner.y, second_corner.y), visible_area.y, bottom);
    return (seg_rect){x, y, seg_clamp(fmaxf(first_corner.x, second_corner.x), x, right) - x,
                      seg_clamp(fmaxf(first_corner.y, second_corner.y), y, bottom) - y};
}
