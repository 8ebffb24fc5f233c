#include "runtime/flow/compose.h"

#include "runtime/flow/effects.h"

static const float CORNFLOWER_BLUE[4] = {0.39F, 0.58F, 0.92F, 1};

/* Quads have no perspective correction, so a layer in perspective is split into strips. */
constexpr int PERSPECTIVE_STRIP_COUNT = 64;

typedef struct compose_context {
    seg_flow *flow;
    seg_painter *painter;
    const seg_frame_context *frame;
    bool is_over_black; /* only the black clear color is below the next screen */
    /* The total cross-fade weight of what has been drawn so far. Index 1 is for screens over a
     * backdrop, and index 0 for all others. */
    float accumulated_weights[2];
} compose_context;

static bool is_visible(const seg_screen *screen) {
    return screen->update_tick != 0 && screen->state != SEG_STATE_HIDDEN;
}

static seg_rgba get_background_color(const seg_flow *flow, const seg_screen *screen) {
    const seg_screen_spec *spec = seg_screen_get_spec(screen);
    if (spec->has_background) return seg_premultiply_color(spec->background_color);
    bool fills_window = screen->kind == SEG_KIND_BACKDROP ||
                        (screen->kind == SEG_KIND_SCREEN && !screen->is_over_backdrop);
    return fills_window && !flow->is_embedded ? seg_premultiply_color(CORNFLOWER_BLUE)
                                              : (seg_rgba){};
}

static seg_draw_target get_window_draw_target(const compose_context *context) {
    const seg_viewport *viewport = context->frame->viewport;
    return (seg_draw_target){nullptr,
                             viewport->to_unrotated,
                             viewport->content_box,
                             {(float)viewport->width, (float)viewport->height}};
}

static void select_content_area(const compose_context *context) {
    seg_draw_target destination = get_window_draw_target(context);
    seg_painter_begin_pass(context->painter, &destination);
}

static bool draw_color_overlay(const compose_context *context, const float color[3],
                               float opacity) {
    select_content_area(context);
    return seg_painter_fill_clip(
        context->painter, seg_premultiply_color((float[4]){color[0], color[1], color[2], opacity}));
}

static bool draw_screen(const compose_context *context, seg_screen *screen,
                        const seg_draw_target *destination) {
    double alpha = screen->update_tick == context->flow->tick ? context->frame->alpha : 1;
    seg_painter_begin_pass(context->painter, destination);
    seg_rgba background = get_background_color(context->flow, screen);
    if (!(destination->surface ? seg_painter_clear : seg_painter_fill_clip)(context->painter,
                                                                            background))
        return false;
    seg_painter_set_in_draw(context->painter, true);
    bool ok = seg_flow_call_screen(context->flow, screen,
                                   (seg_screen_call){SEG_CALL_DRAW, .number_arguments = {alpha}});
    seg_painter_set_in_draw(context->painter, false);
    return ok;
}

static bool draw_in_window(const compose_context *context, seg_screen *screen,
                           const seg_screen_transform *transform) {
    seg_draw_target destination = get_window_draw_target(context);
    seg_affine to_window = {
        1, 0, 0, 1, (float)destination.bounds.left, (float)destination.bounds.top};
    destination.base_transform =
        seg_affine_compose(&transform->matrix, &destination.base_transform);
    destination.bounds = seg_affine_map_to_box(&to_window, seg_box_to_rect(transform->clip_box));
    return draw_screen(context, screen, &destination);
}

static bool composite_layer(const compose_context *context, seg_surface *layer,
                            const seg_screen_transform *transform, float opacity) {
    int strip_count = transform->perspective != 0 ? PERSPECTIVE_STRIP_COUNT : 1;
    seg_quad *quad = seg_draw_list_add_quads(
        &context->painter->list, layer,
        transform->needs_resampling ? SEG_FILTER_LINEAR : SEG_FILTER_NEAREST, (size_t)strip_count);
    if (!quad) return false;
    seg_rgba color = seg_premultiply_color((float[4]){1, 1, 1, opacity});
    seg_pixel_box content = context->frame->viewport->content_box;
    for (int i = 0; i < 4 * strip_count; i++) {
        int strip = i / 4, corner = i % 4;
        float u = (float)(strip + (corner == 1 || corner == 2)) / (float)strip_count,
              v = corner >= 2 ? 1 : 0;
        seg_point point = seg_screen_transform_apply(
            transform, (seg_point){u * transform->size.x, v * transform->size.y});
        quad[strip].corners[corner] =
            (seg_vertex){point.x + (float)content.left, point.y + (float)content.top, u, v, color};
    }
    return true;
}

static bool draw_through_layer(const compose_context *context, seg_screen *screen,
                               const seg_screen_transform *transform, double position) {
    seg_draw_target destination = get_window_draw_target(context);
    destination.base_transform.x -= (float)destination.bounds.left;
    destination.base_transform.y -= (float)destination.bounds.top;
    destination.bounds = transform->clip_box;
    destination.surface = seg_painter_get_layer(context->painter, transform->clip_box.right,
                                                transform->clip_box.bottom);
    if (!destination.surface || !draw_screen(context, screen, &destination)) return false;
    select_content_area(context);
    const seg_transition_state *state = &screen->transition_state;
    bool is_masked = seg_is_mask_transition(state->transition.kind);
    float progress = !is_masked           ? seg_transition_get_progress(state, position)
                     : state->is_incoming ? transform->opacity
                                          : 1 - transform->opacity;
    return (!seg_is_shader_transition(state->transition.kind) ||
            seg_use_transition_effect(context->flow, context->painter, screen, progress)) &&
           composite_layer(context, destination.surface, transform,
                           is_masked ? 1 : transform->opacity);
}

