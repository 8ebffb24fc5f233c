/* Runs a host's commands through scripts/core/host.lua, which records them. */
#ifndef SEG_BINDINGS_GAME_HOST_COMMANDS_H
#define SEG_BINDINGS_GAME_HOST_COMMANDS_H

#include <segue/host.h>

typedef struct seg_host_command {
    const char *operation, *name;
    const segue_value *value, *transition;
    segue_screen_id screen;
} seg_host_command;

/* Does nothing during a replay, which runs the recorded commands instead. `function_name` is the
 * public function to name in an error message. */
[[nodiscard]] segue_status seg_run_host_command(segue_runtime *runtime, const char *function_name,
                                                seg_host_command command);

/* For seg_script_hooks. */
[[nodiscard]] segue_status seg_run_suspend_command(segue_runtime *runtime, bool is_suspended);
[[nodiscard]] bool seg_replay_host_command(segue_runtime *runtime, const char *text);

#endif
