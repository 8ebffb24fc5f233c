/* Hit testing. Points are in the coordinate space that the root node is drawn in. */
#ifndef SEG_SCENE_HIT_H
#define SEG_SCENE_HIT_H

#include "runtime/scene/node_transform.h"

/* Sets `*hit_node` to the topmost visible and hittable node at `point` in the subtree of `node`, or
 * to NULL. Returns false if a node cannot be measured. */
[[nodiscard]] bool seg_node_hit_test(const seg_scene_context *context, seg_node *node,
                                     seg_point point, seg_node **hit_node);

/* Returns whether `point` is inside `box` transformed by `m`. */
bool seg_box_contains(const seg_affine *m, seg_rect box, seg_point point);

#endif
