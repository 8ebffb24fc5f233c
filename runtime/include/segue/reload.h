/* Hot reload, restarting and the debug overlay. The conventions in segue/segue.h apply.
 *
 * All functions except segue_is_halted and segue_restart fail with SEGUE_ERROR_CALL unless
 * segue_config.reload is set. That setting also makes segue_render draw errors over the game. */
#ifndef SEGUE_RELOAD_H
#define SEGUE_RELOAD_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The contents of the debug overlay that segue_render draws. */
typedef struct segue_overlay {
    bool inspector;       /* shows the inspector panel */
    double frame_seconds; /* the host's processing time for the last frame, for the inspector */
    const char *status;   /* text such as "paused", shown even without the inspector; may be NULL */
    const char *keys;     /* key binding help for the inspector and the error panel; may be NULL */
} segue_overlay;

/* Reloads the game files that have changed. Call it once per frame; it rate-limits its own polling.
 * A failed reload is logged and displayed, leaves the previous version running, and does not affect
 * the returned status. A successful reload clears the halted state. */
SEGUE_API segue_status segue_watch(segue_runtime *runtime);

/* Reloads the file at `path`, relative to the game directory, with the same effects as segue_watch.
 * SEGUE_ERROR_GAME: `path` is invalid, or the reload failed. */
SEGUE_API segue_status segue_reload(segue_runtime *runtime, const char *path);

/* Returns whether an error has halted the game. */
SEGUE_API bool segue_is_halted(const segue_runtime *runtime);

/* Unloads the screen whose error halted the game, or else the topmost screen, and clears the halted
 * state. The next tick loads the screen again with the same params. */
SEGUE_API segue_status segue_restart_screen(segue_runtime *runtime);

/* Creates a runtime from the same config and the current game files, destroys `*runtime`, and
 * stores the new runtime there. If `keep_input` is true, the new runtime replays the input recorded
 * so far: call segue_step until the replay ends. On failure, `*runtime` is unchanged and remains
 * usable. Fails like segue_create.
 * SEGUE_ERROR_CALL: `keep_input` is true, and either a replay is in progress without
 * segue_config.reload, or none is in progress and segue_config.record is SEGUE_RECORD_NOTHING. */
SEGUE_API segue_status segue_restart(segue_runtime **runtime, bool keep_input);

/* Sets the debug overlay; a NULL `overlay` clears it. The struct is copied but its strings are not:
 * they must stay valid until the overlay is replaced or segue_destroy is called, even across
 * segue_restart. */
SEGUE_API segue_status segue_set_overlay(segue_runtime *runtime, const segue_overlay *overlay);

#ifdef __cplusplus
}
#endif
#endif
