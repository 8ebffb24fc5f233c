#include "runtime/flow/tick.h"

#include "runtime/flow/music.h"
#include "runtime/flow/operations.h"
#include "runtime/flow/requests.h"

static void advance_transitions(seg_flow *flow, double step_seconds) {
    for (size_t i = flow->screens.count; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        screen->position = seg_screen_extrapolate_position(screen, 1, step_seconds);
        seg_screen_state state = screen->position < 1 ? SEG_STATE_TRANSITION_OFF : SEG_STATE_HIDDEN;
        if (screen->is_entering)
            state = screen->position > 0 ? SEG_STATE_TRANSITION_ON : SEG_STATE_ACTIVE;
        if (state != screen->state)
            seg_flow_log_trace(flow, seg_screen_get_name(screen), SEG_STATE_NAMES[state]);
        screen->state = state;
        /* A failure halts the game, which the caller checks. */
        if (screen->position < 1 && !flow->error_state->is_halted)
            (void)seg_flow_evaluate_script_transform(flow, screen, screen->position,
                                                     &screen->script_transform);
    }
}

static seg_screen *update_focus(seg_flow *flow) {
    seg_screen *top_screen = seg_flow_find_top_screen(flow, flow->screens.count);
    if (top_screen && top_screen->is_covered) top_screen = nullptr;
    for (size_t i = 0; i < flow->screens.count; i++) {
        seg_screen *screen = flow->screens.items[i];
        if (!screen->is_focused || screen == top_screen) continue;
        screen->is_focused = false;
        if (!seg_flow_call_screen(flow, screen, (seg_screen_call){.callback = SEG_CALL_BLUR}))
            return nullptr;
    }
    if (top_screen && !top_screen->is_focused) {
        top_screen->is_focused = true;
        seg_flow_notify_screen(flow, top_screen, (seg_screen_call){.callback = SEG_CALL_FOCUS});
    }
    return top_screen;
}

/* Runs after the requests, so that a screen which the host opens receives the messages sent
 * next. */
static void deliver_messages(seg_flow *flow) {
    const seg_flow_callbacks *callbacks = flow->catalog.callbacks;
    size_t message_count = flow->messages.count, delivered_count = 0;
    for (; delivered_count < message_count && !flow->error_state->is_halted; delivered_count++) {
        seg_host_message message = flow->messages.items[delivered_count];
        if (callbacks && callbacks->on_message &&
            !callbacks->on_message(flow->catalog.callbacks_user, message.name, message.value))
            seg_error_state_halt(flow->error_state);
        seg_flow_notify_all_screens(
            flow,
            (seg_screen_call){SEG_CALL_MESSAGE, .value = message.value, .name = message.name});
    }
    seg_flow_remove_messages(flow, delivered_count);
}

static bool is_any_screen_transitioning_off(const seg_flow *flow) {
    for (size_t i = 0; i < flow->screens.count; i++) {
        const seg_screen *screen = flow->screens.items[i];
        if (screen->state == SEG_STATE_TRANSITION_OFF && seg_is_focusable_kind(screen->kind))
            return true;
    }
    return false;
}

static void dispatch_input_to_screen(seg_flow *flow, seg_screen *screen) {
    if (!screen->is_input_enabled) return;
    if (!screen->input_tick || screen->input_tick + 1 != flow->tick)
        screen->input_consumer.first_input_tick = flow->tick;
    screen->input_tick = flow->tick;
    seg_flow_notify_screen(flow, screen, (seg_screen_call){.callback = SEG_CALL_HANDLE_INPUT});
}

/* A popup blocks input to everything below it, including overlays, unless `passes_input` is set.
 * While a request is deferred, only persistent screens receive input. */
static void dispatch_input(seg_flow *flow) {
    for (size_t i = flow->screens.count; i-- > 0 && !flow->error_state->is_halted;) {
        seg_screen *screen = flow->screens.items[i];
        const seg_screen_spec *spec = seg_screen_get_spec(screen);
        bool is_focusable = seg_is_focusable_kind(screen->kind);
        if (flow->loading.start_tick && !screen->is_persistent) return;
        if (!screen->is_entering || !(is_focusable || spec->accepts_input)) continue;
        dispatch_input_to_screen(flow, screen);
        if (is_focusable && !spec->passes_input) return;
    }
}

static bool should_update(const seg_flow *flow, const seg_screen *screen) {
    if (!screen->update_tick) return screen->is_loaded;
    if (flow->is_paused) return false;
    seg_update_policy policy = seg_screen_get_spec(screen)->update_policy;
    if (policy == SEG_UPDATE_DEFAULT)
        policy = seg_is_focusable_kind(screen->kind) ? SEG_UPDATE_FOCUSED : SEG_UPDATE_VISIBLE;
    if (policy == SEG_UPDATE_FOCUSED) return screen->is_focused;
    return policy == SEG_UPDATE_ALWAYS || screen->state != SEG_STATE_HIDDEN;
}

static void update_screens(seg_flow *flow, double step_seconds) {
    if (!flow->is_paused && !flow->error_state->is_halted &&
        !seg_timeline_advance(&flow->timeline, step_seconds, flow->tick))
        seg_error_state_halt(flow->error_state);
    for (size_t i = flow->screens.count; i-- > 0 && !flow->error_state->is_halted;) {
        seg_screen *screen = flow->screens.items[i];
        if (!should_update(flow, screen)) continue;
        screen->update_tick = flow->tick;
        seg_flow_notify_screen(
            flow, screen, (seg_screen_call){SEG_CALL_UPDATE, .number_arguments = {step_seconds}});
    }
}

static void close_exited_screens(seg_flow *flow) {
    bool has_exiting_screen = false;
    for (size_t i = flow->screens.count; i-- > 0;) {
        const seg_screen *screen = flow->screens.items[i];
        if (flow->error_state->is_halted) return;
        if (screen->is_exiting && screen->position == 1)
            seg_flow_close_screen(flow, i);
        else
            has_exiting_screen |= screen->is_exiting;
    }
    bool is_idle = !has_exiting_screen && flow->requests.count == 0 && !flow->is_embedded;
    if (is_idle && !seg_flow_find_top_screen(flow, flow->screens.count)) flow->should_quit = true;
}

void seg_flow_tick(seg_flow *flow, seg_input *input, double step_seconds) {
    if (flow->error_state->is_halted) return;
    flow->tick++;
    seg_flow_apply_requests(flow, step_seconds);
    if (!flow->error_state->is_halted && !seg_flow_update_music(flow))
        seg_error_state_halt(flow->error_state);
    if (flow->error_state->is_halted) return;
    advance_transitions(flow, step_seconds);
    if (flow->error_state->is_halted) return;
    const seg_screen *focused_screen = update_focus(flow);
    deliver_messages(flow);
    if (flow->error_state->is_halted) return;
    seg_input_begin_tick(input, &(seg_input_context){flow->tick, step_seconds,
                                                     focused_screen ? focused_screen->id : 0,
                                                     is_any_screen_transitioning_off(flow),
                                                     flow->is_embedded && flow->tick > 1});
    dispatch_input(flow);
    update_screens(flow, step_seconds);
    close_exited_screens(flow);
}
