/* Computes the transforms and sizes of nodes. */
#ifndef SEG_SCENE_NODE_TRANSFORM_H
#define SEG_SCENE_NODE_TRANSFORM_H

#include "runtime/scene/node.h"

/* The state accumulated from the root down to a node, which its children inherit. */
typedef struct seg_world_state {
    float color[4];
    seg_affine transform;       /* from the node's local space */
    seg_affine layer_transform; /* of the nearest layer or camera, else the root's parent */
    seg_point scroll;           /* a camera's scroll offset; zero for other nodes */
    seg_blend_mode blend;
} seg_world_state;

/* Returns the cosine (x) and sine (y) of `angle`, within 1e-6. Several times faster than the C
 * library, vectorizable, and bit-identical on all platforms. */
static inline seg_point seg_compute_direction(float angle) {
    constexpr float rounding_bias = 12582912.0F; /* adding it discards the fraction bits */
    float turns = angle * (float)(0.5 / SEG_PI) + rounding_bias - rounding_bias;
    float half_angle = (angle - turns * 6.28125F - turns * 1.9353071795864769e-3F) / 2;
    float square = half_angle * half_angle, fourth_power = square * square;
    float sine = half_angle + half_angle * square *
                                  ((-0.166666571F + square * 8.33301729e-3F) +
                                   fourth_power * (-1.98066152e-4F + square * 2.60005477e-6F));
    float cosine = 1 + square * ((-0.499999323F + square * 4.16639895e-2F) +
                                 fourth_power * (-1.38559272e-3F + square * 2.31943865e-5F));
    return (seg_point){(cosine - sine) * (cosine + sine), 2 * sine * cosine};
}

void seg_interpolate_properties(const seg_node_state *state, float alpha,
                                float properties[SEG_INTERPOLATED_COUNT]);

/* Returns the properties to draw: `state->current`, or `buffer` filled with values interpolated
 * between two ticks. */
static inline const float *seg_get_draw_properties(const seg_scene_context *context,
                                                   const seg_node_state *state,
                                                   float buffer[SEG_INTERPOLATED_COUNT]) {
    if (context->alpha >= 1 || state->changed_tick != (uint32_t)context->tick || state->is_snapped)
        return state->current;
    seg_interpolate_properties(state, context->alpha, buffer);
    return buffer;
}

/* Returns the transform from a node's local space to its parent's. Not valid for cameras. */
static inline seg_affine seg_compute_local_transform(const float *properties) {
    seg_point direction = properties[SEG_PROPERTY_ROTATION] == 0
                              ? (seg_point){1, 0}
                              : seg_compute_direction(properties[SEG_PROPERTY_ROTATION]);
    float scale_x = properties[SEG_PROPERTY_SCALE_X], scale_y = properties[SEG_PROPERTY_SCALE_Y];
    return (seg_affine){direction.x * scale_x,      direction.y * scale_x,
                        -direction.y * scale_y,     direction.x * scale_y,
                        properties[SEG_PROPERTY_X], properties[SEG_PROPERTY_Y]};
}

static inline seg_point seg_resolve_size(const float *properties, seg_point natural_size) {
    return (seg_point){
        isnan(properties[SEG_PROPERTY_WIDTH]) ? natural_size.x : properties[SEG_PROPERTY_WIDTH],
        isnan(properties[SEG_PROPERTY_HEIGHT]) ? natural_size.y : properties[SEG_PROPERTY_HEIGHT]};
}

static inline seg_rect seg_compute_local_box(const float *properties, seg_point size) {
    return (seg_rect){-properties[SEG_PROPERTY_ANCHOR_X] * size.x,
                      -properties[SEG_PROPERTY_ANCHOR_Y] * size.y, size.x, size.y};
}

/* Returns the state that a root node inherits when it is drawn with the transform `m`. */
seg_world_state seg_world_state_create(seg_affine m);

/* Updates `world` from the state of the parent of `node` to the state of `node`. */
void seg_world_state_apply_node(const seg_scene_context *context, const seg_node *node,
                                const float *properties, seg_world_state *world);

/* Calls seg_world_state_apply_node for each node from the root down to `node`, which may be
 * NULL. */
void seg_world_state_apply_path(const seg_scene_context *context, const seg_node *node,
                                seg_world_state *world);

/* Fills `text` for `label` and returns the label's font, or NULL if the font cannot be loaded. */
[[nodiscard]] const seg_font *seg_label_resolve_text(const seg_scene_context *context,
                                                     const seg_label *label,
                                                     const float *properties, seg_text *text);

[[nodiscard]] bool seg_node_measure_size(const seg_scene_context *context, const seg_node *node,
                                         const float *properties, seg_point *size);

/* Sets `box` to the bounds of `node` in its local space. A camera's box is empty. */
[[nodiscard]] bool seg_node_measure_box(const seg_scene_context *context, const seg_node *node,
                                        const float *properties, seg_rect *box);

/* Returns the axis-aligned bounding box of `rect` transformed by `m`. */
seg_rect seg_compute_bounding_box(const seg_affine *m, seg_rect rect);

#endif
