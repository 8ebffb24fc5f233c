#include "runtime/engine/reloader.h"

#include "runtime/assets/refresh.h"
#include "runtime/engine/runtime.h"

void seg_reloader_init(segue_runtime *runtime, bool is_enabled) {
    runtime->reloader = (seg_reloader){.is_enabled = is_enabled, .watcher = {.env = &runtime->env}};
    if (!is_enabled) return;
    runtime->files.observer = seg_watcher_add_file;
    runtime->files.observer_user = &runtime->reloader.watcher;
}

void seg_reloader_release(segue_runtime *runtime) {
    seg_watcher_release(&runtime->reloader.watcher);
    seg_map_clear(&runtime->env, &runtime->reloader.failures);
}

/* Retrying an unedited file does not report the same error again. */
static void store_failure(segue_runtime *runtime, const char *path, bool was_edited) {
    seg_env *env = &runtime->env;
    seg_failed_reload *failure = seg_map_find_name(&runtime->reloader.failures, path);
    if (was_edited || !failure || strcmp(failure->message, env->error) != 0)
        seg_error_state_report(&runtime->error_state);
    if (!failure)
        failure = seg_map_add_name(env, &runtime->reloader.failures, path, sizeof *failure);
    if (failure) memcpy(failure->message, env->error, sizeof env->error);
}

void seg_reloader_report_failure(segue_runtime *runtime, const char *path) {
    store_failure(runtime, path, true);
}

/* A reload must not navigate, so stack requests from the top level of the file are discarded. */
static bool reload_file(segue_runtime *runtime, const char *path, seg_reload_state *effect) {
    seg_flow *flow = &runtime->flow;
    size_t request_count = flow->requests.count;
    bool ok = (!runtime->hooks || runtime->hooks->reload_file(runtime, path, effect)) &&
              seg_assets_refresh(&runtime->assets, path, &effect->affects_all_screens);
    while (flow->requests.count > request_count)
        seg_flow_release_request(flow, &flow->requests.items[--flow->requests.count]);
    if (!ok) {
        store_failure(runtime, path, effect->was_edited);
        return false;
    }
    seg_failed_reload *failure = seg_map_find_name(&runtime->reloader.failures, path);
    seg_flow_log_trace(flow, "reload", path);
    if (failure) seg_map_remove(&runtime->env, &runtime->reloader.failures, failure);
    return true;
}

/* Reloads the stale scripts. Also retries the failed reloads, which may have depended on `path`. */
static void reload_dependents(segue_runtime *runtime, const char *path, seg_reload_state *effect) {
    seg_map visited_paths = {};
    effect->was_edited = false;
    /* If memory runs out, the failure stays listed and is retried after the next reload. */
    SEG_MAP_EACH (seg_failed_reload, failure, &runtime->reloader.failures)
        (void)seg_string_list_append(&runtime->env, &effect->stale_paths, seg_map_get_key(failure));
    for (size_t i = 0; i < effect->stale_paths.count; i++) {
        const char *stale_path = effect->stale_paths.items[i];
        if (strcmp(stale_path, path) == 0 || seg_map_find_name(&visited_paths, stale_path))
            continue;
        if (seg_map_add_name(&runtime->env, &visited_paths, stale_path, sizeof(seg_map_entry)))
            reload_file(runtime, stale_path, effect);
    }
    seg_map_clear(&runtime->env, &visited_paths);
    if (runtime->hooks && !runtime->hooks->reload_file(runtime, nullptr, effect))
        seg_error_state_report(&runtime->error_state);
}

static void notify_reloaded_screens(segue_runtime *runtime, bool affects_all_screens) {
    seg_flow *flow = &runtime->flow;
    for (size_t i = flow->screens.count; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        bool should_notify = screen->is_loaded &&
                             (affects_all_screens || screen->has_pending_reload) &&
                             !runtime->error_state.is_halted;
        screen->has_pending_reload = false;
        if (should_notify)
            seg_flow_notify_screen(flow, screen, (seg_screen_call){.callback = SEG_CALL_RELOADED});
    }
}

bool seg_reloader_reload_file(segue_runtime *runtime, const char *path) {
    seg_reload_state effect = {.was_edited = true};
    bool was_busy = seg_runtime_enter(runtime);
    bool ok = reload_file(runtime, path, &effect);
    if (ok) {
        seg_recorder_add_entry(runtime, (seg_recording_entry){SEG_ENTRY_RELOAD, .text = path,
                                                              .text_length = strlen(path)});
        /* Later states depend on two versions of the game, so a replay could not verify them. */
        runtime->recorder.writes_checkpoints = false;
        reload_dependents(runtime, path, &effect);
        runtime->error_state.is_halted = false;
        notify_reloaded_screens(runtime, effect.affects_all_screens);
    }
    seg_runtime_leave(runtime, was_busy);
    seg_string_list_release(&runtime->env, &effect.stale_paths);
    return ok;
}

void seg_restart_screen(segue_runtime *runtime, size_t index) {
    if (index >= runtime->flow.screens.count) return;
    seg_recorder_add_entry(runtime,
                           (seg_recording_entry){SEG_ENTRY_RESTART, .numbers = {(int64_t)index}});
    bool was_busy = seg_runtime_enter(runtime);
    seg_flow_unload_screen(&runtime->flow, runtime->flow.screens.items[index]);
    seg_runtime_leave(runtime, was_busy);
}
