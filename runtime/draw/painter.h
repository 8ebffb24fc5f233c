/* The graphics state that drawing calls share (color, transform, target and so on), and its
 * stack. */
#ifndef SEG_DRAW_PAINTER_H
#define SEG_DRAW_PAINTER_H

#include "runtime/draw/atlas.h"
#include "runtime/draw/draw_list.h"

constexpr int SEG_MAX_STATE_STACK_DEPTH = 128;
constexpr int SEG_MASK_CACHE_SIZE = 128;

extern const char *const SEG_BLEND_NAMES[SEG_BLEND_COUNT + 1];

/* A surface or the window, with its coordinate system and drawable bounds. */
typedef struct seg_draw_target {
    seg_surface *surface;      /* NULL for the window */
    seg_affine base_transform; /* from logical units to the target's pixels */
    seg_pixel_box bounds;      /* the drawable pixels */
    seg_point logical_size;    /* in logical units */
} seg_draw_target;

/* Graphics state that affects only meshes and models. */
typedef struct seg_mesh_state {
    bool has_projection, has_light, has_depth_mode, has_cull_mode;
    seg_matrix world, view, projection;
    seg_light light;
    seg_depth_comparison depth_test;
    bool writes_depth, is_front_clockwise;
    seg_cull_mode cull_mode;
} seg_mesh_state;

typedef struct seg_draw_style {
    float color[4]; /* as the caller set it, unclamped */
    seg_rgba rgba;
    float line_width;
    bool is_aliased;        /* disables anti-aliasing of shapes and lines */
    struct seg_asset *font; /* NULL for the default font */
    bool has_scissor;
    seg_rect scissor; /* in logical units, unaffected by the transform */
    seg_blend_mode blend;
    bool is_premultiplied;
    /* NULL when unset; `canvas_target` or `program`, respectively, is then unset too. */
    struct seg_asset *canvas, *shader;
    seg_draw_target canvas_target;
    seg_program *program;
    seg_mesh_state mesh_state;
} seg_draw_style;

typedef struct seg_saved_state {
    seg_affine transform;
    seg_draw_style style;
    bool restores_style;
} seg_saved_state;

/* Callback for each drawn string. `bounds` is in unrotated pixels. */
typedef bool (*seg_text_observer)(void *user, const char *text, size_t length, seg_rect bounds);

typedef struct seg_mask_cache_entry {
    uint32_t mask_key;
    uint64_t generation;
    const seg_atlas_cell *cell;
} seg_mask_cache_entry;

typedef struct seg_painter {
    seg_env *env;
    seg_atlas atlas;
    seg_draw_list list;
    bool is_in_draw; /* true during a screen's draw callback */
    bool can_draw;   /* true if `is_in_draw` is true or a canvas is set */

    seg_draw_target screen_target; /* the target while no canvas is set */
    seg_affine base_transform;     /* from logical units to the target's pixels */
    seg_affine transform;          /* `base_transform` composed with the screen's transforms */
    seg_pixel_box bounds;          /* the target's drawable pixels */
    seg_draw_style style;
    seg_saved_state saved_states[SEG_MAX_STATE_STACK_DEPTH];
    int saved_count;

    uint64_t pass_id;              /* incremented by seg_painter_begin_pass */
    uint64_t window_depth_pass_id; /* the pass that last cleared the window's depth buffer */
    size_t pending_item_count;     /* commands plus quads left by the last pruning */
    /* In items: added to the pending item count to trigger the next pruning. It grows in each tick
     * in which the atlas has retired resources, and a pruning resets it. */
    size_t pruning_credit;
    uint64_t mask_owner_id;
    seg_mask_cache_entry mask_cache[SEG_MASK_CACHE_SIZE];
    seg_surface *white_surface, *layer; /* each NULL until first use */

    SEG_ARRAY(seg_point) path; /* the outline of the shape being drawn */
    seg_text_observer text_observer;
    void *text_observer_user;
} seg_painter;

void seg_painter_init(seg_painter *painter, seg_env *env);
void seg_painter_release(seg_painter *painter);

/* Begins a pass that draws to `screen_target`, and resets the graphics state to the defaults. */
void seg_painter_begin_pass(seg_painter *painter, const seg_draw_target *screen_target);

/* Like seg_painter_begin_pass with the window as target, for drawing without shaders or 3D. */
void seg_painter_reset(seg_painter *painter, seg_affine base, seg_pixel_box bounds);

/* Removes all but the pending canvas commands from the list, and frees the retired resources that
 * those commands do not reference. */
void seg_painter_begin_frame(seg_painter *painter, float density);

/* Prunes like seg_painter_begin_frame, between frames. Pruning a long list is deferred, to amortize
 * its cost. */
void seg_painter_prune_commands(seg_painter *painter);

/* Releases all memory whose contents can be recreated. */
void seg_painter_trim(seg_painter *painter);

/* Marks the start or end of a screen's draw callback. */
void seg_painter_set_in_draw(seg_painter *painter, bool is_in_draw);

void seg_painter_set_blend(seg_painter *painter, seg_blend_mode blend);
void seg_painter_set_premultiplied(seg_painter *painter, bool is_premultiplied);

/* Both functions accept NULL to unset. `shader` and `canvas` are stored only so that scripts can
 * query them. */
