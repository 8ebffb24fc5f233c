/* Errors raised during a tick or a frame, which have no caller to be returned to. */
#ifndef SEG_BASE_ERROR_STATE_H
#define SEG_BASE_ERROR_STATE_H

#include "runtime/base/memory.h"

typedef struct seg_error_state {
    seg_env *env;
    _Atomic bool is_halted; /* ticks are skipped, and screens are not drawn */
    segue_status halt_status;
    char halt_message[SEG_ERROR_SIZE];
    bool is_collecting; /* for tests: errors go to `collected_errors` instead of the log */
    seg_string_list collected_errors;
} seg_error_state;

/* Logs the last error, or appends it to `collected_errors` if `is_collecting` is set. */
void seg_error_state_report(seg_error_state *errors);

/* Reports the last error, and halts the game. Returns false. */
bool seg_error_state_halt(seg_error_state *errors);

/* Returns true unless the game is halted; otherwise sets the last error to `halt_message`. */
[[nodiscard]] bool seg_error_state_check_running(const seg_error_state *errors);

#endif
