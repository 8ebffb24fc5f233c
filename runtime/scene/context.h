/* The runtime services and timing needed to measure and draw a node tree. */
#ifndef SEG_SCENE_CONTEXT_H
#define SEG_SCENE_CONTEXT_H

#include "runtime/assets/assets.h"
#include "runtime/text/print.h"

typedef struct seg_scene_context {
    seg_painter *painter;
    seg_text_cache *text_cache;
    seg_assets *assets;
    seg_asset_scope *asset_scope; /* retains the assets that are reloaded on use */
    seg_point view_size;          /* in logical units */
    uint64_t tick;
    float alpha; /* interpolation factor: 0 at the last tick's start, 1 at its end */
    double step_seconds;
} seg_scene_context;

#endif
