/* The debug keys F1 to F7, which inspect, pause, slow down, replay and restart a running game. */
#ifndef SEGUE_CLI_DEBUG_CONTROLS_H
#define SEGUE_CLI_DEBUG_CONTROLS_H

#include <SDL.h>
#include <segue/reload.h>

typedef struct debug_controls {
    bool is_inspector_visible, is_paused, is_slow_motion;
    bool should_release_keys; /* when the current replay ends */
    int pending_step_count;   /* ticks requested while paused */
    int restart_count;        /* number of times that the runtime has been replaced */
} debug_controls;

/* Returns whether `event` is a debug key event. May replace `*runtime`. */
bool debug_controls_handle_event(debug_controls *controls, segue_runtime **runtime,
                                 const SDL_Event *event);

/* Reloads modified files and runs one frame's ticks, subject to the pause, slow motion and replay
 * state. */
[[nodiscard]] segue_status debug_controls_advance_game(debug_controls *controls,
                                                       segue_runtime *runtime,
                                                       double elapsed_seconds);

void debug_controls_update_overlay(const debug_controls *controls, segue_runtime *runtime,
                                   double frame_seconds);

/* Returns whether handling `event` may replace the runtime. */
bool debug_controls_is_restart_event(const SDL_Event *event);

#endif
