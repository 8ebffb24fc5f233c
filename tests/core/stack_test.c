/* Tests the screen stack: transitions, callback order, limits and invariants. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int MAX_SCREENS = 4096;

typedef struct call_counts {
    int load_count, unload_count, update_count, focus_balance;
} call_counts;

/* A runtime with mock screens, written in C, that record their callbacks. */
typedef struct test_harness {
    segue_runtime *runtime;
    char call_log[4096];
    call_counts counts_by_screen_id[MAX_SCREENS];
    int live_ref_count;
    uint64_t seed; /* if nonzero, callbacks queue random requests */
} test_harness;

static const char *const SCREEN_NAMES[] = {"a", "b", "popup", "tabs", "sky", "hud", "toast", "pin"};
static const seg_screen_kind SCREEN_KINDS[] = {
    SEG_KIND_SCREEN,   SEG_KIND_SCREEN,  SEG_KIND_POPUP,   SEG_KIND_POPUP,
    SEG_KIND_BACKDROP, SEG_KIND_OVERLAY, SEG_KIND_OVERLAY, SEG_KIND_OVERLAY};

static seg_transition create_fade(double seconds) {
    return (seg_transition){SEG_TRANSITION_FADE, true, true, seconds, seconds, false};
}

static void queue_random_request(test_harness *harness, const seg_screen *requester) {
    seg_stack_operation operation =
        (seg_stack_operation)generate_random_below(&harness->seed, SEG_OP_COUNT);
    if (operation == SEG_OP_QUIT || (!requester && operation > SEG_OP_QUIT))
        operation = SEG_OP_PUSH;
    const char *name =
        SCREEN_NAMES[generate_random_below(&harness->seed, SEG_ELEMENT_COUNT(SCREEN_NAMES))];
    seg_stack_request request = {operation, .value = 1, .opener_id = requester ? requester->id : 0};
    request.is_from_event =
        requester && operation < SEG_OP_QUIT && generate_random_below(&harness->seed, 2);
    if (request.is_from_event || operation > SEG_OP_QUIT) request.subject_id = request.opener_id;
    if (generate_random_below(&harness->seed, 2))
        request.transition = create_fade(generate_random_below(&harness->seed, 4) * 0.04);
    harness->live_ref_count++;
    require(seg_flow_enqueue_request(&harness->runtime->flow, request, &name,
                                     operation <= SEG_OP_POP_TO));
}

static bool record_call(void *user, seg_screen *screen, const seg_screen_call *call) {
    test_harness *harness = user;
    require(screen->id < MAX_SCREENS);
    call_counts *counts = &harness->counts_by_screen_id[screen->id];
    assert_int_equal(counts->load_count, call->callback != SEG_CALL_LOAD);
    assert_int_equal(counts->unload_count, 0);
    counts->load_count += call->callback == SEG_CALL_LOAD;
    counts->unload_count += call->callback == SEG_CALL_UNLOAD;
    counts->update_count += call->callback == SEG_CALL_UPDATE;
    counts->focus_balance += (call->callback == SEG_CALL_FOCUS) - (call->callback == SEG_CALL_BLUR);
    assert_in_range(counts->focus_balance, 0, !counts->unload_count);
    if (call->callback == SEG_CALL_DRAW) assert_true(counts->update_count > 0);
    if (call->callback == SEG_CALL_RESULT) assert_false(screen->is_exiting);

    size_t log_length = strlen(harness->call_log);
    if (call->callback <= SEG_CALL_RESULT)
        snprintf(harness->call_log + log_length, sizeof harness->call_log - log_length, "%s.%s ",
                 seg_screen_get_name(screen), SEG_CALLBACK_NAMES[call->callback]);
    if (harness->seed && generate_random_below(&harness->seed, 40) == 0)
        queue_random_request(harness, screen);
    return true;
}

static void count_release(void *user, seg_script_ref value) {
    ((test_harness *)user)->live_ref_count -= value;
}

