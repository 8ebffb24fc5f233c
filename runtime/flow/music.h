/* Plays the music that game.lua assigns to screens. */
#ifndef SEG_FLOW_MUSIC_H
#define SEG_FLOW_MUSIC_H

#include "runtime/flow/flow.h"

/* Plays the music of the topmost open screen that specifies any. Does nothing unless
 * `flow->needs_music_update` is set. */
[[nodiscard]] bool seg_flow_update_music(seg_flow *flow);

#endif
