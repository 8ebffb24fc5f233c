/* Draws a node tree. */
#ifndef SEG_SCENE_PAINT_H
#define SEG_SCENE_PAINT_H

#include "runtime/scene/node_transform.h"

/* Draws the custom content of `node`, with the painter's origin at the node's top left corner. It
 * may modify the tree in any way. */
typedef bool (*seg_node_draw_callback)(void *user, seg_node *node);

typedef struct seg_draw_traversal {
    seg_scene_context context;
    seg_node_draw_callback draw_callback;
    void *user;
    int *depth; /* shared by nested traversals */
} seg_draw_traversal;

/* Draws the subtree of `node` with the transforms of its ancestors and the painter's transform and
 * color. Preserves the painter's state. */
[[nodiscard]] bool seg_node_paint(const seg_draw_traversal *traversal, seg_node *node);

#endif
