#include "runtime/flow/operations.h"

/* The screens that one operation exits. `primary_screen` is the one whose opening transition is
 * reversed and that returns the result. */
typedef struct exit_plan {
    size_t start_index, end_index;
    uint64_t exempt_owner_id;
    uint64_t only_owner_id; /* if nonzero, only `primary_screen` and this screen's overlays exit */
    seg_screen *primary_screen;
} exit_plan;

seg_screen *seg_flow_find_top_screen(const seg_flow *flow, size_t end_index) {
    for (size_t i = end_index; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        if (!screen->is_exiting && seg_is_focusable_kind(screen->kind)) return screen;
    }
    return nullptr;
}

static size_t get_stack_index(const seg_flow *flow, const seg_screen *screen) {
    size_t index = flow->screens.count - 1;
    while (flow->screens.items[index] != screen) index--;
    return index;
}

seg_screen *seg_flow_find_open_screen(const seg_flow *flow, uint64_t id) {
    seg_screen *screen = seg_flow_find_screen(flow, id);
    return screen && !screen->is_exiting ? screen : nullptr;
}

static seg_screen *find_topmost_instance(const seg_flow *flow, seg_screen_definition *definition) {
    for (size_t i = flow->screens.count; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        if (screen->definition == definition && !screen->is_exiting) return screen;
    }
    return nullptr;
}

static void start_transition(seg_screen *screen, const seg_transition *transition,
                             bool is_entering) {
    screen->is_entering = is_entering;
    screen->transition_seconds = seg_transition_get_duration(transition, is_entering);
    /* In mid-transition the state is preserved, to avoid a visual discontinuity. */
    if (screen->position == 0 || screen->position == 1)
        screen->transition_state = seg_transition_create_state(transition, is_entering);
}

/* Recomputes which screens are covered, and starts `transition` on each screen that changed. */
static void update_covered_flags(seg_flow *flow, const seg_transition *transition) {
    bool is_covered = false;
    for (size_t i = flow->screens.count; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        if (screen->is_exiting) continue;
        screen->is_covered = is_covered && screen->kind != SEG_KIND_BACKDROP;
        if (screen->is_entering == screen->is_covered)
            start_transition(screen, transition, !screen->is_covered);
        is_covered |= screen->kind == SEG_KIND_SCREEN || screen->kind == SEG_KIND_BACKDROP;
    }
    bool is_over_backdrop = false;
    for (size_t i = 0; i < flow->screens.count; i++) {
        seg_screen *screen = flow->screens.items[i];
        if (screen->is_exiting) continue;
        screen->is_over_backdrop = is_over_backdrop;
        is_over_backdrop |= screen->kind == SEG_KIND_BACKDROP;
    }
}

static seg_screen *insert_screen(seg_flow *flow, seg_screen_definition *definition,
                                 const seg_transition *transition) {
    const seg_screen_spec *spec = &definition->spec;
    if (flow->screens.count == SEG_MAX_SCREENS) {
        seg_fail(
            flow->env,
            "opening '%s' exceeds the limit of %d screens on the stack; is it pushed in a loop?",
            seg_map_get_key(definition), SEG_MAX_SCREENS);
        seg_catalog_add_screen_location(&flow->catalog, definition);
        return nullptr;
    }
    seg_screen *screen = SEG_ARRAY_RESERVE(flow->env, flow->screens, 1)
                             ? seg_alloc(flow->env, sizeof *screen)
                             : nullptr;
    if (!screen) return nullptr;
    definition->was_opened = true;
    uint64_t id = ++flow->last_screen_id;
    *screen = (seg_screen){
        .id = id,
        .definition = definition,
        .callbacks = spec->callbacks,
        .user = spec->user,
        .kind = spec->kind,
        .is_persistent = spec->is_persistent,
        .position = 1,
        .is_input_enabled = true,
        .opening_transition = *transition,
        .input_consumer = {.screen_id = id, .priority = id | (uint64_t)spec->is_persistent << 63}};
    start_transition(screen, transition, true);

    size_t index = flow->screens.count++;
    for (; index > 0 && !screen->is_persistent && flow->screens.items[index - 1]->is_persistent;
         index--)
        flow->screens.items[index] = flow->screens.items[index - 1];
    flow->screens.items[index] = screen;
    seg_flow_send_notice(flow, SEGUE_NOTICE_OPENED, screen, 0);
    return screen;
}

