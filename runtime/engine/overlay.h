/* The development overlay: the error screen, failed reloads and the inspector. */
#ifndef SEG_ENGINE_OVERLAY_H
#define SEG_ENGINE_OVERLAY_H

#include "runtime/view/viewport.h"

#include <segue/segue.h>

/* Appends the overlay to the painter's draw list. Elements that cannot be allocated are omitted. */
void seg_draw_overlay(segue_runtime *runtime, const seg_viewport *viewport);

#endif
