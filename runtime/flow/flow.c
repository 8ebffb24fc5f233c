#include "runtime/flow/flow.h"

#include "runtime/assets/names.h"
#include "runtime/flow/effects.h"

#include <inttypes.h>

void seg_flow_init(seg_flow *flow, seg_error_state *error_state, seg_assets *assets,
                   seg_mixer *mixer) {
    *flow = (seg_flow){
        .env = error_state->env, .error_state = error_state, .assets = assets, .mixer = mixer};
    flow->catalog.env = error_state->env;
}

void seg_flow_log_trace(const seg_flow *flow, const char *subject, const char *detail) {
    if (flow->is_tracing)
        seg_log(flow->env, SEGUE_LOG_TRACE, "tick %" PRIu64 ": %s%s%s", flow->tick, subject,
                detail[0] ? " " : "", detail);
}

void seg_flow_send_notice(const seg_flow *flow, segue_notice_type type, const seg_screen *screen,
                          seg_script_ref value) {
    const seg_flow_callbacks *callbacks = flow->catalog.callbacks;
    if (callbacks && callbacks->on_stack_change)
        callbacks->on_stack_change(flow->catalog.callbacks_user, type, screen, value);
}

bool seg_flow_call_screen(seg_flow *flow, seg_screen *screen, seg_screen_call call) {
    if (call.callback <= SEG_CALL_RESUME)
        seg_flow_log_trace(flow, seg_screen_get_name(screen), SEG_CALLBACK_NAMES[call.callback]);
    if (call.callback == SEG_CALL_FOCUS)
        seg_flow_send_notice(flow, SEGUE_NOTICE_FOCUSED, screen, 0);
    if (call.callback == SEG_CALL_BLUR) seg_flow_send_notice(flow, SEGUE_NOTICE_BLURRED, screen, 0);
    if (call.callback == SEG_CALL_DRAW) screen->alpha = call.number_arguments[0];
    if (!screen->callbacks) return true;
    seg_flow_enter_screen(flow, screen);
    /* A failed `load` may have left animations on the timeline. */
    if (call.callback == SEG_CALL_LOAD) seg_timeline_reset(&screen->timeline);
    bool ok = (call.callback != SEG_CALL_UPDATE ||
               seg_timeline_advance(&screen->timeline, call.number_arguments[0], flow->tick)) &&
              screen->callbacks->invoke_callback(screen->user, screen, &call);
    seg_flow_leave_screen(flow);
    if (!ok && !flow->error_state->is_halted) flow->failed_screen_id = screen->id;
    return ok || seg_error_state_halt(flow->error_state);
}

bool seg_flow_retain_listed_asset(seg_flow *flow, const seg_screen_definition *definition,
                                  const char *name, seg_asset_scope *scope) {
    const seg_asset_source *source = seg_assets_find_source(flow->assets, name);
    if (source)
        return seg_assets_acquire(flow->assets, scope, source) ||
               seg_catalog_add_error_location(&flow->catalog, "assets", name);
    seg_fail(flow->env, "unknown asset '%s'", name);
    return seg_catalog_add_screen_location(&flow->catalog, definition);
}

bool seg_flow_evaluate_script_transform(seg_flow *flow, const seg_screen *screen, double position,
                                        seg_script_transform *transform) {
    const seg_flow_callbacks *callbacks = flow->catalog.callbacks;
    *transform = SEG_IDENTITY_SCRIPT_TRANSFORM;
    return position == 0 || screen->transition_state.transition.kind != SEG_TRANSITION_SCRIPT ||
           !callbacks ||
           callbacks->run_transition_script(flow->catalog.callbacks_user, &screen->transition_state,
                                            position, transform) ||
           seg_error_state_halt(flow->error_state);
}

void seg_flow_notify_all_screens(seg_flow *flow, seg_screen_call call) {
    for (size_t i = flow->screens.count; i-- > 0 && !flow->error_state->is_halted;)
        if (flow->screens.items[i]->is_loaded)
            seg_flow_notify_screen(flow, flow->screens.items[i], call);
}

void seg_flow_release_params(seg_flow *flow, seg_shared_params *params) {
    if (!params || --params->reference_count > 0) return;
    seg_catalog_release_ref(&flow->catalog, params->value);
    seg_free(flow->env, params);
}

