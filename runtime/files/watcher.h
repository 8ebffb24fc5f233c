/* Detects changes to the files that a game has looked up, including missing files. Polling by path
 * also detects files that an editor replaces, and files in new directories. */
#ifndef SEG_FILES_WATCHER_H
#define SEG_FILES_WATCHER_H

#include "runtime/base/map.h"
#include "runtime/base/memory.h"
#include "runtime/files/files.h"

typedef struct seg_watcher {
    seg_env *env;
    seg_map files;
    double last_scan_seconds;
    size_t
        unsettled_count; /* files that have changed, but whose debounce interval has not elapsed */
} seg_watcher;

/* A seg_file_observer. `user` is the seg_watcher. */
void seg_watcher_add_file(void *user, const char *path, uint64_t version);

/* Appends to `changed_paths` each file that changed and was then stable for the debounce
 * interval. */
[[nodiscard]] bool seg_watcher_poll(seg_watcher *watcher, const seg_files *files,
                                    double now_seconds, seg_string_list *changed_paths);

void seg_watcher_release(seg_watcher *watcher);

#endif
