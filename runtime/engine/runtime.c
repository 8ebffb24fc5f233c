#include "runtime/engine/runtime.h"

#include "runtime/assets/faces.h"
#include "runtime/draw/pending_commands.h"
#include "runtime/flow/tick.h"

#include <stdarg.h>
#include <stdio.h>

static bool validate_framebuffer_size(seg_env *env, int width, int height) {
    if (width >= 1 && height >= 1 && width <= SEG_MAX_FRAMEBUFFER_DIMENSION &&
        height <= SEG_MAX_FRAMEBUFFER_DIMENSION)
        return true;
    return seg_fail_with_status(
        env, SEGUE_ERROR_CALL,
        "framebuffer `width` and `height` must be 1 to %d pixels, got %d x %d",
        SEG_MAX_FRAMEBUFFER_DIMENSION, width, height);
}

static bool validate_store(seg_env *env, const segue_store *store, const char *field_name) {
    return !store || (store->size && store->read) ||
           seg_fail_with_status(env, SEGUE_ERROR_CALL,
                                "segue_create: `config.%s->%s` must not be NULL", field_name,
                                store->size ? "read" : "size");
}

static bool copy_config(segue_runtime *runtime, const segue_config *config) {
    segue_config *copy = &runtime->config;
    *copy = *config;
    copy->replay = nullptr;
    copy->game = config->files ? "config.files" : seg_files_get_root_path(&runtime->files);
    if (!copy->game[0]) copy->game = "/";
    copy->locale = seg_copy_string(&runtime->env, config->locale ? config->locale : "en");
    copy->start = config->start ? seg_copy_string(&runtime->env, config->start) : nullptr;
    return copy->locale && (copy->start || !config->start);
}

/* With SEGUE_LOAD_AS_SAFE, segue_step (`is_stepping` is true) loads synchronously, so that each
 * tick is deterministic. */
static void select_loading_mode(segue_runtime *runtime, bool is_stepping) {
    const segue_config *config = &runtime->config;
    bool can_use_worker = !is_stepping && !config->headless && !config->files &&
                          (!config->allocate || config->allocate == seg_allocate_from_libc);
    runtime->is_stepping = is_stepping;
    runtime->assets.loader.is_enabled = config->loading == SEGUE_LOAD_AS_SAFE
                                            ? can_use_worker
                                            : config->loading == SEGUE_LOAD_ON_WORKER;
}

/* A recording stores which request was deferred in each tick, and its replay defers exactly
 * those. */
static bool should_defer_request(void *user, size_t request_index, bool is_ready) {
    char journal_name[32] = "loading";
    if (request_index > 0)
        snprintf(journal_name, sizeof journal_name, "loading %zu", request_index);
    segue_runtime *runtime = user;
    const seg_flow *flow = &runtime->flow;
    uint64_t deferred_ticks = flow->loading.start_tick ? flow->tick - flow->loading.start_tick : 0;
    bool should_defer = runtime->player.is_replaying
                            ? seg_journal_has_value(runtime, journal_name)
                            : !is_ready || deferred_ticks < (uint64_t)runtime->load_delay_ticks;
    if (!should_defer) return false;
    seg_journal_replay_value(runtime, journal_name, &(const char *){nullptr}, &(size_t){});
    seg_journal_record_value(runtime, journal_name, "", 0);
    return true;
}

