#include "runtime/draw/painter.h"

#include "runtime/draw/pending_commands.h"

const char *const SEG_BLEND_NAMES[] = {"alpha",   "add",    "subtract", "screen", "multiply",
                                       "lighten", "darken", "replace",  nullptr};

void seg_painter_init(seg_painter *painter, seg_env *env) {
    painter->env = painter->list.env = env;
    seg_draw_list_reset(&painter->list);
    seg_atlas_init(&painter->atlas, env);
    painter->mask_owner_id = seg_atlas_allocate_owner_id(&painter->atlas);
    seg_painter_reset(painter, SEG_AFFINE_IDENTITY, (seg_pixel_box){});
}

void seg_painter_trim(seg_painter *painter) {
    seg_atlas_clear(&painter->atlas);
    seg_atlas_retire(&painter->atlas, painter->white_surface);
    seg_atlas_retire(&painter->atlas, painter->layer);
    painter->white_surface = painter->layer = nullptr;
    seg_painter_begin_frame(painter, painter->atlas.density);
    if (painter->list.commands.count == 0) seg_draw_list_release(&painter->list);
}

void seg_painter_release(seg_painter *painter) {
    seg_draw_list_reset(&painter->list);
    seg_painter_trim(painter);
    seg_atlas_release(&painter->atlas);
    SEG_ARRAY_RELEASE(painter->env, painter->path);
}

static size_t count_pending_items(const seg_draw_list *list) {
    return list->commands.count + list->quads.count;
}

static void prune_pending_commands(seg_painter *painter) {
    seg_draw_list_prune_pending(&painter->list);
    painter->pending_item_count = count_pending_items(&painter->list);
    painter->pruning_credit = 0;
    seg_draw_list_free_retired(&painter->list, &painter->atlas.retired_list);
}

void seg_painter_begin_frame(seg_painter *painter, float density) {
    seg_atlas_begin_frame(&painter->atlas, density);
    prune_pending_commands(painter);
}

void seg_painter_prune_commands(seg_painter *painter) {
    constexpr int CREDIT_PER_TICK = 1024;
    if (painter->atlas.retired_list) painter->pruning_credit += CREDIT_PER_TICK;
    if (!painter->list.has_canvases ||
        count_pending_items(&painter->list) + painter->pruning_credit >=
            2 * painter->pending_item_count)
        prune_pending_commands(painter);
}

static const seg_draw_target *get_draw_target(const seg_painter *painter) {
    return painter->style.canvas ? &painter->style.canvas_target : &painter->screen_target;
}

static void apply_style(seg_painter *painter) {
    seg_draw_style *style = &painter->style;
    const seg_draw_target *draw_target = get_draw_target(painter);
    painter->base_transform = draw_target->base_transform;
    painter->bounds = draw_target->bounds;
    painter->can_draw = painter->is_in_draw || style->canvas;
    painter->list.state =
        (seg_draw_state){draw_target->surface,      style->program, draw_target->base_transform,
                         draw_target->logical_size, style->blend,   style->is_premultiplied};
    seg_draw_list_close_batch(&painter->list);
    seg_painter_set_color(painter, style->color);
    seg_painter_set_scissor(painter, style->has_scissor ? &style->scissor : nullptr);
}

void seg_painter_begin_pass(seg_painter *painter, const seg_draw_target *screen_target) {
    memmove(&painter->screen_target, screen_target, sizeof *screen_target);
    painter->transform = screen_target->base_transform;
    painter->saved_count = 0;
    painter->pass_id++;
    painter->style =
        (seg_draw_style){.color = {1, 1, 1, 1},
                         .line_width = 1,
                         .mesh_state = {.world = SEG_IDENTITY_MATRIX, .view = SEG_IDENTITY_MATRIX}};
    apply_style(painter);
}

void seg_painter_reset(seg_painter *painter, seg_affine base, seg_pixel_box bounds) {
    seg_painter_begin_pass(painter, &(seg_draw_target){.base_transform = base, .bounds = bounds});
}

void seg_painter_set_in_draw(seg_painter *painter, bool is_in_draw) {
    painter->is_in_draw = is_in_draw;
    painter->can_draw = is_in_draw || painter->style.canvas;
}

void seg_painter_set_blend(seg_painter *painter, seg_blend_mode blend) {
    if (blend == painter->style.blend) return;
    painter->style.blend = painter->list.state.blend = blend;
    seg_draw_list_close_batch(&painter->list);
}

void seg_painter_set_premultiplied(seg_painter *painter, bool is_premultiplied) {
    painter->style.is_premultiplied = is_premultiplied;
    apply_style(painter);
}

void seg_painter_set_program(seg_painter *painter, seg_program *program, struct seg_asset *shader) {
    painter->style.program = program;
    painter->style.shader = shader;
    apply_style(painter);
}

/* Replaces the base transform in the current and saved transforms, preserving the transforms that
 * the screen applied. */
static void rebase_transforms(seg_painter *painter) {
    const seg_affine *new_base = &get_draw_target(painter)->base_transform,
                     *old_base = &painter->base_transform;
    seg_affine correction = {new_base->a / old_base->a, 0, 0, new_base->d / old_base->d, 0, 0};
    correction.x = new_base->x - correction.a * old_base->x;
    correction.y = new_base->y - correction.d * old_base->y;
    painter->transform = seg_affine_compose(&correction, &painter->transform);
    for (int i = 0; i < painter->saved_count; i++)
        painter->saved_states[i].transform =
            seg_affine_compose(&correction, &painter->saved_states[i].transform);
}

