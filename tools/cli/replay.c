/* `segue replay`: replays a recording, in a window or headless. */
#include "commands.h"
#include "host.h"

#include <errno.h>
#include <inttypes.h>
#include <segue/replay.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: segue replay GAME FILE [--headless] [--no-check] [--trace]\n"
    "\n"
    "Replays the recording FILE and compares the game state with the recorded hashes.\n"
    "\n"
    "  --headless  run at maximum speed without a window\n"
    "  --no-check  replay the input without comparing the state\n"
    "  --trace     print each screen stack change to standard error\n";

static bool is_replaying(const game_host *host) {
    return segue_get_replay_progress(host->runtime).playing;
}

/* Resizes the window whenever the recorded framebuffer size changes. */
static segue_status replay_in_window(game_host *host) {
    segue_status status = SEGUE_OK;
    while (status == SEGUE_OK && is_replaying(host) && !host->should_close) {
        segue_window old_window = segue_get_window(host->runtime);
        status = host_run_frame(host);
        segue_window new_window = segue_get_window(host->runtime);
        if (new_window.pixel_width != old_window.pixel_width ||
            new_window.pixel_height != old_window.pixel_height)
            SDL_SetWindowSize(host->display.window, new_window.pixel_width,
                              new_window.pixel_height);
    }
    return status;
}

static int run_replay(game_host *host) {
    segue_status status = SEGUE_OK;
    if (host->config.headless) {
        while (status == SEGUE_OK && is_replaying(host))
            status = segue_step(host->runtime, INT32_MAX);
    } else {
        segue_window recorded_window = segue_get_window(host->runtime);
        segue_window settings = {recorded_window.title, recorded_window.pixel_width,
                                 recorded_window.pixel_height, false};
        int exit_status = host_open_window(host, settings);
        if (exit_status != EXIT_SUCCESS) return exit_status;
        status = replay_in_window(host);
    }
    host_report_failure(host, status);
    return EXIT_SUCCESS;
}

int execute_replay_command(argument_list arguments) {
    game_host host;
    host_init(&host);
    segue_replay replay = {};
    const option_spec options[] = {{"--headless", .flag = &host.config.headless},
                                   {"--no-check", .flag = &replay.unchecked},
                                   {"--trace", .flag = &host.config.trace},
                                   {}};
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    if (arguments.count < 1 || arguments.count > 2)
        return report_usage_error(USAGE, "expected GAME and FILE, got %d arguments",
                                  arguments.count);
    if (arguments.count == 2) host.config.game = arguments.values[0];
    if (!validate_game_path(USAGE, host.config.game)) return EXIT_USAGE;
    replay.name = arguments.values[arguments.count - 1];
    if (!is_regular_file(replay.name))
        return report_usage_error(USAGE, "cannot read the recording '%s': %s", replay.name,
                                  access(replay.name, F_OK) == 0 ? "not a regular file"
                                                                 : strerror(errno));
    char *text = SDL_LoadFile(replay.name, &replay.size);
    if (!text)
        return report_usage_error(USAGE, "cannot read the recording '%s': %s", replay.name,
                                  strerror(errno));
    replay.text = text;
    host.config.replay = &replay;
    exit_status = host_create_runtime(&host);
    SDL_free(text);
    if (exit_status != EXIT_SUCCESS) return EXIT_FAILURE;

    exit_status = run_replay(&host);
    segue_replay_progress progress = segue_get_replay_progress(host.runtime);
    host_destroy(&host);
    if (exit_status != EXIT_SUCCESS) return exit_status;
    if (host.error_count > 0) return EXIT_FAILURE;
    printf("%s %" PRIu64 " ticks; %d state checks matched\n",
           progress.playing ? "stopped after" : "replayed", progress.ticks, progress.checks);
    return EXIT_SUCCESS;
}
