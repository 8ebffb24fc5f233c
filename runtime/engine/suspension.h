/* Suspends the game while the host is in the background. */
#ifndef SEG_ENGINE_SUSPENSION_H
#define SEG_ENGINE_SUSPENSION_H

#include <segue/segue.h>

/* Releases all input, notifies the screens and saves the resume state; or resumes. The runtime must
 * be idle, and not already in that state. */
[[nodiscard]] segue_status seg_runtime_set_suspended(segue_runtime *runtime, bool is_suspended);

/* Calls `suspend` or `resume` on each loaded screen. A replay calls only this. */
void seg_runtime_notify_suspension(segue_runtime *runtime, bool is_suspended);

#endif