static bool initialize_runtime(segue_runtime *runtime, segue_config *config) {
    seg_env *env = &runtime->env;
    seg_memory_budget_begin(&runtime->budget, env, config->total_memory);
    runtime->error_state.env = env;
    runtime->clock.step_seconds = SEG_DEFAULT_STEP_SECONDS;
    runtime->view_settings =
        (seg_view_settings){.width = SEG_DEFAULT_WIDTH, .height = SEG_DEFAULT_HEIGHT};
    seg_painter_init(&runtime->painter, env);
    seg_text_cache_init(&runtime->text_cache, env);
    seg_assets_init(&runtime->assets, env, &runtime->files, &runtime->painter.atlas);
    seg_mixer_init(&runtime->mixer, &runtime->assets);
    seg_flow_init(&runtime->flow, &runtime->error_state, &runtime->assets, &runtime->mixer);
    runtime->files = (seg_files){.env = env, .store = config->files};
    runtime->files.allows_external_symlinks = config->grants & SEGUE_GRANT_LINKS;
    runtime->saves = (seg_files){.env = env, .store = config->saves};
    runtime->presented_list.env = env;
    if (!seg_input_init(&runtime->input, env) || !seg_player_open(env, &runtime->player, config))
        return false;
    runtime->flow.is_embedded = config->embedded;
    runtime->flow.is_tracing = config->trace;
    runtime->flow.loading = (seg_loading_state){should_defer_request, runtime};
    if (!config->game && !config->files)
        return seg_fail_with_status(
            env, SEGUE_ERROR_CALL,
            "segue_create: `config.game` must not be NULL unless `config.files` is set");
    if (!validate_store(env, config->files, "files") ||
        !validate_store(env, config->saves, "saves"))
        return false;
    if ((config->width != 0 || config->height != 0) &&
        !validate_framebuffer_size(env, config->width, config->height))
        return seg_add_error_location(env, "segue_create");
    runtime->framebuffer_width = config->width;
    runtime->framebuffer_height = config->height;
    seg_runtime_update_viewport(runtime);
    if (!config->files && !seg_files_open(&runtime->files, config->game)) return false;
    seg_reloader_init(runtime, config->reload);
    if (!copy_config(runtime, config)) return false;
    select_loading_mode(runtime, true);
    return true;
}

segue_status seg_runtime_new(segue_config *config, segue_runtime **runtime) {
    seg_env bootstrap_env;
    seg_env_init(&bootstrap_env, config);
    segue_runtime *new_runtime = seg_alloc(&bootstrap_env, sizeof *new_runtime);
    if (new_runtime) new_runtime->env = bootstrap_env;
    *runtime = new_runtime && initialize_runtime(new_runtime, config) ? new_runtime : nullptr;
    if (*runtime) return SEGUE_OK;

    seg_env *env = new_runtime ? &new_runtime->env : &bootstrap_env;
    segue_status status = env->status;
    seg_log(env, SEGUE_LOG_ERROR, "%s", env->error);
    if (new_runtime) seg_runtime_free(new_runtime);
    return status;
}

void seg_runtime_close_screens(segue_runtime *runtime) {
    bool was_busy = seg_runtime_enter(runtime);
    seg_flow_close_all_screens(&runtime->flow);
    seg_runtime_leave(runtime, was_busy);
    if (runtime->hooks) runtime->hooks->deliver_notices(runtime);
}

void seg_runtime_free(segue_runtime *runtime) {
    seg_flow_release(&runtime->flow);
    seg_mixer_release(&runtime->mixer);
    seg_fallbacks_release(&runtime->assets, &runtime->text_cache.layout_context.shaper.fallbacks);
    seg_assets_destroy(&runtime->assets);
    seg_text_cache_release(&runtime->text_cache);
    seg_renderer_free(runtime->renderer, false);
    seg_painter_release(&runtime->painter);
    seg_input_release(&runtime->input);
    seg_files_close(&runtime->files);
    seg_files_close(&runtime->saves);
    seg_draw_list_release(&runtime->presented_list);
    seg_string_list_release(&runtime->env, &runtime->error_state.collected_errors);
    seg_recorder_release(&runtime->env, &runtime->recorder);
    seg_player_release(&runtime->env, &runtime->player);
    seg_free(&runtime->env, runtime->title);
    seg_free(&runtime->env, (char *)runtime->config.locale);
    seg_free(&runtime->env, (char *)runtime->config.start);
    seg_reloader_release(runtime);
    seg_memory_budget_end(&runtime->budget, &runtime->env);
    seg_free(&runtime->env, runtime);
}

segue_status seg_runtime_report_misuse(segue_runtime *runtime, const char *format, ...) {
    char message[SEG_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL, "%s", message);
    return SEGUE_ERROR_CALL;
}

