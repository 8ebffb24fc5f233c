/* Resolves the names that scripts query: an action, or a single raw button. */
#ifndef SEG_INPUT_ACTIONS_H
#define SEG_INPUT_ACTIONS_H

#include "runtime/input/buttons.h"

constexpr int SEG_MAX_ACTION_BUTTONS = 32;

typedef struct seg_button_set {
    int count;
    uint8_t codes[SEG_MAX_ACTION_BUTTONS];
} seg_button_set;

typedef struct seg_action_map {
    seg_env *env;
    seg_map action_buttons;   /* keyed by action name, in the order of first binding */
    seg_map raw_button_cache; /* keyed by the raw button names queried so far */
} seg_action_map;

/* Binds accept, back, up, down, left and right. */
[[nodiscard]] bool seg_action_map_init(seg_action_map *actions, seg_env *env);
void seg_action_map_release(seg_action_map *actions);

/* Adds the raw button `button_name`, such as "key:space". */
[[nodiscard]] bool seg_button_set_add(seg_env *env, seg_button_set *buttons,
                                      const char *button_name);

/* Creates the action, or replaces its buttons. */
[[nodiscard]] bool seg_action_map_bind(seg_action_map *actions, const char *action_name,
                                       const seg_button_set *buttons);

/* Restores the default buttons of a built-in action. Removes any other action. */
[[nodiscard]] bool seg_action_map_reset(seg_action_map *actions, const char *action_name);

/* For an unknown `name`, returns NULL and sets an error with a hint for the closest name. */
[[nodiscard]] const seg_button_set *seg_action_map_resolve(seg_action_map *actions,
                                                           const char *name);

#endif
