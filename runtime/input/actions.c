#include "runtime/input/actions.h"

typedef struct button_set_entry {
    seg_map_entry entry;
    seg_button_set buttons;
} button_set_entry;

static const struct {
    const char *name, *button_names[5];
} BUILT_IN_ACTIONS[] = {
    {"accept", {"key:return", "key:kpenter", "key:space", "pad:a"}},
    {"back", {"key:escape", "key:appback", "pad:b", "pad:back"}},
    {"up", {"key:up", "pad:dpup", "pad:lefty-"}},
    {"down", {"key:down", "pad:dpdown", "pad:lefty+"}},
    {"left", {"key:left", "pad:dpleft", "pad:leftx-"}},
    {"right", {"key:right", "pad:dpright", "pad:leftx+"}},
};

bool seg_action_map_reset(seg_action_map *actions, const char *action_name) {
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(BUILT_IN_ACTIONS); i++) {
        if (strcmp(action_name, BUILT_IN_ACTIONS[i].name) != 0) continue;
        seg_button_set buttons = {};
        /* Cannot fail: the built-in names are valid, and fewer than the limit. */
        for (const char *const *button_name = BUILT_IN_ACTIONS[i].button_names; *button_name;
             button_name++)
            (void)seg_button_set_add(actions->env, &buttons, *button_name);
        return seg_action_map_bind(actions, action_name, &buttons);
    }
    button_set_entry *entry = seg_map_find_name(&actions->action_buttons, action_name);
    if (entry) seg_map_remove(actions->env, &actions->action_buttons, entry);
    return true;
}

bool seg_action_map_init(seg_action_map *actions, seg_env *env) {
    *actions = (seg_action_map){.env = env};
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(BUILT_IN_ACTIONS); i++)
        if (!seg_action_map_reset(actions, BUILT_IN_ACTIONS[i].name)) return false;
    return true;
}

void seg_action_map_release(seg_action_map *actions) {
    seg_map_clear(actions->env, &actions->action_buttons);
    seg_map_clear(actions->env, &actions->raw_button_cache);
}

bool seg_button_set_add(seg_env *env, seg_button_set *buttons, const char *button_name) {
    int code = seg_find_button_code(button_name);
    if (code < 0) {
        seg_spelling_hint hint = seg_spelling_hint_create(button_name);
        seg_spelling_hint_add_button_names(&hint);
        return seg_fail(env, "unknown button '%s'%s", button_name,
                        hint.text[0] && strchr(button_name, ':')
                            ? hint.text
                            : "; use a name such as \"key:space\", \"pad:a\" or \"mouse:left\"");
    }
    if (memchr(buttons->codes, code, (size_t)buttons->count)) return true;
    if (buttons->count == SEG_MAX_ACTION_BUTTONS)
        return seg_fail(env, "cannot add button '%s': the limit is %d buttons per action",
                        button_name, SEG_MAX_ACTION_BUTTONS);
    buttons->codes[buttons->count++] = (uint8_t)code;
    return true;
}

static const seg_button_set *store_buttons(seg_env *env, seg_map *map, const char *name,
                                           const seg_button_set *buttons) {
    button_set_entry *entry = seg_map_find_name(map, name);
    if (!entry) entry = seg_map_add_name(env, map, name, sizeof *entry);
    if (!entry) return nullptr;
    entry->buttons = *buttons;
    return &entry->buttons;
}

bool seg_action_map_bind(seg_action_map *actions, const char *action_name,
                         const seg_button_set *buttons) {
    if (!action_name[0]) return seg_fail(actions->env, "an action name must not be empty");
    if (strchr(action_name, ':'))
        return seg_fail(actions->env, "an action name must not contain a colon, got '%s'",
                        action_name);
    return store_buttons(actions->env, &actions->action_buttons, action_name, buttons) != nullptr;
}

const seg_button_set *seg_action_map_resolve(seg_action_map *actions, const char *name) {
    bool is_raw_button = strchr(name, ':') != nullptr;
    const button_set_entry *entry = seg_map_find_name(
        is_raw_button ? &actions->raw_button_cache : &actions->action_buttons, name);
    if (entry) return &entry->buttons;
    if (is_raw_button) {
        seg_button_set buttons = {};
        if (!seg_button_set_add(actions->env, &buttons, name)) return nullptr;
        return store_buttons(actions->env, &actions->raw_button_cache, name, &buttons);
    }
    seg_spelling_hint hint = seg_spelling_hint_create(name);
    seg_spelling_hint_add_map_keys(&hint, &actions->action_buttons);
    seg_fail(actions->env, "unknown action '%s'%s", name,
             hint.text[0]
                 ? hint.text
                 : "; add it to `actions` in game.lua, or use a button name such as \"key:space\"");
    return nullptr;
}
