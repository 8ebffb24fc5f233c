#include "host.h"

#include "options.h"
#include "signals.h"
#include "timing.h"

#include <segue/replay.h>
#include <segue/sdl.h>

constexpr int DEFAULT_REFRESH_RATE = 60;

/* A frame shorter than this fraction of the refresh period did not block on vsync. */
constexpr double MIN_VSYNC_PERIOD_FRACTION = 0.75;

static void log_message(void *user, segue_log_level level, const char *message) {
    game_host *host = user;
    host->error_count += level == SEGUE_LOG_ERROR;
    segue_default_config().log(nullptr, level, message);
}

void host_init(game_host *host) {
    *host = (game_host){.config = segue_default_config()};
    host->config.log = log_message;
    host->config.log_user = host;
    host->config.gl_loader = display_load_gl_function;
    host->config.gl_loader_user = &host->display;
}

int host_create_runtime(game_host *host) {
    segue_status status = segue_create(&host->config, &host->runtime);
    if (status == SEGUE_OK) return EXIT_SUCCESS;
    return status == SEGUE_ERROR_CALL ? EXIT_USAGE : EXIT_FAILURE;
}

int host_open_window(game_host *host, segue_window settings) {
    install_stop_handlers(&host->runtime);
    return display_open(&host->display, &settings, !host->is_lockstep) ? EXIT_SUCCESS : EXIT_USAGE;
}

void host_destroy(game_host *host) {
    segue_runtime *runtime = host->runtime;
    host->runtime = nullptr;
    audio_device_close(&host->audio);
    segue_destroy(runtime);
}

void host_report_failure(game_host *host, segue_status status) {
    if (status != SEGUE_OK && !segue_is_halted(host->runtime))
        log_message(host, SEGUE_LOG_ERROR, segue_last_error(host->runtime));
}

static segue_status send_drawable_size(segue_runtime *runtime, SDL_Window *window) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    return width > 0 && height > 0 ? segue_resize(runtime, width, height) : SEGUE_OK;
}

static bool is_fullscreen(SDL_Window *window) {
    return (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
}

static bool is_fullscreen_shortcut(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_RETURN &&
           (event->key.keysym.mod & KMOD_LALT);
}

static segue_status dispatch_event(game_host *host, const SDL_Event *event) {
    SDL_Window *window = host->display.window;
    segue_sdl_track_gamepads(event);
    host->should_close |= event->type == SDL_QUIT;
    if (event->type == SDL_WINDOWEVENT) host->is_frame_presented = false;
    if (debug_controls_is_restart_event(event)) audio_device_set_source(&host->audio, nullptr);
    if (host->config.reload && debug_controls_handle_event(&host->controls, &host->runtime, event))
        return SEGUE_OK;
    if (is_fullscreen_shortcut(event))
        return event->key.repeat ? SEGUE_OK
                                 : segue_set_fullscreen(host->runtime, !is_fullscreen(window));
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    segue_status status = send_drawable_size(host->runtime, window);
    return status == SEGUE_OK ? segue_sdl_send(host->runtime, event, width, height, nullptr)
                              : status;
}

static segue_status dispatch_events(game_host *host) {
    segue_status status = send_drawable_size(host->runtime, host->display.window);
    for (SDL_Event event; status == SEGUE_OK && SDL_PollEvent(&event);)
        status = dispatch_event(host, &event);
    return status;
}

static segue_status present_frame(game_host *host, double frame_start_time) {
    segue_runtime *runtime = host->runtime;
    SDL_Window *window = host->display.window;
    const char *title = segue_get_window(runtime).title;
    if (strcmp(title, SDL_GetWindowTitle(window)) != 0) SDL_SetWindowTitle(window, title);
    if (host->config.reload)
        debug_controls_update_overlay(&host->controls, runtime, host->frame_work_seconds);
    bool is_fullscreen_requested = segue_get_window(runtime).fullscreen;
    if (is_fullscreen_requested != is_fullscreen(window) &&
        !segue_get_replay_progress(runtime).playing) {
        SDL_SetWindowFullscreen(window,
                                is_fullscreen_requested ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        segue_set_fullscreen(runtime, is_fullscreen(window));
    }
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    if (width <= 0 || height <= 0) return SEGUE_OK;
    if (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) {
        /* Canvas draw commands accumulate until a frame is rendered, so render once per second. */
        bool is_new_second = (long)frame_start_time != (long)host->last_frame_time;
        return is_new_second ? segue_render(runtime, width, height) : SEGUE_OK;
    }
    bool needs_redraw = host->is_lockstep || !host->is_frame_presented;
    segue_status status =
        needs_redraw ? SEGUE_OK : segue_frame_changed(runtime, width, height, &needs_redraw);
    if (needs_redraw) status = segue_render(runtime, width, height);
    /* An exponential moving average keeps the inspector's frame time readable. */
    host->frame_work_seconds +=
        (get_monotonic_seconds() - frame_start_time - host->frame_work_seconds) / 16;
    if (needs_redraw) SDL_GL_SwapWindow(window);
    host->is_frame_presented = true;
    return status;
}

/* Prevents a busy loop when vsync is unavailable or the buffer swap was skipped. */
static void wait_for_refresh(SDL_Window *window, double frame_start_time) {
    SDL_DisplayMode mode;
    bool has_refresh_rate =
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 &&
        mode.refresh_rate > 0;
    double period_seconds = 1.0 / (has_refresh_rate ? mode.refresh_rate : DEFAULT_REFRESH_RATE);
    double elapsed_seconds = get_monotonic_seconds() - frame_start_time;
    if (elapsed_seconds < period_seconds * MIN_VSYNC_PERIOD_FRACTION)
        sleep_seconds(period_seconds - elapsed_seconds);
}

static segue_status run_ticks(game_host *host, double elapsed_seconds) {
    /* The first frame always runs a tick, so that there is a screen to render. */
    if (host->is_lockstep || !host->has_started) return segue_step(host->runtime, 1);
    if (host->config.reload)
        return debug_controls_advance_game(&host->controls, host->runtime, elapsed_seconds);
    return segue_advance(host->runtime, elapsed_seconds);
}

/* With `config.reload`, a halted game displays its error and can resume after a reload. */
static segue_status ignore_recoverable_error(const game_host *host, segue_status status) {
    bool is_recoverable =
        host->config.reload && status == SEGUE_ERROR_GAME && segue_is_halted(host->runtime);
    return is_recoverable ? SEGUE_OK : status;
}

segue_status host_run_frame(game_host *host) {
    double start_time = get_monotonic_seconds();
    segue_status status = dispatch_events(host);
    if (status == SEGUE_OK)
        status =
            ignore_recoverable_error(host, run_ticks(host, start_time - host->last_frame_time));
    audio_device_set_source(&host->audio, host->controls.is_paused ? nullptr : host->runtime);
    if (status == SEGUE_OK)
        status = ignore_recoverable_error(host, present_frame(host, start_time));
    if (!host->is_lockstep) wait_for_refresh(host->display.window, start_time);
    /* Asset loading and GL initialization in the first frame do not count as game time. */
    host->last_frame_time = host->has_started ? start_time : get_monotonic_seconds();
    host->has_started = true;
    host->should_close |= poll_stop_request();
    return status;
}