static double get_transition_position(const compose_context *context, const seg_screen *screen) {
    return seg_screen_extrapolate_position(screen, context->frame->tick_fraction,
                                           context->frame->step_seconds);
}

/* Popups and overlays are drawn over the screens below them, so they have no cross-fade weight. */
static bool is_cross_fading(const compose_context *context, const seg_screen *screen,
                            const seg_screen_transform *transform) {
    bool covers_lower_screens =
        screen->kind == SEG_KIND_SCREEN || screen->kind == SEG_KIND_BACKDROP;
    return covers_lower_screens && transform->is_weighted &&
           get_background_color(context->flow, screen).a == 0xFF;
}

/* Adds `weight` to `*accumulated_weight`, and returns the opacity that makes the result a weighted
 * average of the opaque screens. Thus a cross-fade does not darken midway, the lowest screen needs
 * no layer, and the result is continuous for any number of screens. */
static float accumulate_weight(float *accumulated_weight, float weight) {
    *accumulated_weight += weight;
    float opacity = weight > 0 ? weight / *accumulated_weight : 0;
    return opacity > 0.9999F ? 1 : opacity;
}

static float compute_remaining_weight(const compose_context *context, bool is_over_backdrop) {
    float remaining_weight = 1;
    for (size_t i = 0; i < context->flow->screens.count; i++) {
        const seg_screen *screen = context->flow->screens.items[i];
        if (!is_visible(screen) || screen->is_over_backdrop != is_over_backdrop) continue;
        seg_screen_transform transform = seg_compute_screen_transform(
            &screen->transition_state, get_transition_position(context, screen),
            &SEG_IDENTITY_SCRIPT_TRANSFORM, context->frame->viewport);
        if (is_cross_fading(context, screen, &transform)) remaining_weight -= transform.opacity;
    }
    return remaining_weight > 1e-5F ? remaining_weight : 0;
}

static bool compose_screen(compose_context *context, seg_screen *screen) {
    static const float BLACK[3] = {};
    const seg_transition *transition = &screen->transition_state.transition;
    double position = get_transition_position(context, screen);
    seg_script_transform script_transform;
    if (!seg_flow_evaluate_script_transform(context->flow, screen, position, &script_transform))
        return false;
    seg_screen_transform transform = seg_compute_screen_transform(
        &screen->transition_state, position, &script_transform, context->frame->viewport);
    if (is_cross_fading(context, screen, &transform))
        transform.opacity = accumulate_weight(
            &context->accumulated_weights[screen->is_over_backdrop], transform.opacity);
    if (screen->kind == SEG_KIND_POPUP &&
        !draw_color_overlay(context, BLACK,
                            seg_screen_get_spec(screen)->dim_opacity * (float)(1 - position)))
        return false;

    bool has_effect = position > 0 && seg_is_shader_transition(transition->kind) &&
                      !(seg_is_mask_transition(transition->kind) && transform.opacity == 1);
    /* A translucent screen must fade as a single image, which needs a layer. Over black, a color
     * overlay is equivalent. */
    bool needs_layer = transform.needs_resampling || has_effect ||
                       (transform.opacity < 1 && !context->is_over_black);
    context->is_over_black = false;
    if (needs_layer)
        return transform.clip_box.right == 0 ||
               draw_through_layer(context, screen, &transform, position);
    return draw_in_window(context, screen, &transform) &&
           draw_color_overlay(context,
                              transition->kind == SEG_TRANSITION_FADE ? transition->color : BLACK,
                              1 - transform.opacity);
}

static bool compose_screens(compose_context *context) {
    const seg_flow *flow = context->flow;
    const seg_viewport *viewport = context->frame->viewport;
    seg_draw_target window_destination = get_window_draw_target(context);
    window_destination.bounds =
        (seg_pixel_box){0, 0, viewport->unrotated_width, viewport->unrotated_height};
    seg_painter_begin_pass(context->painter, &window_destination);
    if (context->is_over_black && !seg_painter_clear(context->painter, (seg_rgba){0, 0, 0, 0xFF}))
        return false;
    if (flow->error_state->is_halted) return true;

    for (int i = 0; i < 2; i++)
        context->accumulated_weights[i] = compute_remaining_weight(context, i);
    for (size_t i = 0; i < flow->screens.count; i++)
        if (is_visible(flow->screens.items[i]) && !compose_screen(context, flow->screens.items[i]))
            return false;
    return true;
}

bool seg_flow_compose(seg_flow *flow, seg_painter *painter, const seg_frame_context *frame) {
    compose_context context = {flow, painter, frame, .is_over_black = !flow->is_embedded};
    bool ok = compose_screens(&context);
    select_content_area(&context);
    return ok || (!flow->error_state->is_halted && seg_error_state_halt(flow->error_state));
}
