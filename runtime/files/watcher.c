#include "runtime/files/watcher.h"

constexpr double SCAN_INTERVAL_SECONDS = 0.025;

/* While an editor saves, a file can be partially written briefly, and missing or empty for
 * longer. */
constexpr double CHANGE_DEBOUNCE_SECONDS = 0.012;
constexpr double REMOVAL_DEBOUNCE_SECONDS = 0.25;

typedef struct watched_file {
    seg_map_entry entry;
    uint64_t loaded_version, observed_version;
    double last_change_seconds;
} watched_file;

void seg_watcher_add_file(void *user, const char *path, uint64_t version) {
    seg_watcher *watcher = user;
    if (seg_map_find_name(&watcher->files, path)) return;
    watched_file *file = seg_map_add_name(watcher->env, &watcher->files, path, sizeof *file);
    if (file) file->loaded_version = file->observed_version = version;
}

bool seg_watcher_poll(seg_watcher *watcher, const seg_files *files, double now_seconds,
                      seg_string_list *changed_paths) {
    bool is_full_scan = now_seconds - watcher->last_scan_seconds >= SCAN_INTERVAL_SECONDS;
    if (is_full_scan)
        watcher->last_scan_seconds = now_seconds;
    else if (watcher->unsettled_count == 0)
        return true;
    watcher->unsettled_count = 0;
    SEG_MAP_EACH (watched_file, file, &watcher->files) {
        if (!is_full_scan && file->observed_version == file->loaded_version) continue;
        uint64_t version = seg_files_get_version(files, seg_map_get_key(file));
        if (version != file->observed_version) file->last_change_seconds = now_seconds;
        file->observed_version = version;
        if (version == file->loaded_version) continue;
        if (now_seconds - file->last_change_seconds < (version <= SEG_FILE_VERSION_EMPTY
                                                           ? REMOVAL_DEBOUNCE_SECONDS
                                                           : CHANGE_DEBOUNCE_SECONDS)) {
            watcher->unsettled_count++;
            continue;
        }
        if (!seg_string_list_append(watcher->env, changed_paths, seg_map_get_key(file)))
            return false;
        file->loaded_version = version;
    }
    return true;
}

void seg_watcher_release(seg_watcher *watcher) { seg_map_clear(watcher->env, &watcher->files); }
