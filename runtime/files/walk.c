#include "runtime/files/walk.h"

#include "runtime/base/path.h"
#include "runtime/platform/filesystem.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct walk_state {
    const seg_files *files;
    seg_file_listing *listing;
    size_t root_length;
    int directory_count;
    char path[SEG_OS_PATH_SIZE + SEG_PATH_SIZE], resolved_path[SEG_OS_PATH_SIZE];
} walk_state;

typedef struct ancestor {
    const struct ancestor *parent;
    seg_file_info info;
} ancestor;

static bool can_enter_directory(walk_state *walk, const ancestor *directory) {
    for (const ancestor *node = directory->parent; node; node = node->parent)
        if (node->info.inode == directory->info.inode &&
            node->info.device == directory->info.device)
            return false;
    return seg_os_resolve_path(walk->path, walk->resolved_path) &&
           strncmp(walk->resolved_path, walk->files->root_path, walk->root_length) == 0 &&
           walk->resolved_path[walk->root_length] == '/';
}

static bool list_directory(walk_state *walk, const ancestor *directory);

static bool list_entry(walk_state *walk, const ancestor *parent) {
    const char *relative_path = walk->path + walk->root_length + 1;
    ancestor entry = {parent};
    if (strlen(relative_path) >= SEG_PATH_SIZE || !seg_os_get_file_info(walk->path, &entry.info))
        return true;
    if (entry.info.type == SEG_FILE_REGULAR)
        return seg_file_listing_add(walk->files->env, walk->listing, relative_path,
                                    (size_t)entry.info.size);
    return entry.info.type != SEG_FILE_DIRECTORY || !can_enter_directory(walk, &entry) ||
           list_directory(walk, &entry);
}

typedef struct directory_visit {
    walk_state *state;
    const ancestor *directory;
    size_t path_length;
    bool ok;
} directory_visit;

static bool visit_entry(void *user, const char *name) {
    directory_visit *visit = user;
    char *path = visit->state->path;
    snprintf(path + visit->path_length, sizeof visit->state->path - visit->path_length, "/%s",
             name);
    visit->ok = name[0] == '.' || list_entry(visit->state, visit->directory);
    return visit->ok;
}

static bool list_directory(walk_state *walk, const ancestor *directory) {
    seg_env *env = walk->files->env;
    if (++walk->directory_count > SEG_MAX_FILES)
        return seg_fail(env, "cannot list '%s': the game exceeds the limit of %d directories",
                        walk->path, SEG_MAX_FILES);
    directory_visit visit = {walk, directory, strlen(walk->path), true};
    if (!seg_os_visit_directory(visit.path_length ? walk->path : "/", visit_entry, &visit))
        return seg_fail(env, "cannot list '%s': %s", walk->path, strerror(errno));
    return visit.ok;
}

bool seg_directory_list_files(const seg_files *files, seg_file_listing *listing) {
    walk_state walk = {files, listing, strlen(files->root_path)};
    memcpy(walk.path, files->root_path, walk.root_length);
    return list_directory(&walk, nullptr);
}