static bool open_overlays(seg_flow *flow, const seg_screen *screen) {
    const seg_screen_spec *spec = seg_screen_get_spec(screen);
    for (size_t i = 0; i < spec->overlay_names.count; i++) {
        seg_screen_definition *definition =
            seg_catalog_find_screen(&flow->catalog, spec->overlay_names.items[i]);
        if (!definition) return seg_catalog_add_screen_location(&flow->catalog, screen->definition);
        if (definition->spec.is_persistent && find_topmost_instance(flow, definition)) continue;
        seg_screen *overlay = insert_screen(flow, definition, &screen->opening_transition);
        if (!overlay) return false;
        if (!overlay->is_persistent) overlay->owner_id = screen->id;
    }
    return true;
}

/* A reset specifies the entire stack, so it skips a target that is persistent or a backdrop and is
 * still open. */
static bool open_targets(seg_flow *flow, seg_stack_request *request,
                         const seg_transition *transition, uint64_t opener_id) {
    seg_shared_params *params = seg_alloc(flow->env, sizeof *params);
    if (!params) return false;
    *params = (seg_shared_params){request->value, 1};
    request->value = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < request->targets.count; i++) {
        seg_screen_definition *target = request->targets.items[i];
        bool survives_reset = target->spec.is_persistent || target->spec.kind == SEG_KIND_BACKDROP;
        if (request->operation == SEG_OP_RESET && survives_reset &&
            find_topmost_instance(flow, target))
            continue;
        seg_screen *screen = insert_screen(flow, target, transition);
        if (screen) {
            screen->opener_id = opener_id;
            screen->await_id = request->await_id;
            screen->params = params;
            params->reference_count++;
        }
        ok = screen && open_overlays(flow, screen);
    }
    seg_flow_release_params(flow, params);
    return ok;
}

static bool retain_listed_assets(seg_flow *flow, seg_screen *screen) {
    const seg_screen_spec *spec = seg_screen_get_spec(screen);
    for (size_t i = 0; i < spec->asset_names.count; i++)
        if (!seg_flow_retain_listed_asset(flow, screen->definition, spec->asset_names.items[i],
                                          &screen->asset_scope))
            return false;
    return true;
}

void seg_flow_load_new_screens(seg_flow *flow) {
    for (size_t i = 0; i < flow->screens.count && !flow->error_state->is_halted; i++) {
        seg_screen *screen = flow->screens.items[i];
        if (screen->is_loaded || screen->is_exiting) continue;
        seg_screen_call load_call = {SEG_CALL_LOAD,
                                     .value = screen->params ? screen->params->value : 0};
        if (!retain_listed_assets(flow, screen))
            seg_error_state_halt(flow->error_state);
        else
            screen->is_loaded = seg_flow_call_screen(flow, screen, load_call);
    }
}

static exit_plan plan_exit_with_screens_above(const seg_flow *flow, seg_screen *screen) {
    return (exit_plan){get_stack_index(flow, screen), flow->screens.count,
                       .primary_screen = screen};
}

static exit_plan plan_exit_with_overlays(const seg_flow *flow, seg_screen *screen) {
    exit_plan plan = plan_exit_with_screens_above(flow, screen);
    plan.only_owner_id = screen->id;
    return plan;
}

static bool is_in_exit_plan(const exit_plan *plan, const seg_screen *screen) {
    if (screen == plan->primary_screen) return true;
    if (plan->only_owner_id) return screen->owner_id == plan->only_owner_id;
    if (screen->is_exiting || screen->is_persistent) return false;
    return !plan->exempt_owner_id || screen->owner_id != plan->exempt_owner_id;
}

