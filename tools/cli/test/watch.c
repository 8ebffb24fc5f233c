#include "watch.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_ignored_name(const char *name) {
    static const char *const PATTERNS[] = {".*", "*~", "*.actual.png", "*.diff.png"};
    for (size_t i = 0; i < sizeof PATTERNS / sizeof *PATTERNS; i++)
        if (fnmatch(PATTERNS[i], name, 0) == 0) return true;
    return false;
}

static uint64_t hash_tree(const char *path, const struct stat *ignored_info) {
    struct stat info;
    if (lstat(path, &info) != 0 ||
        (info.st_ino == ignored_info->st_ino && info.st_dev == ignored_info->st_dev))
        return 0;
    /* Every write or rename updates `st_ctim`. */
    uint64_t ctime_nanoseconds =
        (uint64_t)info.st_ctim.tv_sec * 1000000000U + (uint64_t)info.st_ctim.tv_nsec;
    if (!S_ISDIR(info.st_mode))
        return (ctime_nanoseconds + (uint64_t)info.st_size) * (2 * info.st_ino + 1);
    uint64_t hash = 0;
    DIR *directory = opendir(path);
    for (struct dirent *entry; directory && (entry = readdir(directory));) {
        char entry_path[PATH_MAX];
        bool is_truncated =
            snprintf(entry_path, sizeof entry_path, "%s/%s", path, entry->d_name) >= PATH_MAX;
        if (!is_truncated && !is_ignored_name(entry->d_name))
            hash += hash_tree(entry_path, ignored_info);
    }
    if (directory) closedir(directory);
    return hash;
}

uint64_t hash_file_metadata(const char *path, const char *ignored_path) {
    struct stat ignored_info = {};
    char real_path[PATH_MAX];
    if (ignored_path) stat(ignored_path, &ignored_info);
    return realpath(path, real_path) ? hash_tree(real_path, &ignored_info) : 0;
}
