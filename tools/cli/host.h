/* The windowed host that `segue run` and `segue replay` share. */
#ifndef SEGUE_CLI_HOST_H
#define SEGUE_CLI_HOST_H

#include "audio_device.h"
#include "debug_controls.h"
#include "display.h"

typedef struct game_host {
    segue_config config;
    segue_runtime *runtime;
    gl_display display;
    audio_device audio;
    int error_count;   /* messages logged at SEGUE_LOG_ERROR */
    bool is_lockstep;  /* one tick per frame, without vsync or sleeping */
    bool should_close; /* set by SDL_QUIT, SIGINT or SIGTERM */
    bool has_started;
    double last_frame_time, frame_work_seconds;
    debug_controls controls; /* used only if `config.reload` is set */
    bool is_frame_presented; /* the window shows the last frame, so a redraw can be skipped */
} game_host;

/* Initializes `host` with a default config that uses the host's log callback and GL loader. */
void host_init(game_host *host);

/* Both functions return an exit status and print the cause of a failure. */
[[nodiscard]] int host_create_runtime(game_host *host);
[[nodiscard]] int host_open_window(game_host *host, segue_window settings);

void host_destroy(game_host *host);

/* Dispatches events, runs the pending ticks, renders and waits for the display refresh. */
[[nodiscard]] segue_status host_run_frame(game_host *host);

/* Logs the runtime's last error if `status` is a failure that the runtime has not logged. */
void host_report_failure(game_host *host, segue_status status);

#endif