void seg_painter_set_program(seg_painter *painter, seg_program *program, struct seg_asset *shader);
void seg_painter_set_canvas(seg_painter *painter, const seg_draw_target *draw_target,
                            struct seg_asset *canvas);

/* Returns a 1 x 1 white surface, for untextured draws. */
[[nodiscard]] seg_surface *seg_painter_get_white_surface(seg_painter *painter);

/* Returns the offscreen layer that all screens share, recreated if `width` or `height` has
 * changed. */
[[nodiscard]] seg_surface *seg_painter_get_layer(seg_painter *painter, int width, int height);

static inline void seg_painter_set_color(seg_painter *painter, const float color[4]) {
    seg_draw_style *style = &painter->style;
    float red = color[0], green = color[1], blue = color[2], alpha = color[3];
    style->color[0] = red, style->color[1] = green, style->color[2] = blue, style->color[3] = alpha;
    style->rgba =
        seg_premultiply_color((float[4]){red, green, blue, style->is_premultiplied ? 1 : alpha});
    style->rgba.a = (uint8_t)(seg_clamp(alpha, 0, 1) * 255 + 0.5F);
}

void seg_painter_set_scissor(seg_painter *painter, const seg_rect *scissor); /* NULL disables */
[[nodiscard]] bool seg_painter_push_state(seg_painter *painter, bool saves_style);
[[nodiscard]] bool seg_painter_pop_state(seg_painter *painter);

static inline void seg_painter_apply_transform(seg_painter *painter, seg_affine transform) {
    painter->transform = seg_affine_compose(&painter->transform, &transform);
}

static inline bool seg_painter_is_antialiasing(const seg_painter *painter) {
    return !painter->style.is_aliased && painter->style.blend < SEG_BLEND_MULTIPLY;
}

/* Sets every pixel inside the scissor to `color`. */
[[nodiscard]] bool seg_painter_clear(seg_painter *painter, seg_rgba color);

/* Blends `color` over every pixel inside the scissor. */
[[nodiscard]] bool seg_painter_fill_clip(seg_painter *painter, seg_rgba color);

/* Returns a surface that has a white texel, for untextured draws: the current batch's surface, if
 * possible. */
[[nodiscard]] seg_surface *seg_painter_get_white_texel_surface(seg_painter *painter);

/* Appends `quad_count` untextured quads. The caller must set each vertex's u and v to
 * `*white_uv`. */
[[nodiscard]] static inline seg_quad *
seg_painter_add_solid_quads(seg_painter *painter, size_t quad_count, seg_point *white_uv) {
    seg_surface *surface = seg_painter_get_white_texel_surface(painter);
    if (!surface) return nullptr;
    *white_uv = surface->white_uv;
    return seg_draw_list_add_quads(&painter->list, surface, SEG_FILTER_EITHER, quad_count);
}

/* Returns whether each texel of `region` maps to exactly one pixel. */
static inline bool seg_region_is_pixel_aligned(const seg_surface_region *region,
                                               const seg_affine *m, seg_point size) {
    return seg_is_integral(m->x) && seg_is_integral(m->y) && m->b == 0 && m->c == 0 &&
           fabsf(m->a * size.x) == region->size_in_texels.x &&
           fabsf(m->d * size.y) == region->size_in_texels.y;
}

/* Returns `region` inset by half a texel, unless it is pixel-aligned, so that linear filtering does
 * not sample adjacent images. */
seg_surface_region seg_region_inset(const seg_surface_region *region, const seg_affine *m,
                                    seg_point size);

/* Draws `region` as a rectangle of `size` units. `m` is the complete transform to pixels. */
[[nodiscard]] static inline bool seg_paint_region(seg_painter *painter,
                                                  const seg_surface_region *region,
                                                  seg_filter filter, seg_point size,
                                                  const seg_affine *m) {
    seg_draw_list *list = &painter->list;
    bool is_same_batch = region->surface == list->batch_surface && filter == list->batch_filter;
    bool allows_either_filter =
        !is_same_batch && !painter->style.program && seg_region_is_pixel_aligned(region, m, size);
    seg_quad *quad = seg_draw_list_add_quads(list, region->surface,
                                             allows_either_filter ? SEG_FILTER_EITHER : filter, 1);
    if (!quad) return false;
    seg_surface_region uv = region->has_neighbors && filter == SEG_FILTER_LINEAR
                                ? seg_region_inset(region, m, size)
                                : *region;
    seg_rgba color = painter->style.rgba;
    seg_point x_edge = {m->a * size.x, m->b * size.x}, y_edge = {m->c * size.y, m->d * size.y};
    quad->corners[0] = (seg_vertex){m->x, m->y, uv.u0, uv.v0, color};
    quad->corners[1] = (seg_vertex){m->x + x_edge.x, m->y + x_edge.y, uv.u1, uv.v0, color};
    quad->corners[2] =
        (seg_vertex){m->x + x_edge.x + y_edge.x, m->y + x_edge.y + y_edge.y, uv.u1, uv.v1, color};
    quad->corners[3] = (seg_vertex){m->x + y_edge.x, m->y + y_edge.y, uv.u0, uv.v1, color};
    return true;
}

#endif