bool seg_runtime_require_idle(segue_runtime *runtime) {
    runtime->mutation_count++;
    return (!runtime->is_busy && !runtime->env.in_host_callback) ||
           seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL,
                                "this call is not allowed inside a callback");
}

segue_window seg_runtime_get_window(const segue_runtime *runtime) {
    const seg_view_settings *view = &runtime->view_settings;
    segue_window window = {runtime->title ? runtime->title : "Segue",
                           runtime->window_width,
                           runtime->window_height,
                           runtime->is_fullscreen,
                           runtime->viewport.pixel_width,
                           runtime->viewport.pixel_height};
    if (window.width > 0) return window;
    bool swaps_axes = view->rotation % 180 != 0;
    window.width = swaps_axes ? view->height : view->width;
    window.height = swaps_axes ? view->width : view->height;
    return window;
}

void seg_runtime_update_viewport(segue_runtime *runtime) {
    segue_window window = seg_runtime_get_window(runtime);
    bool has_host_size = runtime->framebuffer_width > 0;
    seg_viewport viewport = seg_viewport_compute(
        &runtime->view_settings, has_host_size ? runtime->framebuffer_width : window.width,
        has_host_size ? runtime->framebuffer_height : window.height);
    runtime->has_pending_resize |=
        viewport.unrotated_width != runtime->viewport.unrotated_width ||
        viewport.unrotated_height != runtime->viewport.unrotated_height ||
        viewport.width != runtime->viewport.width || viewport.height != runtime->viewport.height;
    runtime->viewport = viewport;
    runtime->assets.density = viewport.density;
    runtime->input.pointers.gesture_scale = fminf((float)viewport.width, (float)viewport.height);
}

void seg_runtime_set_size(segue_runtime *runtime, int width, int height) {
    if (width == runtime->framebuffer_width && height == runtime->framebuffer_height) return;
    seg_recorder_add_entry(runtime,
                           (seg_recording_entry){SEG_ENTRY_RESIZE, .numbers = {width, height}});
    runtime->framebuffer_width = width;
    runtime->framebuffer_height = height;
    seg_runtime_update_viewport(runtime);
}

bool seg_runtime_resize(segue_runtime *runtime, int width, int height) {
    if (!validate_framebuffer_size(&runtime->env, width, height) ||
        !seg_runtime_require_idle(runtime))
        return false;
    if (!runtime->player.is_replaying) seg_runtime_set_size(runtime, width, height);
    return true;
}

void seg_runtime_set_fullscreen(segue_runtime *runtime, bool is_fullscreen) {
    if (is_fullscreen != runtime->is_fullscreen)
        seg_recorder_add_entry(
            runtime, (seg_recording_entry){SEG_ENTRY_FULLSCREEN, .numbers = {is_fullscreen}});
    runtime->is_fullscreen = is_fullscreen;
}

void seg_runtime_notify_low_memory(segue_runtime *runtime) {
    seg_recorder_add_entry(runtime, (seg_recording_entry){.type = SEG_ENTRY_LOW_MEMORY});
    runtime->has_pending_low_memory = true;
}

bool seg_runtime_eval(segue_runtime *runtime, const char *source) {
    seg_recorder_add_entry(runtime, (seg_recording_entry){SEG_ENTRY_EVAL, .text = source,
                                                          .text_length = strlen(source)});
    return !runtime->hooks || runtime->hooks->eval_source(runtime, source);
}

static void trim_caches(segue_runtime *runtime) {
    seg_text_cache_clear(&runtime->text_cache);
    if (runtime->renderer) seg_renderer_trim(runtime->renderer);
    seg_runtime_reset_painter(runtime);
    seg_painter_trim(&runtime->painter);
    if (runtime->hooks) runtime->hooks->collect_garbage(runtime);
}

void seg_runtime_reset_painter(segue_runtime *runtime) {
    seg_painter_reset(&runtime->painter, runtime->viewport.to_unrotated,
                      runtime->viewport.content_box);
    seg_assets_unpin_all(&runtime->assets);
}

