#include "runtime/scene/paint.h"

#include "runtime/scene/emitter.h"
#include "runtime/scene/sprites.h"
#include "runtime/scene/tiles.h"

static bool intersects_clip(const seg_painter *painter, const seg_affine *m, seg_rect box) {
    seg_rect bounds = seg_compute_bounding_box(m, box);
    seg_pixel_box clip = painter->list.clip;
    return bounds.x < (float)clip.right && bounds.x + bounds.width > (float)clip.left &&
           bounds.y < (float)clip.bottom && bounds.y + bounds.height > (float)clip.top;
}

static seg_affine translate_transform(const seg_affine *m, float x, float y) {
    seg_point origin = seg_affine_apply(m, x, y);
    return (seg_affine){m->a, m->b, m->c, m->d, origin.x, origin.y};
}

static bool paint_sprite(const seg_scene_context *context, const seg_node *node, seg_point size,
                         const seg_affine *m) {
    seg_texture_region texture_region;
    return seg_node_image_resolve(context, &node->state->image, &texture_region) &&
           seg_paint_region(context->painter, &texture_region.region, texture_region.filter, size,
                            m);
}

/* One axis of a nine-slice panel: the four edges of its three slices, and the first and last
 * texture coordinate of each slice. */
typedef struct nine_slice_axis {
    float edges[4], texels[3][2];
} nine_slice_axis;

/* Borders that do not fit in `size` shrink proportionally. The center slice is inset by half a
 * texel, so that filtering does not bleed the border color into it. */
static nine_slice_axis slice_axis(float size, float natural_size, const float *border,
                                  float first_texel, float last_texel, int surface_size) {
    float start_border = border[0], end_border = border[2];
    float border_scale = copysignf(fminf(1, fabsf(size) / (start_border + end_border)), size);
    float texels_per_unit = natural_size > 0 ? (last_texel - first_texel) /
                                                   fmaxf(natural_size, start_border + end_border)
                                             : 0;
    float center_start = first_texel + start_border * texels_per_unit,
          center_end = last_texel - end_border * texels_per_unit;
    float inset = size == natural_size
                      ? 0
                      : fminf(0.5F / (float)surface_size, (center_end - center_start) / 2);
    return (nine_slice_axis){
        {0, start_border * border_scale, size - end_border * border_scale, size},
        {{first_texel, center_start},
         {center_start + inset, center_end - inset},
         {center_end, last_texel}}};
}

static bool paint_panel(const seg_scene_context *context, const seg_panel *panel, seg_point size,
                        const seg_affine *m) {
    seg_texture_region texture_region;
    if (!seg_node_image_resolve(context, &panel->node.state->image, &texture_region)) return false;
    seg_point natural_size = seg_node_image_get_size(&panel->node.state->image);
    seg_texture_region_inset(&texture_region, m, natural_size);
    const seg_surface_region region = texture_region.region;
    nine_slice_axis x_axis = slice_axis(size.x, natural_size.x, panel->border, region.u0, region.u1,
                                        region.surface->width);
    nine_slice_axis y_axis = slice_axis(size.y, natural_size.y, panel->border + 1, region.v0,
                                        region.v1, region.surface->height);
    seg_quad *quad =
        seg_draw_list_add_quads(&context->painter->list, region.surface, texture_region.filter, 9);
    if (!quad) return false;
    for (int slice_index = 0; slice_index < 9; slice_index++) {
        for (int corner = 0; corner < 4; corner++) {
            int column = slice_index % 3, is_right = corner == 1 || corner == 2,
                row = slice_index / 3, is_bottom = corner / 2;
            seg_point position =
                seg_affine_apply(m, x_axis.edges[column + is_right], y_axis.edges[row + is_bottom]);
            quad[slice_index].corners[corner] =
                (seg_vertex){position.x, position.y, x_axis.texels[column][is_right],
                             y_axis.texels[row][is_bottom], context->painter->style.rgba};
        }
    }
    return true;
}

/* Glyphs can extend past their line box, so culling adds a margin of one em on each side. */
static bool paint_label(const seg_scene_context *context, const seg_label *label,
                        const float *properties, const seg_affine *m) {
    seg_text text;
    const seg_font *font = seg_label_resolve_text(context, label, properties, &text);
    const seg_layout *layout =
        font ? seg_text_get_layout(context->text_cache, font, &text) : nullptr;
    if (!layout) return false;
    seg_rect ink_bounds = {layout->bounds.x - font->size, layout->bounds.y - font->size,
                           layout->bounds.width + 2 * font->size,
                           layout->bounds.height + 2 * font->size};
    return !intersects_clip(context->painter, m, ink_bounds) ||
           seg_paint_text(context->painter, context->text_cache, font, &text, m);
}

static bool paint_content(const seg_scene_context *context, seg_node *node, const float *properties,
                          const seg_world_state *world, seg_rect box) {
    seg_affine m = translate_transform(&world->transform, box.x, box.y);
    seg_point size = {box.width, box.height};
    if (node->kind == SEG_NODE_LABEL)
        return paint_label(context, (seg_label *)node, properties, &m);
    if (node->kind == SEG_NODE_EMITTER)
        return seg_emitter_paint(context, (seg_emitter *)node, world);
    if (size.x == 0 || size.y == 0 || !intersects_clip(context->painter, &world->transform, box))
        return true;
    switch (node->kind) {
    case SEG_NODE_SPRITE: return paint_sprite(context, node, size, &m);
    case SEG_NODE_PANEL: return paint_panel(context, (seg_panel *)node, size, &m);
    case SEG_NODE_TILES: return seg_tiles_paint(context, (seg_tiles *)node, size, &m);
    default: return true;
    }
}

