#include "runtime/flow/transition.h"

#include <string.h>

#define DIRECTIONAL_NAMES(family) family "Left", family "Right", family "Up", family "Down"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
const char *const SEG_TRANSITION_NAMES[] = {nullptr,
                                            "none",
                                            "fade",
                                            "crossFade",
                                            DIRECTIONAL_NAMES("slide"),
                                            DIRECTIONAL_NAMES("cover"),
                                            DIRECTIONAL_NAMES("reveal"),
                                            DIRECTIONAL_NAMES("wipe"),
                                            "zoom",
                                            "flip",
                                            "pixelate",
                                            "iris",
                                            "dissolve",
                                            "blinds",
                                            "mask",
                                            "shader",
                                            "script"};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

const seg_transition SEG_DEFAULT_TRANSITION = {SEG_TRANSITION_FADE, true, true, 0.7, 0.2};

seg_transition seg_transition_inherit(seg_transition transition, const seg_transition *defaults) {
    if (transition.kind == SEG_TRANSITION_UNSET) {
        transition.kind = defaults->kind;
        transition.path = defaults->path;
        transition.is_reversed = defaults->is_reversed;
    }
    if (!transition.has_on_seconds) transition.on_seconds = defaults->on_seconds;
    if (!transition.has_off_seconds) transition.off_seconds = defaults->off_seconds;
    if (!transition.has_ease) transition.ease = defaults->ease;
    if (!transition.has_color) memcpy(transition.color, defaults->color, sizeof transition.color);
    transition.has_on_seconds |= defaults->has_on_seconds;
    transition.has_off_seconds |= defaults->has_off_seconds;
    transition.has_ease |= defaults->has_ease;
    transition.has_color |= defaults->has_color;
    return transition;
}

double seg_transition_get_duration(const seg_transition *transition, bool is_entering) {
    if (transition->kind == SEG_TRANSITION_NONE) return 0;
    return is_entering || transition->kind != SEG_TRANSITION_FADE ? transition->on_seconds
                                                                  : transition->off_seconds;
}
