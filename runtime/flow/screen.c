#include "runtime/flow/screen.h"

constexpr double POSITION_EPSILON = 1e-6;

const char *const SEG_STATE_NAMES[] = {"transitionOn", "active", "transitionOff", "hidden"};

const char *const SEG_CALLBACK_NAMES[] = {
    "load",   "unload",  "focus",       "blur",   "result", "reloaded", "suspend",
    "resume", "message", "handleInput", "update", "draw",   "resize",   "lowMemory"};

double seg_screen_extrapolate_position(const seg_screen *screen, double ticks,
                                       double step_seconds) {
    double distance =
        ticks * (screen->transition_seconds > 0 ? step_seconds / screen->transition_seconds : 1);
    double position = screen->position + (screen->is_entering ? -distance : distance);
    if (screen->is_entering) return position <= POSITION_EPSILON ? 0 : position;
    return position >= 1 - POSITION_EPSILON ? 1 : position;
}
