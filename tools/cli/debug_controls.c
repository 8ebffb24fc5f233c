#include "debug_controls.h"

#include "timing.h"

#include <segue/input.h>
#include <segue/replay.h>

static const char KEY_HELP[] =
    "F1  inspector\nF2  pause\nF3  single step\nF4  slow motion\n"
    "F5  replay the recorded input\nF6  restart the screen\nF7  restart the game";

constexpr double SLOW_MOTION_TIME_SCALE = 0.2;

/* A long replay presents a frame at this interval, so that the window stays responsive. */
constexpr double REPLAY_FRAME_INTERVAL_SECONDS = 0.1;

static void handle_key_press(debug_controls *controls, segue_runtime **runtime, SDL_Keycode key) {
    switch (key) {
    case SDLK_F1: controls->is_inspector_visible = !controls->is_inspector_visible; break;
    case SDLK_F2: controls->is_paused = !controls->is_paused; break;
    case SDLK_F3:
        controls->pending_step_count += controls->is_paused;
        controls->is_paused = true;
        break;
    case SDLK_F4: controls->is_slow_motion = !controls->is_slow_motion; break;
    case SDLK_F6:
        segue_restart_screen(*runtime);
        controls->pending_step_count += controls->is_paused;
        break;
    default:
        if (segue_restart(runtime, key == SDLK_F5) != SEGUE_OK) break;
        controls->restart_count++;
        controls->pending_step_count = controls->is_paused && key == SDLK_F7;
        /* Keys that are down at the end of the recording may be released during the replay. */
        controls->should_release_keys = key == SDLK_F5;
        break;
    }
}

bool debug_controls_is_restart_event(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN &&
           (event->key.keysym.sym == SDLK_F5 || event->key.keysym.sym == SDLK_F7);
}

bool debug_controls_handle_event(debug_controls *controls, segue_runtime **runtime,
                                 const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) return false;
    SDL_Keycode key = event->key.keysym.sym;
    if (key < SDLK_F1 || key > SDLK_F7) return false;
    if (event->type == SDL_KEYDOWN && (!event->key.repeat || key == SDLK_F3))
        handle_key_press(controls, runtime, key);
    return true;
}

static bool is_replaying(const segue_runtime *runtime) {
    return segue_get_replay_progress(runtime).playing;
}

segue_status debug_controls_advance_game(debug_controls *controls, segue_runtime *runtime,
                                         double elapsed_seconds) {
    segue_status status = segue_watch(runtime);
    if (is_replaying(runtime)) {
        for (double start_time = get_monotonic_seconds();
             status == SEGUE_OK && is_replaying(runtime) &&
             get_monotonic_seconds() - start_time < REPLAY_FRAME_INTERVAL_SECONDS;)
            status = segue_step(runtime, 16);
        return status;
    }
    if (controls->should_release_keys)
        segue_send(runtime, &(segue_event){.type = SEGUE_EVENT_FOCUS_LOST}, nullptr);
    controls->should_release_keys = false;
    if (status != SEGUE_OK) return status;
    if (!controls->is_paused)
        return segue_advance(runtime, controls->is_slow_motion
                                          ? elapsed_seconds * SLOW_MOTION_TIME_SCALE
                                          : elapsed_seconds);
    int step_count = controls->pending_step_count;
    controls->pending_step_count = 0;
    return segue_step(runtime, step_count);
}

void debug_controls_update_overlay(const debug_controls *controls, segue_runtime *runtime,
                                   double frame_seconds) {
    const char *status_text =
        controls->is_slow_motion ? "Slow motion: F4 restores normal speed" : nullptr;
    if (controls->is_paused) status_text = "Paused: F3 steps, F2 resumes";
    if (is_replaying(runtime)) status_text = "Replaying the recorded input";
    segue_set_overlay(runtime, &(segue_overlay){controls->is_inspector_visible, frame_seconds,
                                                status_text, KEY_HELP});
}
