/* The draw list: drawing commands as data, for a backend to execute. Quad coordinates are pixels of
 * the target, with 0, 0 at the top left; for the window, they are unrotated pixels. */
#ifndef SEG_DRAW_DRAW_LIST_H
#define SEG_DRAW_DRAW_LIST_H

#include "runtime/base/memory.h"
#include "runtime/draw/geometry.h"
#include "runtime/draw/matrix.h"
#include "runtime/draw/program.h"
#include "runtime/draw/surface.h"

constexpr int SEG_MAX_QUADS = 1 << 21;
constexpr int SEG_MAX_MESH_DRAWS = 1 << 18;
constexpr int SEG_MAX_UNIFORM_VALUE_BYTES = 1 << 26;

typedef struct seg_rgba {
    uint8_t r, g, b, a; /* premultiplied */
} seg_rgba;

typedef struct seg_vertex {
    float x, y, u, v;
    seg_rgba color;
} seg_vertex;

/* Drawn as the triangles 0 1 2 and 0 2 3. */
typedef struct seg_quad {
    seg_vertex corners[4];
} seg_quad;

typedef enum seg_blend_mode {
    SEG_BLEND_ALPHA,
    SEG_BLEND_ADD,
    SEG_BLEND_SUBTRACT,
    SEG_BLEND_SCREEN,
    /* In the following modes, a transparent source pixel also changes the destination. */
    SEG_BLEND_MULTIPLY,
    SEG_BLEND_LIGHTEN,
    SEG_BLEND_DARKEN,
    SEG_BLEND_REPLACE,
    SEG_BLEND_COUNT
} seg_blend_mode;

/* Has no padding, so that it can be compared with memcmp, as can seg_mesh_draw and
 * seg_draw_command. */
typedef struct seg_draw_state {
    seg_surface *target;       /* NULL for the window */
    seg_program *program;      /* NULL for the default program */
    seg_affine base_transform; /* from the target's logical units to its pixels */
    seg_point logical_size;    /* the target's size in logical units */
    seg_blend_mode blend;
    int is_premultiplied; /* boolean: colors and shader output have premultiplied alpha */
} seg_draw_state;

typedef enum seg_primitive {
    SEG_PRIMITIVE_FAN,
    SEG_PRIMITIVE_STRIP,
    SEG_PRIMITIVE_TRIANGLES,
    SEG_PRIMITIVE_POINTS
} seg_primitive;

/* In the order of GL_NEVER to GL_ALWAYS. */
typedef enum seg_depth_comparison {
    SEG_COMPARE_NEVER,
    SEG_COMPARE_LESS,
    SEG_COMPARE_EQUAL,
    SEG_COMPARE_LESS_OR_EQUAL,
    SEG_COMPARE_GREATER,
    SEG_COMPARE_NOT_EQUAL,
    SEG_COMPARE_GREATER_OR_EQUAL,
    SEG_COMPARE_ALWAYS
} seg_depth_comparison;

typedef enum seg_cull_mode { SEG_CULL_NONE, SEG_CULL_BACK, SEG_CULL_FRONT } seg_cull_mode;

typedef struct seg_light {
    seg_vector direction; /* unit vector toward the light, in world space */
    float color[3], ambient[3];
} seg_light;

typedef struct seg_mesh_draw {
    seg_geometry *geometry;
    uint64_t geometry_version; /* the version of `geometry` when the draw was recorded */
    seg_matrix world, to_pixels;
    seg_light light;
    float color[4];
    /* Fragments whose alpha is below its absolute value are discarded. If it is negative, the other
     * fragments get the alpha of `color` times the vertex color. */
    float alpha_cutoff;
    uint32_t first_element, element_count;
    seg_primitive primitive;
    seg_depth_comparison depth_test;
    int writes_depth;
    seg_cull_mode cull_mode; /* front faces are counterclockwise on screen */
} seg_mesh_draw;

/* A snapshot of a uniform at the time of a draw. An entry whose `uniform` is NULL terminates a
 * command's values. */
typedef struct seg_uniform_value {
    seg_uniform *uniform;
    seg_surface *surface;
    seg_filter filter;
    uint32_t number_count;
    float numbers[];
} seg_uniform_value;

typedef enum seg_draw_command_type {
    SEG_COMMAND_QUADS,
    SEG_COMMAND_MESH,
    SEG_COMMAND_CLEAR, /* sets the pixels of `clip` to `color` */
    SEG_COMMAND_CLEAR_DEPTH
} seg_draw_command_type;

typedef struct seg_draw_command {
    seg_draw_state state;
    seg_surface *surface;
    seg_pixel_box clip;
    seg_draw_command_type type;
    seg_filter filter;
    seg_rgba color;
    uint32_t first_quad; /* the range ends at the next command's `first_quad` */
    uint32_t mesh_index;
    uint32_t
        uniform_offset; /* byte offset into the list's `uniform_values`, if there is a program */
} seg_draw_command;