/* Pops painter states until `saved_count` remain, including any that a script pushed and did not
 * pop. */
static void pop_painter_states(seg_painter *painter, int saved_count) {
    /* A pop fails only on an empty stack, which the condition excludes. */
    while (painter->saved_count > saved_count) (void)seg_painter_pop_state(painter);
}

static bool run_draw_callback(const seg_draw_traversal *traversal, seg_node *node,
                              const seg_world_state *world, seg_rect box) {
    seg_painter *painter = traversal->context.painter;
    bool has_area = box.width != 0 && box.height != 0;
    if (has_area && !intersects_clip(painter, &world->transform, box)) return true;
    int saved_count = painter->saved_count;
    if (!seg_painter_push_state(painter, true)) return false;
    painter->transform = translate_transform(&world->transform, box.x, box.y);
    bool ok = traversal->draw_callback(traversal->user, node);
    pop_painter_states(painter, saved_count);
    return ok;
}

static bool paint_self(const seg_draw_traversal *traversal, seg_node *node, const float *properties,
                       const seg_world_state *world) {
    if (!node->state->is_visible) return true;
    seg_rect box;
    if (!seg_node_measure_box(&traversal->context, node, properties, &box)) return false;
    seg_painter_set_blend(traversal->context.painter, world->blend);
    seg_painter_set_color(traversal->context.painter, world->color);
    return paint_content(&traversal->context, node, properties, world, box) &&
           (!node->has_draw_callback || run_draw_callback(traversal, node, world, box));
}

static bool push_clip(const seg_scene_context *context, const seg_node *node,
                      const float *properties, const seg_affine *m) {
    seg_painter *painter = context->painter;
    seg_rect box;
    if (!seg_node_measure_box(context, node, properties, &box) ||
        !seg_painter_push_state(painter, true))
        return false;
    seg_rect pixel_rect = seg_box_to_rect(seg_box_intersect(
        painter->list.clip,
        seg_affine_map_to_box(&SEG_AFFINE_IDENTITY, seg_compute_bounding_box(m, box))));
    seg_point top_left =
        seg_affine_apply_inverse(&painter->base_transform, pixel_rect.x, pixel_rect.y);
    seg_point bottom_right =
        seg_affine_apply_inverse(&painter->base_transform, pixel_rect.x + pixel_rect.width,
                                 pixel_rect.y + pixel_rect.height);
    seg_painter_set_scissor(painter,
                            &(seg_rect){top_left.x, top_left.y, bottom_right.x - top_left.x,
                                        bottom_right.y - top_left.y});
    return true;
}

static bool paint_node(const seg_draw_traversal *traversal, seg_node *node, seg_world_state world);

/* A draw callback may release `node` or add children. New children are first drawn in the next
 * frame. */
static bool paint_children(const seg_draw_traversal *traversal, const seg_node *node,
                           const seg_world_state *world, size_t index, size_t end) {
    while (index < end && end <= node->children.count) {
        seg_node *child = node->children.items[index].node;
        if (child && child->state->is_simple_sprite) {
            seg_painter_set_blend(traversal->context.painter, world->blend);
            if (!seg_paint_simple_sprites(&traversal->context, world, node->children.items, &index,
                                          end))
                return false;
        } else {
            if (child && !paint_node(traversal, child, *world)) return false;
            index++;
        }
    }
    return true;
}

static bool paint_node(const seg_draw_traversal *traversal, seg_node *node, seg_world_state world) {
    if (!node->state->is_visible) return true;
    const seg_scene_context *context = &traversal->context;
    float scratch[SEG_INTERPOLATED_COUNT];
    const float *properties = seg_get_draw_properties(context, node->state, scratch);
    seg_world_state_apply_node(context, node, properties, &world);
    if (!(world.color[3] > 0)) return true;
    if (*traversal->depth == SEG_MAX_TREE_DEPTH)
        return seg_fail(
            context->painter->env,
            "draw recursion exceeds the maximum depth of %d nodes; does a node draw itself?",
            SEG_MAX_TREE_DEPTH);
    int saved_count = context->painter->saved_count;
    if (node->has_clip && !push_clip(context, node, properties, &world.transform)) return false;
    seg_node_sort_children(node);
    ++*traversal->depth;
    node->traversal_count++;
    size_t end = node->children.count;
    bool ok = paint_children(traversal, node, &world, 0, node->negative_z_count) &&
              paint_self(traversal, node, properties, &world) &&
              paint_children(traversal, node, &world, node->negative_z_count, end);
    node->traversal_count--;
    --*traversal->depth;
    pop_painter_states(context->painter, saved_count);
    return ok;
}

bool seg_node_paint(const seg_draw_traversal *traversal, seg_node *node) {
    seg_painter *painter = traversal->context.painter;
    seg_world_state world = seg_world_state_create(painter->transform);
    memcpy(world.color, painter->style.color, sizeof world.color);
    world.blend = painter->style.blend;
    seg_world_state_apply_path(&traversal->context, node->parent, &world);
    int saved_count = painter->saved_count;
    if (!seg_painter_push_state(painter, true)) return false;
    if (painter->style.is_premultiplied) seg_painter_set_premultiplied(painter, false);
    bool ok = paint_node(traversal, node, world);
    pop_painter_states(painter, saved_count);
    return ok;
}
