/* The scene graph. The caller owns each node's memory, which must stay valid while the node has a
 * parent or a child, or is being traversed. */
#ifndef SEG_SCENE_NODE_H
#define SEG_SCENE_NODE_H

#include "runtime/scene/sheet.h"

constexpr int SEG_MAX_TREE_DEPTH = 256;
constexpr int SEG_BLEND_INHERITED = -1;

typedef enum seg_node_kind : uint8_t {
    SEG_NODE_BASE,
    SEG_NODE_SPRITE,
    SEG_NODE_LAYER,
    SEG_NODE_CAMERA,
    SEG_NODE_LABEL,
    SEG_NODE_PANEL,
    SEG_NODE_TILES,
    SEG_NODE_EMITTER,
    SEG_NODE_KIND_COUNT
} seg_node_kind;

/* The properties that can be tweened. The first SEG_INTERPOLATED_COUNT are interpolated between
 * ticks. */
typedef enum seg_property : uint8_t {
    SEG_PROPERTY_RED,
    SEG_PROPERTY_GREEN,
    SEG_PROPERTY_BLUE,
    SEG_PROPERTY_ALPHA,
    SEG_PROPERTY_X,
    SEG_PROPERTY_Y,
    SEG_PROPERTY_SCALE_X,
    SEG_PROPERTY_SCALE_Y,
    SEG_PROPERTY_ANCHOR_X,
    SEG_PROPERTY_ANCHOR_Y,
    SEG_PROPERTY_WIDTH, /* NaN for the natural size */
    SEG_PROPERTY_HEIGHT,
    SEG_PROPERTY_ROTATION,
    SEG_INTERPOLATED_COUNT,
    SEG_PROPERTY_PARALLAX_X = SEG_INTERPOLATED_COUNT,
    SEG_PROPERTY_PARALLAX_Y,
    SEG_PROPERTY_RATE,
    SEG_PROPERTY_COUNT
} seg_property;

/* Identifies the tween that owns a property, which is the tween that started last. */
typedef uint16_t seg_tween_id;

/* State shared by all tweens of one target. */
typedef struct seg_tween_target {
    uint16_t epoch;             /* incrementing it cancels all of the tweens */
    seg_tween_id last_tween_id; /* also incremented to invalidate the fast path */
} seg_tween_target;

typedef struct seg_node seg_node;

/* The data that every tick and frame access. It is allocated separately from the node, for memory
 * locality in large scenes. */
typedef struct seg_node_state {
    float current[SEG_PROPERTY_COUNT];
    float previous[SEG_INTERPOLATED_COUNT];
    uint32_t changed_tick; /* `previous` holds the values at the start of this tick */
    seg_tween_target tween_target;
    bool is_visible, is_snapped;
    bool is_simple_sprite; /* a sprite that never had a child, draw callback, clip or blend mode */
    seg_node_image image;
} seg_node_state;

typedef struct seg_child_entry {
    seg_node *node;
    seg_node_state *state;
} seg_child_entry;

struct seg_node {
    seg_node_state *state;
    seg_node_kind kind;
    int8_t blend;
    bool has_draw_callback, has_clip, is_hittable, is_removed, sorts_by_y, needs_sort;
    float z;
    int traversal_count;
    int reference;                       /* reserved for the caller */
    SEG_ARRAY(seg_child_entry) children; /* may be sparse and unsorted if `needs_sort` */
    size_t child_count;
    size_t negative_z_count; /* entries of `children` drawn before this node */
    seg_node *parent;
    size_t child_index; /* index in `parent->children` */
    uint64_t sequence_number, last_sequence_number;
    seg_tween_id owner_ids[SEG_PROPERTY_COUNT], frame_owner_id;
};

/* A large scene exceeds the CPU's fastest caches, so loops prefetch the node states. `state` may be
 * NULL. */
static inline void seg_node_state_prefetch([[maybe_unused]] const seg_node_state *state) {
#if defined(__GNUC__)
    for (size_t byte_offset = 0; state && byte_offset < sizeof *state; byte_offset += 64)
        __builtin_prefetch((const char *)state + byte_offset);
#endif
}

typedef struct seg_camera {
    seg_node node;
    bool has_bounds;
    seg_rect bounds;
} seg_camera;

typedef struct seg_label {
    seg_node node;
    seg_asset *const *font; /* NULL for the default */
    const char *text;
    size_t length;
    seg_align align;
} seg_label;

typedef struct seg_panel {
    seg_node node;
    float border[4]; /* left, top, right, bottom */
} seg_panel;

/* Initializes `node` and `state`. Both must be zeroed, and `node` must be the first member of the
 * struct for `kind`. */
void seg_node_init(seg_node *node, seg_node_state *state, seg_node_kind kind, uint64_t tick);

/* Detaches `node` and its children, frees its allocations and sets `is_removed`. */
void seg_node_release(seg_env *env, seg_node *node);

/* Moves `child` from its current parent, if any, to `parent`. Fails without changing the tree on a
 * cycle, or if the depth would exceed SEG_MAX_TREE_DEPTH. */
[[nodiscard]] bool seg_node_add(seg_env *env, seg_node *parent, seg_node *child);
void seg_node_detach(seg_node *node);
void seg_node_set_z(seg_node *node, float z);

/* Compacts `node->children` and sorts it in drawing order. Does nothing during a traversal of
 * `node`. */
void seg_node_sort_children(seg_node *node);

/* Must be called before each change to an interpolated property. */
static inline void seg_node_state_begin_change(seg_node_state *state, uint64_t tick) {
    if (state->changed_tick == (uint32_t)tick) return;
    memcpy(state->previous, state->current, sizeof state->previous);
    state->changed_tick = (uint32_t)tick;
    state->is_snapped = false;
}

/* Disables interpolation for the changes made in `tick`. */
static inline void seg_node_state_snap(seg_node_state *state, uint64_t tick) {
    state->changed_tick = (uint32_t)tick;
    state->is_snapped = true;
}

/* Hashes the state of `node`, excluding its children. */
uint64_t seg_node_hash(const seg_node *node);

#endif
