#include "runtime/flow/screen_transform.h"

/* The change in scale: the outgoing screen grows by it, and the incoming one starts smaller by
 * it. */
constexpr float ZOOM_AMOUNT = 0.4F;

/* The distance from the camera to a flipping screen, in screen widths. */
constexpr float FLIP_DISTANCE = 2;

/* The two screens tile the window, so each is clipped to the area that it would occupy in a slide.
 * Offsets are rounded to integer pixels, so that text stays sharp and no gap appears. */
static void apply_directional_transition(seg_screen_transform *transform,
                                         const seg_transition_state *state, float progress) {
    static const seg_point DIRECTIONS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int direction = (int)(state->transition.kind - SEG_TRANSITION_SLIDE) % 4;
    int family = (int)state->transition.kind - direction;
    seg_point size = transform->size, start_offset = state->is_incoming ? size : (seg_point){0, 0};
    seg_affine translation = {
        1,
        0,
        0,
        1,
        DIRECTIONS[direction].x * (roundf(progress * size.x) - start_offset.x),
        DIRECTIONS[direction].y * (roundf(progress * size.y) - start_offset.y)};
    transform->clip_box = seg_box_intersect(
        transform->clip_box,
        seg_affine_map_to_box(&translation, seg_box_to_rect(transform->clip_box)));
    if (family == SEG_TRANSITION_SLIDE ||
        family == (state->is_incoming ? SEG_TRANSITION_COVER : SEG_TRANSITION_REVEAL))
        transform->matrix = translation;
}

static void set_matrix_about_center(seg_screen_transform *transform, seg_affine matrix) {
    seg_point center = {transform->size.x / 2, transform->size.y / 2};
    transform->matrix =
        seg_affine_compose(&matrix, &(seg_affine){1, 0, 0, 1, -center.x, -center.y});
    transform->matrix.x += center.x;
    transform->matrix.y += center.y;
    transform->needs_resampling = true;
}

/* Rotates the screen about its vertical axis, and moves it away from the camera so that it stays
 * inside the window. */
static void apply_flip(seg_screen_transform *transform, bool is_incoming, float progress) {
    float angle = (float)SEG_PI * (is_incoming ? progress - 1 : progress);
    float distance = FLIP_DISTANCE + fabsf(sinf(angle)) / 2, scale = FLIP_DISTANCE / distance;
    transform->perspective = sinf(angle) / (distance * transform->size.x);
    transform->opacity = cosf(angle) > 0.001F ? 1 : 0;
    set_matrix_about_center(transform, (seg_affine){cosf(angle) * scale, 0, 0, scale, 0, 0});
}

static void apply_script_transform(seg_screen_transform *transform,
                                   const seg_script_transform *script_transform,
                                   seg_affine to_pixels) {
    float cosine = cosf(script_transform->angle), sine = sinf(script_transform->angle);
    seg_affine logical_matrix = {cosine * script_transform->scale_x,
                                 sine * script_transform->scale_x,
                                 -sine * script_transform->scale_y,
                                 cosine * script_transform->scale_y,
                                 script_transform->x,
                                 script_transform->y};
    to_pixels.x = to_pixels.y = 0;
    seg_affine to_logical = seg_affine_invert(&to_pixels),
               combined_matrix = seg_affine_compose(&logical_matrix, &to_logical);
    transform->opacity = seg_clamp(script_transform->opacity, 0, 1);
    set_matrix_about_center(transform, seg_affine_compose(&to_pixels, &combined_matrix));
}

seg_screen_transform seg_compute_screen_transform(const seg_transition_state *state,
                                                  double position,
                                                  const seg_script_transform *script_transform,
                                                  const seg_viewport *viewport) {
    seg_rect content = seg_box_to_rect(viewport->content_box);
    seg_screen_transform transform = {.size = {content.width, content.height},
                                      .matrix = SEG_AFFINE_IDENTITY,
                                      .clip_box = {0, 0, (int)content.width, (int)content.height},
                                      .opacity = 1};
    if (position == 0) return transform;
    seg_transition_kind kind = state->transition.kind;
    float progress = seg_transition_get_progress(state, position);
    if (kind >= SEG_TRANSITION_SLIDE && kind < SEG_TRANSITION_ZOOM) {
        apply_directional_transition(&transform, state, progress);
    } else if (kind == SEG_TRANSITION_FLIP) {
        apply_flip(&transform, state->is_incoming, progress);
    } else if (kind == SEG_TRANSITION_SCRIPT) {
        apply_script_transform(&transform, script_transform, viewport->to_unrotated);
    } else if (kind != SEG_TRANSITION_SHADER) {
        /* Pixelate blends during the middle third, when the blocks are largest. */
        float blend_factor =
            kind == SEG_TRANSITION_PIXELATE ? (progress - 0.5F) * 3 + 0.5F : progress;
        transform.opacity = seg_clamp(state->is_incoming ? blend_factor : 1 - blend_factor, 0, 1);
        transform.is_weighted = kind > SEG_TRANSITION_FADE;
    }
    if (kind == SEG_TRANSITION_ZOOM) {
        float scale = 1 + ZOOM_AMOUNT * (state->is_incoming ? progress - 1 : progress);
        set_matrix_about_center(&transform, (seg_affine){scale, 0, 0, scale, 0, 0});
    }
    return transform;
}

/* Negating `perspective` gives the inverse. */
static seg_point apply_perspective(seg_point point, seg_point size, float perspective) {
    if (perspective == 0) return point;
    float x = point.x - size.x / 2, y = point.y - size.y / 2, depth = 1 + perspective * x;
    return (seg_point){x / depth + size.x / 2, y / depth + size.y / 2};
}

seg_point seg_screen_transform_apply(const seg_screen_transform *transform, seg_point point) {
    point = apply_perspective(point, transform->size, transform->perspective);
    return seg_affine_apply(&transform->matrix, point.x, point.y);
}

seg_point seg_screen_transform_unproject(const seg_screen_transform *transform,
                                         const seg_viewport *viewport, seg_point point) {
    if (!transform->needs_resampling && transform->matrix.x == 0 && transform->matrix.y == 0)
        return point;
    seg_affine to_content = viewport->to_unrotated;
    to_content.x -= (float)viewport->content_box.left;
    to_content.y -= (float)viewport->content_box.top;
    seg_point mapped_point = seg_affine_apply(&to_content, point.x, point.y);
    mapped_point = apply_perspective(
        seg_affine_apply_inverse(&transform->matrix, mapped_point.x, mapped_point.y),
        transform->size, -transform->perspective);
    mapped_point = seg_affine_apply_inverse(&to_content, mapped_point.x, mapped_point.y);
    /* An edge-on screen has a singular matrix, so return a point far outside the screen. */
    return isfinite(mapped_point.x) && isfinite(mapped_point.y) ? mapped_point
                                                                : (seg_point){-1e9F, -1e9F};
}
