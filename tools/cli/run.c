/* `segue run`: runs a game in a window and records the input. */
#include "commands.h"
#include "host.h"
#include "recording_file.h"
#include "timing.h"

constexpr int MAX_WINDOW_DIMENSION = 16384;

/* Bounds how much of the recording is lost if the process is killed. */
constexpr double FLUSH_INTERVAL_SECONDS = 1;

static const char USAGE[] =
    "usage: segue run [GAME] [--start SCREEN] [--record FILE] [--trace] [--lockstep] [--no-reload] "
    "[--size WxH] "
    "[--fullscreen] [--fresh]\n"
    "\n"
    "Runs a game in a window and reloads its files when they change. F1 shows the\n"
    "inspector, which lists the other debug keys. Alt+Enter toggles fullscreen mode.\n"
    "\n"
    "  --start SCREEN  open SCREEN instead of the game's `start`\n"
    "  --record FILE   write a recording to FILE, for `segue replay`\n"
    "  --trace         print each screen stack change to standard error\n"
    "  --lockstep      run one tick and one draw per frame without vsync, for benchmarks\n"
    "  --no-reload     disable hot reload and exit on the first error; implied by --lockstep\n"
    "  --size WxH      set the initial window size\n"
    "  --fullscreen    start in fullscreen mode\n"
    "  --fresh         open the game's `start` even if there is saved state to resume\n";

static const char *get_system_locale(char *tag, size_t tag_size) {
    SDL_Locale *locale = SDL_GetPreferredLocales();
    if (locale && locale->language)
        snprintf(tag, tag_size, "%s%s%s", locale->language, locale->country ? "-" : "",
                 locale->country ? locale->country : "");
    SDL_free(locale);
    return tag[0] && strcmp(tag, "C") != 0 && strcmp(tag, "POSIX") != 0 ? tag : nullptr;
}

typedef struct run_session {
    game_host host;
    recording_file requested_recording; /* opened by --record */
    recording_file error_recording;
    int restart_count; /* the value of `host.controls.restart_count` at the last write */
    double last_write_time;
} run_session;

static void write_recording(run_session *session, recording_file *file,
                            const segue_recording *recording) {
    if (session->restart_count != session->host.controls.restart_count)
        session->requested_recording.stable_size = session->error_recording.stable_size = 0;
    session->restart_count = session->host.controls.restart_count;
    session->last_write_time = get_monotonic_seconds();
    /* The game continues after a write error, which is printed and stored in `file->has_error`. */
    (void)recording_file_write(file, recording);
}

/* Without --record, all errors of a session share one file, and each overwrites the previous
 * recording. */
static void write_error_recording(run_session *session, const segue_recording *recording) {
    recording_file *file = session->requested_recording.stream ? &session->requested_recording
                                                               : &session->error_recording;
    if (!file->stream && !recording_file_open_for_error(file)) return;
    write_recording(session, file, recording);
    if (!file->has_error) recording_file_print_replay_command(file, session->host.config.game);
}

/* Returns false if the loop ended with an error or with the game halted. */
static bool run_main_loop(run_session *session) {
    game_host *host = &session->host;
    segue_status status = SEGUE_OK;
    while (status == SEGUE_OK && !host->should_close &&
           (!segue_should_quit(host->runtime) || segue_is_halted(host->runtime))) {
        bool was_halted = segue_is_halted(host->runtime);
        status = host_run_frame(host);
        bool has_new_error =
            segue_is_halted(host->runtime) &&
            (!was_halted || session->restart_count != host->controls.restart_count);
        bool should_flush =
            session->requested_recording.stream &&
            get_monotonic_seconds() - session->last_write_time >= FLUSH_INTERVAL_SECONDS;
        segue_recording recording;
        if (!(has_new_error || should_flush) ||
            segue_get_recording(host->runtime, false, &recording) != SEGUE_OK)
            continue;
        if (has_new_error)
            write_error_recording(session, &recording);
        else
            write_recording(session, &session->requested_recording, &recording);
    }
    host_report_failure(host, status);
    return status == SEGUE_OK && !segue_is_halted(host->runtime);
}

/* Copies the recording before destroying the runtime, because unloading the screens can raise an
 * error. Returns false after such an error, or if the --record file could not be written. */
static bool end_session(run_session *session) {
    game_host *host = &session->host;
    segue_recording recording = {};
    char *text_copy = segue_get_recording(host->runtime, true, &recording) == SEGUE_OK
                          ? malloc(recording.size)
                          : nullptr;
    if (text_copy) recording.text = memcpy(text_copy, recording.text, recording.size);
    int previous_error_count = host->error_count;
    host_destroy(host);
    if (text_copy && host->error_count > previous_error_count)
        write_error_recording(session, &recording);
    else if (text_copy && session->requested_recording.stream)
        write_recording(session, &session->requested_recording, &recording);
    free(text_copy);
    /* The user did not request this file, so a write error does not change the exit status. */
    (void)recording_file_close(&session->error_recording);
    return recording_file_close(&session->requested_recording) &&
           host->error_count == previous_error_count;
}

int execute_run_command(argument_list arguments) {
    run_session session = {};
    game_host *host = &session.host;
    host_init(host);
    segue_config *config = &host->config;
    const char *size_text = nullptr, *recording_path = nullptr;
    bool is_fullscreen = false, is_reload_disabled = false;
    const option_spec options[] = {{"--start", .value = &config->start},
                                   {"--record", .value = &recording_path},
                                   {"--trace", .flag = &config->trace},
                                   {"--lockstep", .flag = &host->is_lockstep},
                                   {"--no-reload", .flag = &is_reload_disabled},
                                   {"--size", .value = &size_text},
                                   {"--fullscreen", .flag = &is_fullscreen},
                                   {"--fresh", .flag = &config->fresh},
                                   {}};
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    if (size_text &&
        !parse_integer_pair(size_text, 'x', MAX_WINDOW_DIMENSION, &config->width, &config->height))
        return report_usage_error(
            USAGE, "--size must be WxH with W and H from 1 to %d, such as 640x960, got '%s'",
            MAX_WINDOW_DIMENSION, size_text);
    if (!parse_game_argument(USAGE, arguments, &config->game)) return EXIT_USAGE;

    char locale[32] = "";
    config->locale = get_system_locale(locale, sizeof locale);
    config->seed = SDL_GetPerformanceCounter();
    config->record = recording_path ? SEGUE_RECORD_CHECKED : SEGUE_RECORD_INPUT;
    config->loading = host->is_lockstep ? SEGUE_LOAD_AT_ONCE : SEGUE_LOAD_ON_WORKER;
    config->reload = !is_reload_disabled && !host->is_lockstep;
    exit_status = host_create_runtime(host);
    if (exit_status != EXIT_SUCCESS) return exit_status;

    if (is_fullscreen) segue_set_fullscreen(host->runtime, true);
    segue_window settings = segue_get_window(host->runtime);
    if (size_text) {
        settings.width = config->width;
        settings.height = config->height;
    }
    exit_status = host_open_window(host, settings);
    if (exit_status == EXIT_SUCCESS && recording_path &&
        !recording_file_open(&session.requested_recording, recording_path))
        exit_status = EXIT_USAGE;
    if (exit_status == EXIT_SUCCESS && !run_main_loop(&session)) exit_status = EXIT_FAILURE;
    return end_session(&session) || exit_status != EXIT_SUCCESS ? exit_status : EXIT_FAILURE;
}
