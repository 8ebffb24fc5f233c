/* Canvas commands that no backend has executed yet: scripts draw into canvases outside frames, and
 * a frame may be composed but never presented. The commands stay in the list, before those of the
 * next frame. */
#ifndef SEG_DRAW_PENDING_COMMANDS_H
#define SEG_DRAW_PENDING_COMMANDS_H

#include "runtime/draw/draw_list.h"

/* Removes every command that does not affect the final contents of a canvas. */
void seg_draw_list_prune_pending(seg_draw_list *list);

/* Empties `list`, and marks the canvases that its commands target as blank. */
void seg_draw_list_discard_pending(seg_draw_list *list);

/* Frees the resources in `retired_list` that `list` does not reference. */
void seg_draw_list_free_retired(const seg_draw_list *list, seg_gpu_resource **retired_list);

#endif
