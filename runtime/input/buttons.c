#include "runtime/input/buttons.h"

/* Key and gamepad button names match those of LÖVE. */
/* clang-format off */
static const char *const BUTTON_NAMES[] = {
    "mouse:left", "mouse:right", "mouse:middle", "mouse:x1", "mouse:x2",

    "pad:leftx-", "pad:leftx+", "pad:lefty-", "pad:lefty+",
    "pad:rightx-", "pad:rightx+", "pad:righty-", "pad:righty+",
    "pad:triggerleft", "pad:triggerright",

    "pad:a", "pad:b", "pad:x", "pad:y", "pad:back", "pad:guide", "pad:start",
    "pad:leftstick", "pad:rightstick", "pad:leftshoulder", "pad:rightshoulder",
    "pad:dpup", "pad:dpdown", "pad:dpleft", "pad:dpright",

    "key:a", "key:b", "key:c", "key:d", "key:e", "key:f", "key:g", "key:h", "key:i",
    "key:j", "key:k", "key:l", "key:m", "key:n", "key:o", "key:p", "key:q", "key:r",
    "key:s", "key:t", "key:u", "key:v", "key:w", "key:x", "key:y", "key:z",
    "key:0", "key:1", "key:2", "key:3", "key:4", "key:5", "key:6", "key:7", "key:8", "key:9",
    "key:-", "key:=", "key:[", "key:]", "key:\\", "key:;", "key:'", "key:`", "key:,", "key:.",
    "key:/", "key:!", "key:\"", "key:#", "key:$", "key:&", "key:(", "key:)", "key:*", "key:+",
    "key::", "key:<", "key:>", "key:?", "key:@", "key:^", "key:_",
    "key:space", "key:return", "key:escape", "key:backspace", "key:tab", "key:delete",
    "key:insert", "key:home", "key:end", "key:pageup", "key:pagedown",
    "key:up", "key:down", "key:left", "key:right",
    "key:lshift", "key:rshift", "key:lctrl", "key:rctrl", "key:lalt", "key:ralt",
    "key:lgui", "key:rgui", "key:capslock", "key:numlock", "key:scrolllock",
    "key:printscreen", "key:pause", "key:application", "key:menu", "key:mode", "key:appback",
    "key:f1", "key:f2", "key:f3", "key:f4", "key:f5", "key:f6",
    "key:f7", "key:f8", "key:f9", "key:f10", "key:f11", "key:f12",
    "key:kp0", "key:kp1", "key:kp2", "key:kp3", "key:kp4", "key:kp5", "key:kp6", "key:kp7",
    "key:kp8", "key:kp9", "key:kp.", "key:kp,", "key:kp/", "key:kp*", "key:kp-", "key:kp+",
    "key:kp=", "key:kpenter", "key:volumeup", "key:volumedown",
};
/* clang-format on */
static_assert(SEG_ELEMENT_COUNT(BUTTON_NAMES) == SEG_BUTTON_COUNT, "each button code has one name");

const char *const SEG_AXIS_NAMES[] = {"leftx",       "lefty",        "rightx", "righty",
                                      "triggerleft", "triggerright", nullptr};

static const char *const ALIASES[][2] = {
    {"key:enter", "key:return"}, {"mouse:1", "mouse:left"},    {"mouse:2", "mouse:right"},
    {"mouse:3", "mouse:middle"}, {"pad:up", "pad:dpup"},       {"pad:down", "pad:dpdown"},
    {"pad:left", "pad:dpleft"},  {"pad:right", "pad:dpright"},
};

int seg_find_button_code(const char *name) {
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(ALIASES); i++)
        if (strcmp(name, ALIASES[i][0]) == 0) name = ALIASES[i][1];
    for (int code = 0; code < SEG_BUTTON_COUNT; code++)
        if (strcmp(name, BUTTON_NAMES[code]) == 0) return code;
    return -1;
}

const char *seg_get_button_name(int code) { return BUTTON_NAMES[code]; }

void seg_spelling_hint_add_button_names(seg_spelling_hint *hint) {
    for (int code = 0; code < SEG_BUTTON_COUNT; code++)
        seg_spelling_hint_add_candidate(hint, BUTTON_NAMES[code]);
}

int seg_get_axis_button(segue_axis axis, bool is_positive) {
    if (axis < SEGUE_AXIS_TRIGGER_LEFT) return SEG_FIRST_AXIS_BUTTON + 2 * (int)axis + is_positive;
    return is_positive ? SEG_FIRST_AXIS_BUTTON + SEGUE_AXIS_TRIGGER_LEFT + (int)axis : -1;
}
