#include "runtime/base/path.h"

#include <string.h>

static bool fail_outside_game(seg_env *env, const char *raw_path) {
    return seg_fail(env, "path '%s' is outside the game directory; use a path relative to game.lua",
                    raw_path);
}

bool seg_path_normalize(seg_env *env, const char *raw_path, seg_path *path) {
    if (strlen(raw_path) >= SEG_PATH_SIZE)
        return seg_fail(env, "path '%.40s...' of %zu bytes exceeds the limit of %d bytes", raw_path,
                        strlen(raw_path), SEG_PATH_SIZE - 1);
    if (raw_path[0] == '/' || raw_path[0] == '\\' || (raw_path[0] && raw_path[1] == ':'))
        return fail_outside_game(env, raw_path);

    size_t length = 0;
    for (const char *component = raw_path; *component;) {
        size_t component_length = strcspn(component, "/\\");
        if (component_length == 2 && component[0] == '.' && component[1] == '.') {
            if (length == 0) return fail_outside_game(env, raw_path);
            while (length > 0 && path->text[--length] != '/') {
            }
        } else if (component_length > 1 || (component_length == 1 && component[0] != '.')) {
            if (length > 0) path->text[length++] = '/';
            memcpy(path->text + length, component, component_length);
            length += component_length;
        }
        component += component_length + (component[component_length] != '\0');
    }
    path->text[length] = '\0';
    if (length > 1 && path->text[1] == ':') return fail_outside_game(env, raw_path);
    return length > 0 || seg_fail(env, "path '%s' has no file name", raw_path);
}

const char *seg_path_get_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}