static exit_plan plan_exit_above(const seg_flow *flow, const seg_screen *screen) {
    exit_plan plan = {get_stack_index(flow, screen) + 1, flow->screens.count,
                      .exempt_owner_id = screen->id};
    for (size_t i = plan.end_index; i-- > plan.start_index;) {
        seg_screen *candidate = flow->screens.items[i];
        bool is_preferred = !plan.primary_screen || seg_is_focusable_kind(candidate->kind);
        if (is_in_exit_plan(&plan, candidate) && is_preferred) plan.primary_screen = candidate;
    }
    return plan;
}

/* Returns the screen that a pop or replace exits: `emitter`, or the top screen if `emitter` is
 * NULL. For an overlay, it is the owner, or else the top screen below the overlay. May be NULL. */
static seg_screen *find_affected_screen(const seg_flow *flow, seg_screen *emitter) {
    if (!emitter) return seg_flow_find_top_screen(flow, flow->screens.count);
    if (emitter->kind != SEG_KIND_OVERLAY) return emitter;
    seg_screen *owner = seg_flow_find_open_screen(flow, emitter->owner_id);
    return owner ? owner : seg_flow_find_top_screen(flow, get_stack_index(flow, emitter));
}

static exit_plan plan_exit(seg_flow *flow, const seg_stack_request *request, seg_screen *subject) {
    seg_screen *screen = nullptr;
    switch (request->operation) {
    case SEG_OP_RESET: return (exit_plan){.end_index = flow->screens.count};
    case SEG_OP_REPLACE:
    case SEG_OP_POP: screen = find_affected_screen(flow, subject); break;
    case SEG_OP_POP_TO:
        screen = find_topmost_instance(flow, request->targets.items[0]);
        if (screen) return plan_exit_above(flow, screen);
        seg_log(flow->env, SEGUE_LOG_WARNING, "popTo ignored: screen '%s' is not on the stack",
                seg_map_get_key(request->targets.items[0]));
        break;
    case SEG_OP_REMOVE: return plan_exit_with_overlays(flow, subject);
    case SEG_OP_EXIT:
        if (subject->kind == SEG_KIND_OVERLAY) return plan_exit_with_overlays(flow, subject);
        screen = subject;
        break;
    default: break;
    }
    return screen ? plan_exit_with_screens_above(flow, screen) : (exit_plan){};
}

static seg_transition resolve_transition(const seg_flow *flow, const seg_stack_request *request,
                                         const seg_screen *exiting_screen) {
    seg_transition transition = request->transition;
    if (request->operation == SEG_OP_REMOVE) transition.kind = SEG_TRANSITION_NONE;
    if (seg_is_opening_operation(request->operation)) {
        for (size_t i = request->targets.count; i-- > 0;)
            transition =
                seg_transition_inherit(transition, &request->targets.items[i]->spec.transition);
    } else if (exiting_screen) {
        seg_transition reverse_transition = exiting_screen->opening_transition;
        reverse_transition.is_reversed = true;
        transition = seg_transition_inherit(transition, &reverse_transition);
    }
    transition = seg_transition_inherit(transition, &flow->catalog.default_transition);
    return seg_transition_inherit(transition, &SEG_DEFAULT_TRANSITION);
}

static void send_result(seg_flow *flow, seg_screen *recipient, const seg_screen *sender,
                        seg_script_ref value) {
    if (recipient && recipient->is_loaded)
        seg_flow_notify_screen(flow, recipient,
                               (seg_screen_call){SEG_CALL_RESULT, .value = value,
                                                 .name = seg_screen_get_name(sender)});
}

/* The primary screen returns `request->value`, unless it is replaced: then its successor returns
 * the result. Every other screen sends an empty result to its opener, if that is still open, so
 * that no opener waits forever. */
