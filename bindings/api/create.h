/* segue_create in two steps, so that a test can access the runtime before its game runs. Each
 * function logs the cause of a failure. */
#ifndef SEG_BINDINGS_API_CREATE_H
#define SEG_BINDINGS_API_CREATE_H

#include "bindings/vm/state.h"

/* A replay overwrites `config` with the recording's settings. */
[[nodiscard]] segue_status seg_create_empty_runtime(segue_config *config, segue_runtime **runtime);

/* The caller must destroy `runtime` even if this fails. */
[[nodiscard]] segue_status seg_start_game(segue_runtime *runtime, const segue_config *config);

#endif