void seg_flow_unload_screen(seg_flow *flow, seg_screen *screen) {
    if (screen->is_focused) {
        screen->is_focused = false;
        seg_flow_notify_screen(flow, screen, (seg_screen_call){.callback = SEG_CALL_BLUR});
    }
    if (screen->is_loaded)
        seg_flow_notify_screen(flow, screen, (seg_screen_call){.callback = SEG_CALL_UNLOAD});
    seg_flow_enter_screen(flow, screen);
    seg_timeline_reset(&screen->timeline);
    seg_flow_leave_screen(flow);
    if (screen->callbacks && screen->callbacks->release_instance)
        screen->callbacks->release_instance(screen->user, screen);
    seg_assets_release_scope(flow->assets, &screen->asset_scope);
    seg_mixer_stop_screen_voices(flow->mixer, screen->id);
    SEG_ARRAY_RELEASE(flow->env, screen->pointer_areas);
    screen->is_loaded = false;
    screen->update_tick = 0;
}

void seg_flow_close_screen(seg_flow *flow, size_t index) {
    seg_screen *screen = flow->screens.items[index];
    screen->is_exiting = true;
    seg_flow_unload_screen(flow, screen);
    seg_flow_send_notice(flow, SEGUE_NOTICE_CLOSED, screen, 0);
    seg_flow_release_params(flow, screen->params);
    seg_free(flow->env, screen);
    seg_screen **slot = flow->screens.items + index;
    memmove(slot, slot + 1, (--flow->screens.count - index) * sizeof(seg_screen *));
}

void seg_flow_release_request(seg_flow *flow, seg_stack_request *request) {
    seg_catalog_release_ref(&flow->catalog, request->value);
    SEG_ARRAY_RELEASE(flow->env, request->targets);
}

void seg_flow_close_all_screens(seg_flow *flow) {
    while (flow->screens.count > 0) seg_flow_close_screen(flow, flow->screens.count - 1);
    seg_timeline_close(&flow->timeline);
    for (size_t i = 0; i < flow->requests.count; i++)
        seg_flow_release_request(flow, &flow->requests.items[i]);
    flow->requests.count = 0;
    seg_loading_release(flow);
    seg_flow_remove_messages(flow, flow->messages.count);
}

void seg_flow_release(seg_flow *flow) {
    seg_flow_close_all_screens(flow);
    SEG_ARRAY_RELEASE(flow->env, flow->screens);
    SEG_ARRAY_RELEASE(flow->env, flow->requests);
    SEG_ARRAY_RELEASE(flow->env, flow->messages);
    seg_effects_release(flow);
    seg_catalog_release(&flow->catalog);
}

static bool find_targets(seg_flow *flow, seg_stack_request *request, const char *const *names,
                         size_t name_count) {
    for (size_t i = 0; i < name_count; i++) {
        seg_screen_definition *target = seg_catalog_find_screen(&flow->catalog, names[i]);
        if (!target || !SEG_ARRAY_APPEND(flow->env, request->targets, target)) return false;
    }
    return true;
}

/* The opener of an overlay keeps running, so two pushes with different params are not
 * duplicates. */
static bool has_distinct_overlay_params(const seg_flow *flow, const seg_stack_request *a,
                                        const seg_stack_request *b) {
    const seg_flow_callbacks *callbacks = flow->catalog.callbacks;
    return a->operation == SEG_OP_PUSH && a->targets.count == 1 &&
           a->targets.items[0]->spec.kind == SEG_KIND_OVERLAY && callbacks &&
           callbacks->are_params_equal &&
           !callbacks->are_params_equal(flow->catalog.callbacks_user, a->value, b->value);
}

/* A screen that is updated during a load may repeat the same request in every tick. */
static bool is_duplicate_request(const seg_flow *flow, const seg_stack_request *request) {
    size_t target_count = request->targets.count;
    for (size_t i = 0; flow->loading.start_tick && i < flow->requests.count; i++) {
        const seg_stack_request *queued = &flow->requests.items[i];
        if (queued->tick < request->tick && queued->operation == request->operation &&
            queued->opener_id == request->opener_id && queued->subject_id == request->subject_id &&
            queued->targets.count == target_count &&
            (target_count == 0 || memcmp(queued->targets.items, request->targets.items,
                                         target_count * sizeof(void *)) == 0) &&
            !has_distinct_overlay_params(flow, queued, request))
            return true;
    }
    return false;
}

bool seg_flow_enqueue_request(seg_flow *flow, seg_stack_request request, const char *const *names,
                              size_t name_count) {
    bool has_capacity =
        flow->requests.count < SEG_MAX_REQUESTS ||
        seg_fail(flow->env, "cannot queue %s: stack requests exceed the limit of %d per tick",
                 SEG_OPERATION_NAMES[request.operation], SEG_MAX_REQUESTS);
    bool has_targets = has_capacity && find_targets(flow, &request, names, name_count);
    request.tick = flow->tick;
    request.is_discarded = has_targets && is_duplicate_request(flow, &request);
    if (has_targets && SEG_ARRAY_APPEND(flow->env, flow->requests, request)) return true;
    seg_flow_release_request(flow, &request);
    return false;
}

