/* Hot reload: applies a changed file to the running game, and tracks unresolved failures. */
#ifndef SEG_ENGINE_RELOADER_H
#define SEG_ENGINE_RELOADER_H

#include "runtime/files/watcher.h"

#include <segue/reload.h>

/* Keyed by file path. */
typedef struct seg_failed_reload {
    seg_map_entry entry;
    char message[SEG_ERROR_SIZE];
} seg_failed_reload;

/* State shared with the bindings during one round of reloads. */
typedef struct seg_reload_state {
    bool was_edited;          /* if false, the file is reloaded only if it is stale */
    bool affects_all_screens; /* call `reloaded` on every screen */
    seg_string_list
        stale_paths; /* scripts that may have copied an edited value, in execution order */
} seg_reload_state;

typedef struct seg_reloader {
    bool is_enabled;
    seg_watcher watcher;
    seg_map failures;
    segue_overlay overlay;
} seg_reloader;

void seg_reloader_init(segue_runtime *runtime, bool is_enabled);
void seg_reloader_release(segue_runtime *runtime);

/* `path` must be normalized. A failure is reported, and is also set as the last error. */
[[nodiscard]] bool seg_reloader_reload_file(segue_runtime *runtime, const char *path);

/* Reports the last error as a failed reload of `path`. For errors detected after the reload. */
void seg_reloader_report_failure(segue_runtime *runtime, const char *path);

/* Unloads the screen at `index`, so that the next tick loads it again. The restart is recorded. */
void seg_restart_screen(segue_runtime *runtime, size_t index);

#endif
