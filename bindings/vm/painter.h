/* Access to the painter, for the bindings that draw. */
#ifndef SEG_BINDINGS_VM_PAINTER_H
#define SEG_BINDINGS_VM_PAINTER_H

#include "bindings/vm/errors.h"
#include "bindings/vm/state.h"

static inline seg_painter *seg_get_painter(lua_State *L) { return &seg_get_runtime(L)->painter; }

/* Returns the painter, or raises a Lua error if no frame or canvas is being drawn. */
static inline seg_painter *seg_check_drawing(lua_State *L) {
    seg_painter *painter = seg_get_painter(L);
    if (!painter->can_draw)
        seg_raise_unless(
            L, seg_fail(&seg_get_runtime(L)->env,
                        "cannot draw outside a screen's `draw` callback unless a canvas is set"));
    return painter;
}

#endif