static test_harness *create_harness(test_fixture *fixture, double transition_seconds) {
    static const seg_screen_class MOCK_SCREEN_CLASS = {record_call, nullptr};
    static const seg_flow_callbacks MOCK_FLOW_CALLBACKS = {count_release, nullptr};
    test_harness *harness = calloc(1, sizeof *harness);
    require(harness);
    harness->runtime = create_runtime(fixture);
    seg_catalog *catalog = &harness->runtime->flow.catalog;
    catalog->default_transition = create_fade(transition_seconds);
    catalog->callbacks = &MOCK_FLOW_CALLBACKS;
    catalog->callbacks_user = harness;
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(SCREEN_NAMES); i++) {
        seg_screen_spec *spec = seg_catalog_define_screen(catalog, SCREEN_NAMES[i]);
        *spec = (seg_screen_spec){&MOCK_SCREEN_CLASS, harness, .kind = SCREEN_KINDS[i],
                                  .is_persistent = strcmp(SCREEN_NAMES[i], "pin") == 0};
        if (strcmp(SCREEN_NAMES[i], "b") == 0)
            require(seg_string_list_append(catalog->env, &spec->overlay_names, "hud"));
    }
    return harness;
}

static void destroy_harness(test_harness *harness) {
    uint64_t last_screen_id = harness->runtime->flow.last_screen_id;
    seg_runtime_free(harness->runtime);
    for (uint64_t id = 1; id <= last_screen_id; id++) {
        assert_int_equal(harness->counts_by_screen_id[id].load_count, 1);
        assert_int_equal(harness->counts_by_screen_id[id].unload_count, 1);
    }
    assert_int_equal(harness->live_ref_count, 0);
    free(harness);
}

/* Queues a request for `operation`, and runs `tick_count` ticks. Returns the log of the resulting
 * callbacks. */
static const char *run_request(test_harness *harness, seg_stack_operation operation,
                               const char *name, int tick_count) {
    harness->call_log[0] = '\0';
    require(seg_flow_enqueue_request(&harness->runtime->flow,
                                     (seg_stack_request){.operation = operation}, &name,
                                     name != nullptr));
    assert_int_equal(segue_step(harness->runtime, tick_count), SEGUE_OK);
    return harness->call_log;
}

static const seg_screen *get_screen(const test_harness *harness, size_t index) {
    return harness->runtime->flow.screens.items[index];
}

static void advances_a_screen_through_the_four_states(void **state) {
    test_harness *harness = create_harness(*state, 0.1);
    run_request(harness, SEG_OP_PUSH, "a", 5);
    assert_int_equal(get_screen(harness, 0)->state, SEG_STATE_TRANSITION_ON);
    assert_near(get_screen(harness, 0)->position, 1.0 / 6);
    segue_step(harness->runtime, 1);
    assert_int_equal(get_screen(harness, 0)->state, SEG_STATE_ACTIVE);
    run_request(harness, SEG_OP_PUSH, "a", 4);
    assert_int_equal(get_screen(harness, 0)->state, SEG_STATE_TRANSITION_OFF);
    run_request(harness, SEG_OP_POP, nullptr, 1);
    assert_int_equal(get_screen(harness, 0)->state, SEG_STATE_TRANSITION_ON);
    assert_near(get_screen(harness, 0)->position, 0.5);
    assert_near(get_screen(harness, 1)->position, 0.5);
    run_request(harness, SEG_OP_PUSH, "b", 6);
    assert_int_equal(get_screen(harness, 0)->state, SEG_STATE_HIDDEN);
    assert_int_equal(harness->runtime->flow.screens.count, 3);
    destroy_harness(harness);
}

static void orders_callbacks_identically_for_timed_and_instant_transitions(void **state) {
    for (int has_duration = 0; has_duration < 2; has_duration++) {
        test_harness *harness = create_harness(*state, has_duration * 0.1);
        assert_string_equal(run_request(harness, SEG_OP_PUSH, "a", 9), "a.load a.focus ");
        assert_string_equal(run_request(harness, SEG_OP_PUSH, "popup", 9),
                            "popup.load a.blur popup.focus ");
        assert_string_equal(run_request(harness, SEG_OP_POP, nullptr, 9),
                            "a.result popup.blur a.focus popup.unload ");
        assert_string_equal(run_request(harness, SEG_OP_REPLACE, "b", 9),
                            "b.load hud.load a.blur b.focus a.unload ");
        assert_string_equal(run_request(harness, SEG_OP_POP, nullptr, 9),
                            "b.blur hud.unload b.unload ");
        assert_true(segue_should_quit(harness->runtime));
        destroy_harness(harness);
    }
}