static void send_results(seg_flow *flow, const seg_stack_request *request, const exit_plan *plan) {
    for (size_t i = flow->screens.count; i-- > 0;) {
        seg_screen *screen = flow->screens.items[i];
        if (!screen->has_pending_result) continue;
        screen->has_pending_result = false;
        bool has_result = screen == plan->primary_screen && request->operation != SEG_OP_REPLACE;
        seg_flow_send_notice(flow, SEGUE_NOTICE_EXITING, screen, has_result ? request->value : 0);
        seg_screen *opener = seg_flow_find_open_screen(flow, screen->opener_id);
        if (screen != plan->primary_screen)
            send_result(flow, opener, screen, 0);
        else if (has_result)
            send_result(flow, opener ? opener : seg_flow_find_top_screen(flow, i), screen,
                        request->value);
    }
}

static void start_exits(seg_flow *flow, const exit_plan *plan, const seg_transition *transition) {
    for (size_t i = plan->start_index; i < plan->end_index; i++) {
        seg_screen *screen = flow->screens.items[i];
        if (!is_in_exit_plan(plan, screen)) continue;
        screen->has_pending_result = !screen->is_exiting;
        screen->is_exiting = true;
        start_transition(screen, transition, false);
    }
}

static void execute_request(seg_flow *flow, seg_stack_request *request, const exit_plan *plan) {
    seg_transition transition = resolve_transition(flow, request, plan->primary_screen);
    start_exits(flow, plan, &transition);
    bool is_replacement = request->operation == SEG_OP_REPLACE && plan->primary_screen;
    uint64_t opener_id = is_replacement ? plan->primary_screen->opener_id : request->opener_id;
    if (is_replacement && !request->await_id) request->await_id = plan->primary_screen->await_id;
    if (is_replacement) plan->primary_screen->await_id = 0;
    if (seg_is_opening_operation(request->operation) &&
        !open_targets(flow, request, &transition, opener_id))
        seg_error_state_halt(flow->error_state);
    update_covered_flags(flow, &transition);
    flow->needs_music_update = true;
    flow->music_fade_seconds = seg_transition_get_duration(&transition, true);
    send_results(flow, request, plan);
    seg_flow_load_new_screens(flow);
}

void seg_flow_apply_operation(seg_flow *flow, seg_stack_request *request, seg_screen *subject) {
    exit_plan plan = plan_exit(flow, request, subject);

    const char *screen_name = plan.primary_screen ? seg_screen_get_name(plan.primary_screen) : "";
    size_t target_count = request->targets.count;
    if (target_count > 0) screen_name = seg_map_get_key(request->targets.items[target_count - 1]);
    seg_flow_log_trace(flow, SEG_OPERATION_NAMES[request->operation], screen_name);

    if (request->operation == SEG_OP_QUIT)
        flow->should_quit = true;
    else
        execute_request(flow, request, &plan);
}

void seg_flow_open_fallback(seg_flow *flow) {
    const seg_string_list *names = &flow->catalog.fallback_screens;
    if (names->count == 0 || seg_flow_find_top_screen(flow, flow->screens.count)) return;
    if (!seg_flow_enqueue_request(flow, (seg_stack_request){.operation = SEG_OP_RESET},
                                  (const char *const *)names->items, names->count)) {
        seg_error_state_halt(flow->error_state);
        return;
    }
    seg_stack_request request = flow->requests.items[--flow->requests.count];
    seg_flow_log_trace(flow, "fallback", names->items[names->count - 1]);
    execute_request(flow, &request, &(exit_plan){});
    seg_flow_release_request(flow, &request);
}

uint64_t seg_flow_open_persistent_overlay(seg_flow *flow, seg_screen_definition *definition,
                                          const seg_transition *transition) {
    seg_screen *screen = insert_screen(flow, definition, transition);
    if (!screen) return 0;
    screen->kind = SEG_KIND_OVERLAY;
    screen->is_persistent = true;
    seg_flow_load_new_screens(flow);
    return screen->id;
}

void seg_flow_dismiss_screen(seg_flow *flow, seg_screen *screen) {
    seg_transition reverse_transition = screen->opening_transition;
    reverse_transition.is_reversed = screen->is_exiting = true;
    start_transition(screen, &reverse_transition, false);
    seg_flow_send_notice(flow, SEGUE_NOTICE_EXITING, screen, 0);
}
