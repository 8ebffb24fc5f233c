/* The fast path for consecutive sibling sprites without children, which make up most of a large
 * scene. */
#ifndef SEG_SCENE_SPRITES_H
#define SEG_SCENE_SPRITES_H

#include "runtime/scene/node_transform.h"

/* Draws `nodes` from `*index` up to `end` or the first node that is not a simple sprite, and
 * advances `*index` to that position. */
[[nodiscard]] bool seg_paint_simple_sprites(const seg_scene_context *context,
                                            const seg_world_state *parent_world,
                                            const seg_child_entry *nodes, size_t *index,
                                            size_t end);

#endif