bool seg_flow_prepend_request(seg_flow *flow, seg_stack_request request, const char *const *names,
                              size_t name_count) {
    if (!seg_flow_enqueue_request(flow, request, names, name_count)) return false;
    seg_stack_request *queue = flow->requests.items, new_request = queue[flow->requests.count - 1];
    memmove(queue + 1, queue, (flow->requests.count - 1) * sizeof *queue);
    queue[0] = new_request;
    return true;
}

void seg_flow_discard_nonpersistent_requests(seg_flow *flow) {
    size_t remaining_count = 0;
    for (size_t i = 0; i < flow->requests.count; i++) {
        seg_stack_request *request = &flow->requests.items[i];
        if (request->targets.count == 1 && request->targets.items[0]->spec.is_persistent)
            flow->requests.items[remaining_count++] = *request;
        else
            seg_flow_release_request(flow, request);
    }
    flow->requests.count = remaining_count;
}

bool seg_flow_emit_event(seg_flow *flow, const seg_screen *screen, seg_route *route,
                         seg_script_ref value) {
    bool is_ignored = screen->is_exiting;
    for (size_t i = 0; !route->was_triggered && i < flow->requests.count; i++)
        is_ignored |= flow->requests.items[i].is_from_event &&
                      flow->requests.items[i].subject_id == screen->id;
    route->was_triggered |= !is_ignored;
    seg_stack_request request = {.operation = route->operation,
                                 .transition = route->transition,
                                 .value = value,
                                 .opener_id = screen->id,
                                 .subject_id = screen->id,
                                 .is_from_event = true};
    return seg_flow_enqueue_request(flow, request, (const char *const *)route->target_names.items,
                                    route->target_names.count);
}

bool seg_flow_post_message(seg_flow *flow, const char *name, seg_script_ref value) {
    bool has_capacity =
        flow->messages.count < SEG_MAX_MESSAGES ||
        seg_fail(flow->env, "cannot queue message '%s': the limit is %d pending messages", name,
                 SEG_MAX_MESSAGES);
    char *name_copy = has_capacity && SEG_ARRAY_RESERVE(flow->env, flow->messages, 1)
                          ? seg_copy_string(flow->env, name)
                          : nullptr;
    if (name_copy)
        flow->messages.items[flow->messages.count++] = (seg_host_message){name_copy, value};
    else
        seg_catalog_release_ref(&flow->catalog, value);
    return name_copy != nullptr;
}

void seg_flow_remove_messages(seg_flow *flow, size_t count) {
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) {
        seg_free(flow->env, flow->messages.items[i].name);
        seg_catalog_release_ref(&flow->catalog, flow->messages.items[i].value);
    }
    flow->messages.count -= count;
    memmove(flow->messages.items, flow->messages.items + count,
            flow->messages.count * sizeof(seg_host_message));
}

bool seg_flow_is_busy(const seg_flow *flow) {
    for (size_t i = 0; i < flow->screens.count; i++) {
        seg_screen_state state = flow->screens.items[i]->state;
        if (state == SEG_STATE_TRANSITION_ON || state == SEG_STATE_TRANSITION_OFF) return true;
    }
    return flow->requests.count > 0 || flow->messages.count > 0;
}

seg_screen *seg_flow_find_screen(const seg_flow *flow, uint64_t id) {
    for (size_t i = flow->screens.count; id != 0 && i-- > 0;)
        if (flow->screens.items[i]->id == id) return flow->screens.items[i];
    return nullptr;
}

seg_screen *seg_flow_find_focused_screen(const seg_flow *flow) {
    for (size_t i = 0; i < flow->screens.count; i++)
        if (flow->screens.items[i]->is_focused) return flow->screens.items[i];
    return nullptr;
}

size_t seg_flow_count_open_screens(const seg_flow *flow) {
    size_t count = 0;
    for (size_t i = 0; i < flow->screens.count; i++) count += !flow->screens.items[i]->is_exiting;
    return count;
}

seg_screen *seg_flow_get_open_screen(const seg_flow *flow, size_t index) {
    for (size_t i = 0; i < flow->screens.count; i++)
        if (!flow->screens.items[i]->is_exiting && index-- == 0) return flow->screens.items[i];
    return nullptr;
}