static void unloads_top_down_when_quitting_during_a_transition(void **state) {
    test_harness *harness = create_harness(*state, 1);
    run_request(harness, SEG_OP_PUSH, "a", 30);
    run_request(harness, SEG_OP_REPLACE, "b", 2);
    run_request(harness, SEG_OP_PUSH, "popup", 2);
    run_request(harness, SEG_OP_PUSH, "sky", 0);
    seg_runtime_close_screens(harness->runtime);
    assert_string_equal(harness->call_log, "popup.blur popup.unload hud.unload b.unload a.unload ");
    destroy_harness(harness);
}

static void enforces_the_screen_and_request_limits(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    require(seg_catalog_define_screen(&runtime->flow.catalog, "a"));
    int accepted_count = 0;
    while (seg_flow_enqueue_request(&runtime->flow, (seg_stack_request){.operation = SEG_OP_PUSH},
                                    SCREEN_NAMES, 1))
        accepted_count++;
    assert_int_equal(accepted_count, SEG_MAX_REQUESTS);
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "exceeds the limit of 1024 screens");
    assert_int_equal(segue_screen_count(runtime), SEG_MAX_SCREENS);
    seg_runtime_free(runtime);
}

static void check_stack_invariants(const test_harness *harness) {
    const seg_flow *flow = &harness->runtime->flow;
    bool is_covered = false, has_focused_screen = false, is_below_nonpersistent = false;
    for (size_t i = flow->screens.count; i-- > 0;) {
        const seg_screen *screen = get_screen(harness, i);
        assert_true(screen->position >= 0 && screen->position <= 1);
        assert_true(harness->counts_by_screen_id[screen->id].update_count > 0);
        assert_int_equal(harness->counts_by_screen_id[screen->id].focus_balance,
                         screen->is_focused);
        assert_false(screen->is_persistent && is_below_nonpersistent);
        is_below_nonpersistent |= !screen->is_persistent;

        bool is_entering_or_active =
            screen->state == SEG_STATE_TRANSITION_ON || screen->state == SEG_STATE_ACTIVE;
        assert_int_equal(is_entering_or_active,
                         !screen->is_exiting && (!is_covered || screen->kind == SEG_KIND_BACKDROP));
        assert_int_equal(screen->is_focused, is_entering_or_active && !has_focused_screen &&
                                                 seg_is_focusable_kind(screen->kind));
        has_focused_screen |= screen->is_focused;
        is_covered |= is_entering_or_active &&
                      (screen->kind == SEG_KIND_SCREEN || screen->kind == SEG_KIND_BACKDROP);
        const seg_screen *owner = seg_flow_find_screen(flow, screen->owner_id);
        if (screen->owner_id && !screen->is_exiting) assert_true(owner && !owner->is_exiting);
    }
}

static void preserves_invariants_under_random_requests(void **state) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        test_harness *harness = create_harness(*state, seed % 3 ? 0.1 : 0);
        harness->seed = seed;
        if (seed % 2)
            require(seg_string_list_append(&harness->runtime->env,
                                           &harness->runtime->flow.catalog.fallback_screens, "b"));
        for (int tick = 0; tick < 200; tick++) {
            while (generate_random_below(&harness->seed, 4) == 0)
                queue_random_request(harness, nullptr);
            assert_int_equal(segue_step(harness->runtime, 1), SEGUE_OK);
            check_stack_invariants(harness);
            assert_true(seg_runtime_compose_frame(harness->runtime, &harness->runtime->viewport));
            if (seed % 2) assert_false(segue_should_quit(harness->runtime));
        }
        destroy_harness(harness);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(advances_a_screen_through_the_four_states),
        FIXTURE_TEST(orders_callbacks_identically_for_timed_and_instant_transitions),
        FIXTURE_TEST(unloads_top_down_when_quitting_during_a_transition),
        FIXTURE_TEST(enforces_the_screen_and_request_limits),
        FIXTURE_TEST(preserves_invariants_under_random_requests),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
