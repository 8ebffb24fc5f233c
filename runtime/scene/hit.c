#include "runtime/scene/hit.h"

static bool is_between(float value, float start, float length) {
    return value >= fminf(start, start + length) && value < fmaxf(start, start + length);
}

bool seg_box_contains(const seg_affine *m, seg_rect box, seg_point point) {
    seg_point local_point = seg_affine_apply_inverse(m, point.x, point.y);
    return is_between(local_point.x, box.x, box.width) &&
           is_between(local_point.y, box.y, box.height);
}

typedef struct hit_search {
    const seg_scene_context *context;
    seg_point point;
    seg_node *hit_node;
    bool has_failed;
} hit_search;

/* Applies `node` to `world`, and returns whether `node` and its children can be hit at
 * `search->point`. */
static bool enter_node(hit_search *search, const seg_node *node, seg_world_state *world,
                       seg_rect *box) {
    if (!node->state->is_visible || !node->is_hittable) return false;
    seg_world_state_apply_node(search->context, node, node->state->current, world);
    search->has_failed = !seg_node_measure_box(search->context, node, node->state->current, box);
    return !search->has_failed &&
           (!node->has_clip ||
            seg_box_contains(&SEG_AFFINE_IDENTITY,
                             seg_compute_bounding_box(&world->transform, *box), search->point));
}

static void search_subtree(hit_search *search, seg_node *node, seg_world_state world) {
    seg_rect box;
    if (!enter_node(search, node, &world, &box)) return;
    seg_node_sort_children(node);
    bool is_inside = seg_box_contains(&world.transform, box, search->point);
    for (size_t i = node->children.count; i-- > 0 && !search->hit_node && !search->has_failed;) {
        seg_node *child = node->children.items[i].node;
        if (child && is_inside && child->z < 0) break;
        if (child) search_subtree(search, child, world);
    }
    if (is_inside && !search->hit_node) search->hit_node = node;
}

static bool enter_ancestors(hit_search *search, const seg_node *node, seg_world_state *world) {
    seg_rect box;
    return !node ||
           (enter_ancestors(search, node->parent, world) && enter_node(search, node, world, &box));
}

bool seg_node_hit_test(const seg_scene_context *context, seg_node *node, seg_point point,
                       seg_node **hit_node) {
    hit_search search = {context, point};
    seg_world_state world = seg_world_state_create(SEG_AFFINE_IDENTITY);
    if (enter_ancestors(&search, node->parent, &world)) search_subtree(&search, node, world);
    *hit_node = search.hit_node;
    return !search.has_failed;
}
