/* Saves and restores the screen stack of a game with `resume = true`. scripts/core/resume.lua
 * defines the format. */
#ifndef SEG_BINDINGS_SCREENS_RESUME_H
#define SEG_BINDINGS_SCREENS_RESUME_H

#include "bindings/vm/arguments.h"

/* Queues the screens of the previous run, if any were saved. Call after `main` has run. */
void seg_resume_last_run(lua_State *L, const segue_config *config);

/* The `save_resume_state` of seg_script_hooks. Does nothing unless the game sets `resume`. */
[[nodiscard]] bool seg_write_resume_save(segue_runtime *runtime);

#endif
