#include "runtime/scene/node.h"

#include "runtime/base/hash.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/tiles.h"

void seg_node_init(seg_node *node, seg_node_state *state, seg_node_kind kind, uint64_t tick) {
    static const seg_property UNIT_PROPERTIES[] = {
        SEG_PROPERTY_RED,        SEG_PROPERTY_GREEN,     SEG_PROPERTY_BLUE,
        SEG_PROPERTY_ALPHA,      SEG_PROPERTY_SCALE_X,   SEG_PROPERTY_SCALE_Y,
        SEG_PROPERTY_PARALLAX_X, SEG_PROPERTY_PARALLAX_Y};
    node->state = state;
    state->is_simple_sprite = kind == SEG_NODE_SPRITE;
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(UNIT_PROPERTIES); i++)
        state->current[UNIT_PROPERTIES[i]] = 1;
    state->current[SEG_PROPERTY_WIDTH] = state->current[SEG_PROPERTY_HEIGHT] = NAN;
    if (kind == SEG_NODE_CAMERA || kind == SEG_NODE_EMITTER)
        state->current[SEG_PROPERTY_ANCHOR_X] = state->current[SEG_PROPERTY_ANCHOR_Y] = 0.5F;
    node->kind = kind;
    node->blend = SEG_BLEND_INHERITED;
    state->is_visible = true;
    node->is_hittable = kind != SEG_NODE_EMITTER;
    seg_node_state_snap(state, tick);
    if (kind == SEG_NODE_LABEL) ((seg_label *)node)->align = SEG_ALIGN_START;
    if (kind == SEG_NODE_EMITTER) seg_emitter_init((seg_emitter *)node);
}

void seg_node_release(seg_env *env, seg_node *node) {
    seg_node_detach(node);
    for (size_t i = 0; i < node->children.count; i++)
        if (node->children.items[i].node) seg_node_detach(node->children.items[i].node);
    SEG_ARRAY_RELEASE(env, node->children);
    if (node->kind == SEG_NODE_EMITTER) seg_emitter_release(env, (seg_emitter *)node);
    node->is_removed = true;
    node->state->is_visible = false;
    node->state->tween_target.epoch++;
}

static bool is_drawn_before(const seg_node *a, const seg_node *b, bool sorts_by_y) {
    if (a->z != b->z) return a->z < b->z;
    if (sorts_by_y && a->state->current[SEG_PROPERTY_Y] != b->state->current[SEG_PROPERTY_Y])
        return a->state->current[SEG_PROPERTY_Y] < b->state->current[SEG_PROPERTY_Y];
    return a->sequence_number < b->sequence_number;
}

/* A merge sort, which is linear on sorted input. Unlike qsort, it never allocates. */
static void sort_children(seg_child_entry *nodes, size_t count, seg_child_entry *scratch,
                          bool sorts_by_y) {
    if (count < 2) return;
    size_t half_count = count / 2;
    sort_children(nodes, half_count, scratch, sorts_by_y);
    sort_children(nodes + half_count, count - half_count, scratch, sorts_by_y);
    if (!is_drawn_before(nodes[half_count].node, nodes[half_count - 1].node, sorts_by_y)) return;
    memcpy(scratch, nodes, half_count * sizeof *nodes);
    for (size_t left_index = 0, right_index = half_count, output_index = 0; left_index < half_count;
         output_index++) {
        bool is_right_first =
            right_index < count &&
            is_drawn_before(nodes[right_index].node, scratch[left_index].node, sorts_by_y);
        nodes[output_index] = is_right_first ? nodes[right_index++] : scratch[left_index++];
    }
}

void seg_node_sort_children(seg_node *node) {
    if (!(node->needs_sort || node->sorts_by_y) || node->traversal_count > 0 ||
        !node->children.items)
        return;
    seg_child_entry *children = node->children.items;
    size_t count = 0;
    for (size_t i = 0; i < node->children.count; i++)
        if (children[i].node) children[count++] = children[i];
    sort_children(children, count, children + count, node->sorts_by_y);
    node->negative_z_count = 0;
    for (size_t i = 0; i < count; i++) {
        children[i].node->child_index = i;
        node->negative_z_count += children[i].node->z < 0;
    }
    node->children.count = count;
    node->needs_sort = false;
}

static int compute_height(const seg_node *node) {
    int max_height = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        int height =
            node->children.items[i].node ? compute_height(node->children.items[i].node) : 0;
        if (height > max_height) max_height = height;
    }
    return max_height + 1;
}

bool seg_node_add(seg_env *env, seg_node *parent, seg_node *child) {
    int depth = 1;
    const seg_node *ancestor = parent;
    for (; ancestor != child && ancestor->parent; ancestor = ancestor->parent) depth++;
    if (ancestor == child)
        return seg_fail(env, "cannot add a node to itself or to one of its descendants: the tree "
                             "would contain a cycle");
    depth += compute_height(child);
    if (depth > SEG_MAX_TREE_DEPTH)
        return seg_fail(env, "cannot add the node: tree depth %d exceeds the limit of %d", depth,
                        SEG_MAX_TREE_DEPTH);
    if (parent->children.count > 2 * parent->child_count) seg_node_sort_children(parent);
    /* The capacity reserved past the end is the scratch buffer of sort_children. */
    if (!SEG_ARRAY_RESERVE(env, parent->children, 1 + (parent->children.count + 1) / 2))
        return false;
    seg_node_detach(child);
    size_t index = parent->children.count++;
    const seg_node *last_child = index > 0 ? parent->children.items[index - 1].node : nullptr;
    parent->children.items[index] = (seg_child_entry){child, child->state};
    parent->child_count++;
    parent->needs_sort |= child->z < 0 || (last_child && last_child->z > child->z);
    parent->state->is_simple_sprite = false;
    child->parent = parent;
    child->child_index = index;
    child->sequence_number = ++parent->last_sequence_number;
    return true;
}

void seg_node_detach(seg_node *node) {
    seg_node *parent = node->parent;
    if (!parent) return;
    parent->children.items[node->child_index] = (seg_child_entry){};
    parent->child_count--;
    parent->needs_sort = true;
    node->parent = nullptr;
}

void seg_node_set_z(seg_node *node, float z) {
    if (node->parent && node->z != z) node->parent->needs_sort = true;
    node->z = z;
}

uint64_t seg_node_hash(const seg_node *node) {
    uint64_t hash =
        seg_hash_uint64(node->kind, (uint64_t)node->state->image.frame << 2 |
                                        (uint64_t)node->state->is_visible << 1 | node->is_removed);
    for (int i = 0; i < SEG_PROPERTY_COUNT; i++)
        hash = seg_hash_double(hash, node->state->current[i]);
    if (node->kind == SEG_NODE_TILES) hash = seg_hash_uint64(hash, ((const seg_tiles *)node)->hash);
    if (node->kind == SEG_NODE_EMITTER) {
        const seg_emitter *emitter = (const seg_emitter *)node;
        hash = seg_hash_uint64(seg_hash_uint64(hash, emitter->random_state),
                               seg_emitter_count_particles(emitter));
    }
    return seg_hash_double(hash, node->z);
}