typedef struct seg_draw_list {
    seg_env *env;
    SEG_ARRAY(seg_quad) quads;
    SEG_ARRAY(seg_draw_command) commands;
    SEG_ARRAY(seg_mesh_draw) meshes;
    SEG_ARRAY(uint8_t) uniform_values;
    uint64_t generation; /* incremented whenever the list is emptied */
    bool has_canvases, has_programs;

    seg_draw_state state;
    seg_pixel_box clip;
    seg_surface *batch_surface; /* the last command's surface, while its batch accepts more quads */
    seg_filter batch_filter;
} seg_draw_list;

static inline bool seg_is_memory_equal(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

void seg_draw_list_reset(seg_draw_list *list);
void seg_draw_list_release(seg_draw_list *list);

/* Swaps the contents of `a` and `b`. Each retains its `state` and `clip`. */
void seg_draw_list_swap(seg_draw_list *a, seg_draw_list *b);
bool seg_draw_list_is_equal(const seg_draw_list *a, const seg_draw_list *b);

void seg_draw_list_set_clip(seg_draw_list *list, seg_pixel_box clip);

/* Must be called after a change to `list->state` or to the uniforms of its program. */
static inline void seg_draw_list_close_batch(seg_draw_list *list) { list->batch_surface = nullptr; }

[[nodiscard]] bool seg_draw_list_add_clear(seg_draw_list *list, seg_rgba color);
[[nodiscard]] bool seg_draw_list_add_depth_clear(seg_draw_list *list);
[[nodiscard]] bool seg_draw_list_add_mesh(seg_draw_list *list, const seg_mesh_draw *draw,
                                          seg_surface *surface, seg_filter filter);

size_t seg_draw_list_count_draw_calls(const seg_draw_list *list);
size_t seg_draw_list_get_quad_count(const seg_draw_list *list, size_t index);
[[nodiscard]] bool seg_draw_list_open_batch(seg_draw_list *list, seg_surface *surface,
                                            seg_filter filter, size_t quad_count);

static inline size_t seg_get_uniform_value_size(size_t number_count) {
    return sizeof(seg_uniform_value) + (number_count + number_count % 2) * sizeof(float);
}

/* These two functions iterate over a command's uniform values, and return NULL at the end. */
static inline const seg_uniform_value *
seg_get_first_uniform_value(const seg_draw_list *list, const seg_draw_command *command) {
    if (!command->state.program) return nullptr;
    const seg_uniform_value *first_value =
        (const seg_uniform_value *)(list->uniform_values.items + command->uniform_offset);
    return first_value->uniform ? first_value : nullptr;
}

static inline const seg_uniform_value *seg_get_next_uniform_value(const seg_uniform_value *value) {
    value = (const seg_uniform_value *)((const uint8_t *)value +
                                        seg_get_uniform_value_size(value->number_count));
    return value->uniform ? value : nullptr;
}

static inline bool seg_mesh_draw_uses_depth(const seg_mesh_draw *draw) {
    return draw->depth_test != SEG_COMPARE_ALWAYS || draw->writes_depth;
}

/* Appends `quad_count` quads for the caller to fill. */
[[nodiscard]] static inline seg_quad *seg_draw_list_add_quads(seg_draw_list *list,
                                                              seg_surface *surface,
                                                              seg_filter filter,
                                                              size_t quad_count) {
    bool can_extend_batch = surface == list->batch_surface &&
                            (filter == list->batch_filter || filter == SEG_FILTER_EITHER) &&
                            list->quads.count + quad_count <= list->quads.capacity;
    if (!can_extend_batch && !seg_draw_list_open_batch(list, surface, filter, quad_count))
        return nullptr;
    list->quads.count += quad_count;
    return list->quads.items + list->quads.count - quad_count;
}

/* Fills an axis-aligned quad from two opposite vertices. The color is that of `top_left`, except at
 * `bottom_right`. */
static inline void seg_quad_set_rect(seg_quad *quad, seg_vertex top_left, seg_vertex bottom_right) {
    quad->corners[0] = top_left;
    quad->corners[1] =
        (seg_vertex){bottom_right.x, top_left.y, bottom_right.u, top_left.v, top_left.color};
    quad->corners[2] = bottom_right;
    quad->corners[3] =
        (seg_vertex){top_left.x, bottom_right.y, top_left.u, bottom_right.v, top_left.color};
}

/* Premultiplies the straight-alpha RGBA `color`, after clamping each component to 0..1. */
static inline seg_rgba seg_premultiply_color(const float color[4]) {
    float alpha = seg_clamp(color[3], 0, 1) * 255;
    return (seg_rgba){(uint8_t)(seg_clamp(color[0], 0, 1) * alpha + 0.5F),
                      (uint8_t)(seg_clamp(color[1], 0, 1) * alpha + 0.5F),
                      (uint8_t)(seg_clamp(color[2], 0, 1) * alpha + 0.5F), (uint8_t)(alpha + 0.5F)};
}

#endif