static void run_tick(segue_runtime *runtime) {
    seg_flow *flow = &runtime->flow;
    /* A tick must start in the same state whether or not a frame was drawn before it. */
    seg_runtime_reset_painter(runtime);
    /* Without GL, pending canvas commands can never be executed. */
    if (!runtime->config.gl_loader) seg_draw_list_discard_pending(&runtime->painter.list);
    seg_painter_prune_commands(&runtime->painter);
    seg_resume_update_status(runtime);
    if (runtime->hooks) runtime->hooks->begin_tick(runtime);
    if (runtime->has_pending_resize) {
        runtime->has_pending_resize = false;
        seg_flow_notify_all_screens(
            flow,
            (seg_screen_call){SEG_CALL_RESIZE, .number_arguments = {runtime->viewport.width,
                                                                    runtime->viewport.height}});
    }
    if (runtime->has_pending_low_memory) {
        runtime->has_pending_low_memory = false;
        seg_flow_notify_all_screens(flow, (seg_screen_call){.callback = SEG_CALL_LOW_MEMORY});
        trim_caches(runtime);
    }
    seg_mixer_tick(&runtime->mixer, runtime->clock.step_seconds);
    seg_flow_tick(flow, &runtime->input, runtime->clock.step_seconds);
}

/* Stops early when the game quits or a replay ends, so that the state that the host observes does
 * not depend on `ticks`. */
static bool run_ticks(segue_runtime *runtime, int ticks) {
    bool was_replaying = runtime->player.is_replaying, was_quitting = runtime->flow.should_quit;
    for (int i = 0; i < ticks && !runtime->error_state.is_halted; i++) {
        if (runtime->player.is_replaying != was_replaying ||
            runtime->flow.should_quit != was_quitting)
            break;
        seg_player_begin_tick(runtime);
        seg_recorder_begin_tick(runtime);
        bool was_busy = seg_runtime_enter(runtime);
        run_tick(runtime);
        seg_runtime_leave(runtime, was_busy);
        seg_recorder_end_tick(runtime);
        if (runtime->hooks) runtime->hooks->deliver_notices(runtime);
        seg_player_end_tick(runtime);
    }
    return seg_error_state_check_running(&runtime->error_state);
}

bool seg_runtime_step(segue_runtime *runtime, int ticks) {
    if (ticks < 0)
        return seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL,
                                    "`ticks` must not be negative, got %d", ticks);
    if (!seg_runtime_require_idle(runtime)) return false;
    select_loading_mode(runtime, true);
    return run_ticks(runtime, ticks);
}

bool seg_runtime_advance(segue_runtime *runtime, double seconds) {
    if (!isfinite(seconds) || seconds < 0)
        return seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL,
                                    "`seconds` must be finite and not negative, got %g", seconds);
    if (!seg_runtime_require_idle(runtime)) return false;
    select_loading_mode(runtime, false);
    /* In the first frame after a resume, `seconds` includes the duration of the suspension. */
    if (runtime->is_suspended) seconds = 0;
    if (runtime->is_first_frame_after_resume) seconds = fmin(seconds, runtime->clock.step_seconds);
    runtime->is_first_frame_after_resume = false;
    return run_ticks(runtime, seg_clock_advance(&runtime->clock, seconds));
}

seg_screen *seg_runtime_find_loaded_screen(segue_runtime *runtime, uint64_t id) {
    seg_screen *screen = seg_flow_find_screen(&runtime->flow, id);
    if (screen && screen->instance) return screen;
    seg_fail_with_status(&runtime->env, SEGUE_ERROR_CALL, "screen with id %llu is not open",
                         (unsigned long long)id);
    return nullptr;
}

seg_point seg_runtime_map_point_to_screen(const segue_runtime *runtime, const seg_screen *screen,
                                          seg_point point) {
    seg_screen_transform transform = seg_compute_screen_transform(
        &screen->transition_state, screen->position, &screen->script_transform, &runtime->viewport);
    return seg_screen_transform_unproject(&transform, &runtime->viewport, point);
}
