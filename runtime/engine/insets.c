/* Safe-area insets: the framebuffer edges hidden by a notch, rounded corners or TV overscan. */
#include "runtime/engine/runtime.h"

void seg_runtime_set_insets(segue_runtime *runtime, seg_insets insets) {
    if (memcmp(&insets, &runtime->insets, sizeof insets) == 0) return;
    seg_recorder_add_entry(
        runtime, (seg_recording_entry){SEG_ENTRY_INSETS, .numbers = {insets.left, insets.top,
                                                                     insets.right, insets.bottom}});
    runtime->insets = insets;
    runtime->has_pending_resize = true;
}
