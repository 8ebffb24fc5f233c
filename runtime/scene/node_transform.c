#include "runtime/scene/node_transform.h"

#include "runtime/scene/tiles.h"

void seg_interpolate_properties(const seg_node_state *restrict state, float alpha,
                                float properties[SEG_INTERPOLATED_COUNT]) {
    for (int i = 0; i < SEG_PROPERTY_ROTATION; i++)
        properties[i] = state->previous[i] + (state->current[i] - state->previous[i]) * alpha;
    /* Rotates along the shortest arc, for angles that wrap around, such as results of math.atan. */
    float angle_delta =
        state->current[SEG_PROPERTY_ROTATION] - state->previous[SEG_PROPERTY_ROTATION];
    if (fabsf(angle_delta) > (float)SEG_PI)
        angle_delta = remainderf(angle_delta, 2 * (float)SEG_PI);
    properties[SEG_PROPERTY_ROTATION] =
        state->current[SEG_PROPERTY_ROTATION] - angle_delta * (1 - alpha);
}

seg_world_state seg_world_state_create(seg_affine m) {
    return (seg_world_state){.color = {1, 1, 1, 1}, .transform = m, .layer_transform = m};
}

/* Clamps `position` so that the view stays inside the bounds. A view that is larger than the bounds
 * is centered on them. */
static float clamp_camera_axis(float position, float anchor, float view_size, float zoom,
                               float start, float length) {
    float low = start + anchor / fabsf(zoom),
          high = start + length - (view_size - anchor) / fabsf(zoom);
    return low <= high ? seg_clamp(position, low, high) : (low + high) / 2;
}

static seg_affine compute_camera_transform(const seg_scene_context *context,
                                           const seg_camera *camera, const float *properties,
                                           seg_point *scroll) {
    seg_point view_size = seg_resolve_size(properties, context->view_size),
              position = {properties[SEG_PROPERTY_X], properties[SEG_PROPERTY_Y]};
    seg_point anchor = {properties[SEG_PROPERTY_ANCHOR_X] * view_size.x,
                        properties[SEG_PROPERTY_ANCHOR_Y] * view_size.y};
    float scale_x = properties[SEG_PROPERTY_SCALE_X], scale_y = properties[SEG_PROPERTY_SCALE_Y];
    if (camera->has_bounds) {
        position.x = clamp_camera_axis(position.x, anchor.x, view_size.x, scale_x, camera->bounds.x,
                                       camera->bounds.width);
        position.y = clamp_camera_axis(position.y, anchor.y, view_size.y, scale_y, camera->bounds.y,
                                       camera->bounds.height);
    }
    *scroll = (seg_point){position.x - anchor.x, position.y - anchor.y};
    seg_point direction = seg_compute_direction(-properties[SEG_PROPERTY_ROTATION]);
    seg_affine view_transform = {direction.x * scale_x,
                                 direction.y * scale_y,
                                 -direction.y * scale_x,
                                 direction.x * scale_y,
                                 anchor.x,
                                 anchor.y};
    return seg_affine_compose(&view_transform, &(seg_affine){1, 0, 0, 1, -position.x, -position.y});
}

void seg_world_state_apply_node(const seg_scene_context *context, const seg_node *node,
                                const float *properties, seg_world_state *world) {
    seg_point scroll = {0, 0};
    seg_affine local_transform =
        node->kind == SEG_NODE_CAMERA
            ? compute_camera_transform(context, (const seg_camera *)node, properties, &scroll)
            : seg_compute_local_transform(properties);
    if (node->kind == SEG_NODE_LAYER) {
        local_transform.x += world->scroll.x * (1 - node->state->current[SEG_PROPERTY_PARALLAX_X]);
        local_transform.y += world->scroll.y * (1 - node->state->current[SEG_PROPERTY_PARALLAX_Y]);
    }
    world->transform = seg_affine_compose(&world->transform, &local_transform);
    world->scroll = scroll;
    if (node->kind == SEG_NODE_LAYER || node->kind == SEG_NODE_CAMERA)
        world->layer_transform = world->transform;
    if (node->blend != SEG_BLEND_INHERITED) world->blend = (seg_blend_mode)node->blend;
    for (int i = 0; i < 4; i++) world->color[i] *= properties[SEG_PROPERTY_RED + i];
}

void seg_world_state_apply_path(const seg_scene_context *context, const seg_node *node,
                                seg_world_state *world) {
    if (!node) return;
    seg_world_state_apply_path(context, node->parent, world);
    float scratch[SEG_INTERPOLATED_COUNT];
    seg_world_state_apply_node(context, node,
                               seg_get_draw_properties(context, node->state, scratch), world);
}

const seg_font *seg_label_resolve_text(const seg_scene_context *context, const seg_label *label,
                                       const float *properties, seg_text *text) {
    *text = (seg_text){.bytes = label->text ? label->text : "",
                       .length = label->length,
                       .wrap_width = isnan(properties[SEG_PROPERTY_WIDTH])
                                         ? INFINITY
                                         : fmaxf(0, properties[SEG_PROPERTY_WIDTH]),
                       .align = label->align};
    seg_asset *font = label->font ? *label->font : nullptr;
    if (!font) return seg_assets_get_default_font(context->assets);
    return seg_assets_ensure_loaded(context->assets, context->asset_scope, font) ? &font->font
                                                                                 : nullptr;
}

static bool measure_label(const seg_scene_context *context, const seg_label *label,
                          const float *properties, seg_point *size) {
    seg_text text;
    const seg_font *font = seg_label_resolve_text(context, label, properties, &text);
    const seg_layout *layout =
        font ? seg_text_get_layout(context->text_cache, font, &text) : nullptr;
    if (layout) *size = (seg_point){layout->bounds.width, layout->bounds.height};
    return layout != nullptr;
}

bool seg_node_measure_size(const seg_scene_context *context, const seg_node *node,
                           const float *properties, seg_point *size) {
    seg_point natural_size = {0, 0};
    switch (node->kind) {
    case SEG_NODE_SPRITE:
    case SEG_NODE_PANEL: natural_size = seg_node_image_get_size(&node->state->image); break;
    case SEG_NODE_TILES: natural_size = seg_tiles_get_size((const seg_tiles *)node); break;
    case SEG_NODE_CAMERA: natural_size = context->view_size; break;
    case SEG_NODE_LABEL:
        if (!measure_label(context, (const seg_label *)node, properties, &natural_size))
            return false;
        break;
    default: break;
    }
    *size = seg_resolve_size(properties, natural_size);
    return true;
}

bool seg_node_measure_box(const seg_scene_context *context, const seg_node *node,
                          const float *properties, seg_rect *box) {
    seg_point size = {0, 0};
    if (node->kind != SEG_NODE_CAMERA && !seg_node_measure_size(context, node, properties, &size))
        return false;
    *box = seg_compute_local_box(properties, size);
    return true;
}

seg_rect seg_compute_bounding_box(const seg_affine *m, seg_rect rect) {
    seg_point center = seg_affine_apply(m, rect.x + rect.width / 2, rect.y + rect.height / 2);
    float width = fabsf(m->a * rect.width) + fabsf(m->c * rect.height);
    float height = fabsf(m->b * rect.width) + fabsf(m->d * rect.height);
    return (seg_rect){center.x - width / 2, center.y - height / 2, width, height};
}
