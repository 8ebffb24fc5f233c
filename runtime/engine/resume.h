/* Decides when a game with `resume = true` restores and saves its screen stack. The bindings
 * serialize the state. */
#ifndef SEG_ENGINE_RESUME_H
#define SEG_ENGINE_RESUME_H

#include <segue/segue.h>

typedef struct seg_resume_status {
    bool was_resumed;  /* this run started from a saved stack */
    bool is_restoring; /* the saved screens have not all opened yet */
} seg_resume_status;

/* Whether a run created with `config` should read the saved stack. */
bool seg_resume_should_restore(const segue_runtime *runtime, const segue_config *config);

/* Call before queuing the saved screens. Discards the requests of `main`, whose screens are in the
 * saved stack unless they are persistent overlays. */
void seg_resume_begin_restore(segue_runtime *runtime);

/* Call at the start of each tick. */
void seg_resume_update_status(segue_runtime *runtime);

/* Whether the screen at `index` of the stack is saved. `saved_end` is from
 * seg_resume_find_saved_end. */
bool seg_resume_is_screen_saved(const segue_runtime *runtime, size_t index, size_t saved_end);

/* The stack index above which only persistent overlays are saved, or 0 if no screen is saved. */
size_t seg_resume_find_saved_end(const segue_runtime *runtime);

/* Saves the resume state, unless the previous save must be preserved. A failure is reported. */
void seg_resume_save_state(segue_runtime *runtime);

#endif