void seg_painter_set_canvas(seg_painter *painter, const seg_draw_target *draw_target,
                            struct seg_asset *canvas) {
    painter->style.canvas = canvas;
    painter->style.canvas_target = draw_target ? *draw_target : (seg_draw_target){};
    rebase_transforms(painter);
    apply_style(painter);
}

void seg_painter_set_scissor(seg_painter *painter, const seg_rect *scissor) {
    seg_pixel_box clip = painter->bounds;
    painter->style.has_scissor = scissor != nullptr;
    if (scissor) {
        painter->style.scissor = *scissor;
        clip = seg_box_intersect(clip, seg_affine_map_to_box(&painter->base_transform, *scissor));
    }
    seg_draw_list_set_clip(&painter->list, clip);
}

bool seg_painter_push_state(seg_painter *painter, bool saves_style) {
    if (painter->saved_count == SEG_MAX_STATE_STACK_DEPTH)
        return seg_fail(painter->env,
                        "graphics.push: transform stack overflow (maximum depth %d); call "
                        "graphics.pop once for each push",
                        SEG_MAX_STATE_STACK_DEPTH);
    seg_saved_state *saved_state = &painter->saved_states[painter->saved_count++];
    saved_state->transform = painter->transform;
    saved_state->restores_style = saves_style;
    if (saves_style) saved_state->style = painter->style;
    return true;
}

bool seg_painter_pop_state(seg_painter *painter) {
    if (painter->saved_count == 0)
        return seg_fail(painter->env,
                        "graphics.pop: transform stack underflow (no matching graphics.push)");
    const seg_saved_state *saved_state = &painter->saved_states[--painter->saved_count];
    painter->transform = saved_state->transform;
    if (!saved_state->restores_style) return true;
    bool is_canvas_changed = painter->style.canvas != saved_state->style.canvas;
    painter->style = saved_state->style;
    if (is_canvas_changed) rebase_transforms(painter);
    apply_style(painter);
    return true;
}

seg_surface *seg_painter_get_white_surface(seg_painter *painter) {
    if (painter->white_surface) return painter->white_surface;
    uint8_t *texel = seg_alloc_raw(painter->env, SEG_BYTES_PER_PIXEL);
    if (texel) memset(texel, 0xFF, SEG_BYTES_PER_PIXEL);
    painter->white_surface = seg_surface_new(painter->env, 1, 1, texel, "a white texel");
    if (painter->white_surface) painter->white_surface->white_uv = (seg_point){0.5F, 0.5F};
    return painter->white_surface;
}

seg_surface *seg_painter_get_layer(seg_painter *painter, int width, int height) {
    seg_surface *layer = painter->layer;
    if (layer && layer->width == width && layer->height == height) return layer;
    seg_atlas_retire(&painter->atlas, layer);
    painter->layer = seg_surface_new_target(painter->env, width, height, "the transition layer");
    if (painter->layer) painter->layer->is_layer = true;
    return painter->layer;
}

seg_surface *seg_painter_get_white_texel_surface(seg_painter *painter) {
    /* A shader may sample neighboring texels, so an atlas page cannot be used. */
    if (painter->style.program) return seg_painter_get_white_surface(painter);
    seg_surface *batch_surface = painter->list.batch_surface;
    return batch_surface && batch_surface->white_uv.x != 0
               ? batch_surface
               : seg_atlas_get_white_page(&painter->atlas);
}

bool seg_painter_clear(seg_painter *painter, seg_rgba color) {
    return seg_draw_list_add_clear(&painter->list, color);
}

bool seg_painter_fill_clip(seg_painter *painter, seg_rgba color) {
    if (color.a == 0) return true;
    if (color.a == 0xFF) return seg_painter_clear(painter, color);
    seg_point white_uv;
    seg_quad *quad = seg_painter_add_solid_quads(painter, 1, &white_uv);
    if (!quad) return false;
    seg_pixel_box box = painter->list.clip;
    seg_quad_set_rect(
        quad, (seg_vertex){(float)box.left, (float)box.top, white_uv.x, white_uv.y, color},
        (seg_vertex){(float)box.right, (float)box.bottom, white_uv.x, white_uv.y, color});
    return true;
}

seg_surface_region seg_region_inset(const seg_surface_region *region, const seg_affine *m,
                                    seg_point size) {
    seg_point texel_size = {1 / (float)region->surface->width, 1 / (float)region->surface->height};
    seg_point texel_span = {(region->u1 - region->u0) / texel_size.x,
                            (region->v1 - region->v0) / texel_size.y};
    seg_surface_region inset_region = *region;
    if (seg_region_is_pixel_aligned(region, m, size)) return inset_region;
    float inset_u = seg_clamp(texel_span.x, -1, 1) * texel_size.x / 2;
    float inset_v = seg_clamp(texel_span.y, -1, 1) * texel_size.y / 2;
    inset_region.u0 += inset_u;
    inset_region.u1 -= inset_u;
    inset_region.v0 += inset_v;
    inset_region.v1 -= inset_v;
    return inset_region;
}
