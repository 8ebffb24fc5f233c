#include "runtime/flow/requests.h"

#include "runtime/flow/operations.h"

constexpr double LOADING_SCREEN_DELAY_SECONDS = 0.2;
static const seg_transition LOADING_TRANSITION = {SEG_TRANSITION_CROSS_FADE, true, true, 0.2, 0.2};

static bool is_stale(const seg_flow *flow, const seg_stack_request *request,
                     const seg_screen *subject) {
    if (!request->subject_id) return false;
    if (!subject) return true;
    if (subject->is_exiting) return request->operation != SEG_OP_REMOVE;
    return request->is_from_event && subject->route_tick == flow->tick;
}

/* The screen opens as a persistent overlay regardless of its kind, so that it does not affect the
 * screens below. */
static void open_loading_screen(seg_flow *flow) {
    seg_screen_definition *definition =
        seg_catalog_find_screen(&flow->catalog, flow->catalog.loading_screens.items[0]);
    if (definition) {
        seg_transition transition =
            seg_transition_inherit(definition->spec.transition, &LOADING_TRANSITION);
        flow->loading.screen_id = seg_flow_open_persistent_overlay(flow, definition, &transition);
    }
    if (!flow->loading.screen_id) seg_error_state_halt(flow->error_state);
}

static void close_loading_screen(seg_flow *flow) {
    seg_screen *screen = seg_flow_find_open_screen(flow, flow->loading.screen_id);
    flow->loading.screen_id = 0;
    if (!screen) return;
    /* Screens hidden by an opaque loading screen must not reappear, so their transitions complete
     * immediately. */
    const seg_screen_spec *spec = seg_screen_get_spec(screen);
    bool is_opaque =
        screen->position == 0 && (!spec->has_background || spec->background_color[3] == 1);
    for (size_t i = 0; is_opaque && i < flow->screens.count; i++) {
        seg_screen *lower_screen = flow->screens.items[i];
        if (!lower_screen->is_persistent)
            lower_screen->position = lower_screen->is_entering ? 0 : 1;
    }
    seg_flow_dismiss_screen(flow, screen);
}

/* The open screens keep running, and the opener receives an empty result. If no screen is open, the
 * game halts and `request` stays first in the queue, to be retried once the file is fixed. */
static bool handle_load_failure(seg_flow *flow, const seg_stack_request *request) {
    if (!seg_flow_find_top_screen(flow, flow->screens.count) && !flow->is_embedded)
        return seg_error_state_halt(flow->error_state);
    seg_error_state_report(flow->error_state);
    seg_screen *opener = seg_flow_find_open_screen(flow, request->opener_id);
    const char *name = seg_map_get_key(request->targets.items[request->targets.count - 1]);
    if (opener && opener->is_loaded)
        seg_flow_notify_screen(flow, opener, (seg_screen_call){SEG_CALL_RESULT, .name = name});
    return true;
}

/* Returns whether `request` can be removed from the queue. */
static bool apply_request(seg_flow *flow, seg_stack_request *request, size_t request_index) {
    seg_screen *subject = seg_flow_find_screen(flow, request->subject_id);
    if (is_stale(flow, request, subject)) return true;
    if (seg_loading_should_defer(flow, request_index)) return false;
    if (request->is_from_event) subject->route_tick = flow->tick;
    if (!seg_loading_retain_assets(flow, request)) return handle_load_failure(flow, request);
    seg_flow_apply_operation(flow, request, subject);
    return true;
}

/* The `load` of a resumed screen may push a screen that is also in the saved stack. Discards that
 * `push` and moves its `opener_id` and `await_id` to `resume_request`, so that one screen opens,
 * with the saved stack position and params, and returns its result to the screen `opener_id`. */
static void merge_duplicate_push(seg_flow *flow, seg_stack_request *resume_request) {
    for (size_t i = 0; i < flow->requests.count; i++) {
        seg_stack_request *push = &flow->requests.items[i];
        if (push->operation != SEG_OP_PUSH || !push->opener_id || push->is_discarded ||
            push->is_resume_continuation || push->targets.count != 1 ||
            push->targets.items[0] != resume_request->targets.items[0])
            continue;
        resume_request->opener_id = push->opener_id;
        resume_request->await_id = push->await_id;
        push->await_id = 0;
        push->is_discarded = true;
        return;
    }
}

static void remove_discarded_requests(seg_flow *flow) {
    size_t remaining_count = 0;
    for (size_t i = 0; i < flow->requests.count; i++) {
        if (flow->requests.items[i].is_discarded)
            seg_flow_release_request(flow, &flow->requests.items[i]);
        else
            flow->requests.items[remaining_count++] = flow->requests.items[i];
    }
    flow->requests.count = remaining_count;
}

void seg_flow_apply_requests(seg_flow *flow, double step_seconds) {
    remove_discarded_requests(flow);
    size_t request_count = flow->requests.count, applied_count = 0;
    seg_flow_load_new_screens(flow);
    for (; applied_count < request_count && !flow->error_state->is_halted; applied_count++) {
        /* Copied, because callbacks may reallocate the queue. */
        seg_stack_request request = flow->requests.items[applied_count];
        if (request.is_resume_continuation) merge_duplicate_push(flow, &request);
        bool is_applied = apply_request(flow, &request, applied_count);
        if (flow->error_state->is_halted ||
            (is_applied && !seg_loading_is_batch_shared(flow, applied_count + 1)))
            seg_loading_release_batch(flow);
        if (!is_applied) break;
        seg_flow_release_request(flow, &request);
        flow->requests.items[applied_count] = (seg_stack_request){SEG_OP_COUNT};
    }
    if (applied_count > 0) {
        flow->requests.count -= applied_count;
        memmove(flow->requests.items, flow->requests.items + applied_count,
                flow->requests.count * sizeof(seg_stack_request));
    }
    if (flow->error_state->is_halted) return;
    const seg_loading_state *loading = &flow->loading;
    if (!loading->start_tick) {
        close_loading_screen(flow);
        seg_flow_open_fallback(flow);
    } else if (!loading->screen_id && flow->catalog.loading_screens.count > 0 &&
               (double)(flow->tick - loading->start_tick) * step_seconds >=
                   LOADING_SCREEN_DELAY_SECONDS) {
        open_loading_screen(flow);
    }
    seg_loading_update_preloads(flow);
}
