/* Tests the input queue, button queries, gamepads and gestures. */
#include "fixture.h"
#include "runtime/input/query.h"

static const seg_input_consumer FIRST_CONSUMER = {
    .screen_id = 1, .priority = 1, .first_input_tick = 1};

static void send_event(segue_runtime *runtime, segue_event event) {
    assert_int_equal(segue_send(runtime, &event, nullptr), SEGUE_OK);
}

static void send_button_event(segue_runtime *runtime, const char *name, bool is_down,
                              int64_t device) {
    send_event(runtime, (segue_event){is_down ? SEGUE_EVENT_BUTTON_DOWN : SEGUE_EVENT_BUTTON_UP,
                                      segue_button_code(name), .device = device});
}

static void send_device_event(segue_runtime *runtime, segue_event_type type, int64_t device,
                              float x, float y) {
    send_event(runtime, (segue_event){.type = type, .device = device, .x = x, .y = y});
}

static void begin_tick_with_focus(segue_runtime *runtime, uint64_t focused_screen_id) {
    seg_input_begin_tick(&runtime->input, &(seg_input_context){runtime->input.tick + 1, 1.0 / 60,
                                                               focused_screen_id, false});
}

static void begin_tick(segue_runtime *runtime) {
    begin_tick_with_focus(runtime, FIRST_CONSUMER.screen_id);
}

static bool query_consumer_buttons(segue_runtime *runtime, const seg_input_consumer *consumer,
                                   seg_button_query query, const char *name, int pad) {
    const seg_button_set *buttons = seg_action_map_resolve(&runtime->input.actions, name);
    require(buttons);
    return seg_input_query_buttons(&runtime->input, consumer, query, buttons, pad);
}

static bool query_buttons(segue_runtime *runtime, seg_button_query query, const char *name) {
    return query_consumer_buttons(runtime, &FIRST_CONSUMER, query, name, SEG_ANY_PAD);
}

static seg_gesture find_gesture(segue_runtime *runtime) {
    const seg_pointer *pointer = seg_input_find_gesture(&runtime->input, &FIRST_CONSUMER,
                                                        SEG_GESTURE_TAP, SEG_GESTURE_SWIPE_DOWN);
    return pointer ? pointer->gesture : SEG_GESTURE_NONE;
}

static void reports_a_press_and_a_release_within_one_tick(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    send_button_event(runtime, "key:space", true, 0);
    send_button_event(runtime, "key:space", false, 0);
    begin_tick(runtime);
    assert_true(query_buttons(runtime, SEG_QUERY_PRESSED, "accept") &&
                query_buttons(runtime, SEG_QUERY_RELEASED, "accept"));
    assert_false(query_buttons(runtime, SEG_QUERY_HELD, "accept"));
    begin_tick(runtime);
    assert_false(query_buttons(runtime, SEG_QUERY_PRESSED, "accept") ||
                 query_buttons(runtime, SEG_QUERY_RELEASED, "accept"));
    seg_runtime_free(runtime);
}

static void distinguishes_a_repeat_from_a_press(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    send_button_event(runtime, "key:return", true, 0);
    begin_tick(runtime);
    send_button_event(runtime, "key:return", true, 0);
    send_event(runtime, (segue_event){.type = SEGUE_EVENT_BUTTON_REPEAT,
                                      .code = segue_button_code("key:return")});
    begin_tick(runtime);
    assert_false(query_buttons(runtime, SEG_QUERY_PRESSED, "accept"));
    assert_true(query_buttons(runtime, SEG_QUERY_REPEATED, "accept") &&
                query_buttons(runtime, SEG_QUERY_HELD, "accept"));
    seg_runtime_free(runtime);
}

static void releases_an_action_with_its_last_button(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    send_button_event(runtime, "key:return", true, 0);
    send_button_event(runtime, "pad:a", true, 7);
    begin_tick(runtime);
    send_button_event(runtime, "key:return", false, 0);
    begin_tick(runtime);
    assert_false(query_buttons(runtime, SEG_QUERY_RELEASED, "accept"));
    send_button_event(runtime, "pad:a", false, 7);
    begin_tick(runtime);
    assert_true(query_buttons(runtime, SEG_QUERY_RELEASED, "accept"));
    seg_runtime_free(runtime);
}

static void delivers_each_press_in_exactly_one_tick(void **state) {
    static const char *const BUTTON_NAMES[] = {"key:a", "key:b", "mouse:left", "pad:x"};
    segue_runtime *runtime = create_runtime(*state);
    uint64_t seed = 4;
    int pending_press_counts[4] = {};
    bool is_down[4] = {};
    for (int frame = 0; frame < 3000 || runtime->input.queue.count > 0; frame++) {
        for (int event_count = frame < 3000 ? generate_random_below(&seed, 6) : 0; event_count > 0;
             event_count--) {
            int button_index = generate_random_below(&seed, 4);
            is_down[button_index] = !is_down[button_index];
            pending_press_counts[button_index] += is_down[button_index];
            send_button_event(runtime, BUTTON_NAMES[button_index], is_down[button_index], 1);
        }
        for (int tick_count = generate_random_below(&seed, 3); tick_count > 0; tick_count--) {
            begin_tick(runtime);
            for (int i = 0; i < 4; i++)
                pending_press_counts[i] -=
                    query_buttons(runtime, SEG_QUERY_PRESSED, BUTTON_NAMES[i]);
        }
    }
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pending_press_counts[i], 0);
        assert_int_equal(query_buttons(runtime, SEG_QUERY_HELD, BUTTON_NAMES[i]), is_down[i]);
    }
    seg_runtime_free(runtime);
}

static void delivers_a_press_to_only_one_screen(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    const seg_input_consumer second_consumer = {
        .screen_id = 2, .priority = 2, .first_input_tick = 2};
    send_button_event(runtime, "key:a", true, 0);
    send_button_event(runtime, "key:a", false, 0);
    send_button_event(runtime, "key:a", true, 0);
    begin_tick(runtime);
    begin_tick_with_focus(runtime, second_consumer.screen_id);
    assert_false(
        query_consumer_buttons(runtime, &second_consumer, SEG_QUERY_PRESSED, "key:a", SEG_ANY_PAD));
    assert_true(
        query_consumer_buttons(runtime, &second_consumer, SEG_QUERY_HELD, "key:a", SEG_ANY_PAD));
    send_button_event(runtime, "key:a", false, 0);
    begin_tick_with_focus(runtime, second_consumer.screen_id);
    assert_false(query_consumer_buttons(runtime, &second_consumer, SEG_QUERY_RELEASED, "key:a",
                                        SEG_ANY_PAD));
    seg_runtime_free(runtime);
}

static void tracks_added_and_removed_gamepads(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    send_device_event(runtime, SEGUE_EVENT_PAD_ADDED, 40, 0, 0);
    send_button_event(runtime, "pad:a", true, 41);
    send_event(runtime, (segue_event){SEGUE_EVENT_PAD_AXIS, SEGUE_AXIS_LEFT_X, 41, .x = -1});
    begin_tick(runtime);
    assert_int_equal(runtime->input.added_pad_mask, 3);
    assert_true(query_consumer_buttons(runtime, &FIRST_CONSUMER, SEG_QUERY_PRESSED, "accept", 2) &&
                query_buttons(runtime, SEG_QUERY_HELD, "left"));
    assert_false(query_consumer_buttons(runtime, &FIRST_CONSUMER, SEG_QUERY_PRESSED, "accept", 1));

    send_device_event(runtime, SEGUE_EVENT_PAD_REMOVED, 41, 0, 0);
    begin_tick(runtime);
    assert_true(query_buttons(runtime, SEG_QUERY_RELEASED, "accept") &&
                query_buttons(runtime, SEG_QUERY_RELEASED, "left"));
    assert_near(seg_input_get_axis(&runtime->input, SEGUE_AXIS_LEFT_X, SEG_ANY_PAD), 0);
    for (int device = 50; device < 70; device++) send_button_event(runtime, "pad:b", true, device);
    begin_tick(runtime);
    assert_int_equal(runtime->input.added_pad_mask, 0xFE);
    seg_runtime_free(runtime);
}

static void applies_hysteresis_to_axis_presses(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    static const float AXIS_VALUES[] = {0.1F, 0.61F, 0.55F, 0.65F, 0.45F, 0.7F};
    int press_count = 0;
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(AXIS_VALUES); i++) {
        send_event(runtime,
                   (segue_event){SEGUE_EVENT_PAD_AXIS, SEGUE_AXIS_LEFT_Y, .x = AXIS_VALUES[i]});
        begin_tick(runtime);
        press_count += query_buttons(runtime, SEG_QUERY_PRESSED, "down");
        if (i == 0) assert_near(seg_input_get_axis(&runtime->input, SEGUE_AXIS_LEFT_Y, 1), 0);
    }
    assert_int_equal(press_count, 1);
    seg_runtime_free(runtime);
}

static seg_gesture simulate_drag(segue_runtime *runtime, seg_point waypoint, seg_point end_point,
                                 int tick_count) {
    send_device_event(runtime, SEGUE_EVENT_TOUCH_BEGAN, 9, 400, 300);
    send_device_event(runtime, SEGUE_EVENT_TOUCH_MOVED, 9, waypoint.x, waypoint.y);
    for (int i = 0; i < tick_count; i++) begin_tick(runtime);
    send_device_event(runtime, SEGUE_EVENT_TOUCH_ENDED, 9, end_point.x, end_point.y);
    begin_tick(runtime);
    return find_gesture(runtime);
}

static void distinguishes_taps_from_swipes(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    assert_int_equal(simulate_drag(runtime, (seg_point){403, 302}, (seg_point){405, 300}, 0),
                     SEG_GESTURE_TAP);
    assert_int_equal(simulate_drag(runtime, (seg_point){500, 300}, (seg_point){400, 300}, 3),
                     SEG_GESTURE_NONE);
    assert_int_equal(simulate_drag(runtime, (seg_point){350, 300}, (seg_point){200, 320}, 9),
                     SEG_GESTURE_SWIPE_LEFT);
    assert_int_equal(simulate_drag(runtime, (seg_point){400, 350}, (seg_point){380, 500}, 9),
                     SEG_GESTURE_SWIPE_DOWN);
    assert_int_equal(simulate_drag(runtime, (seg_point){400, 350}, (seg_point){380, 500}, 60),
                     SEG_GESTURE_NONE);
    seg_runtime_free(runtime);
}

static void releases_all_input_on_focus_loss(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    send_button_event(runtime, "key:left", true, 0);
    send_button_event(runtime, "mouse:left", true, 0);
    send_device_event(runtime, SEGUE_EVENT_TOUCH_BEGAN, 1, 5, 5);
    begin_tick(runtime);
    send_device_event(runtime, SEGUE_EVENT_FOCUS_LOST, 0, 0, 0);
    begin_tick(runtime);
    assert_false(query_buttons(runtime, SEG_QUERY_HELD, "left") ||
                 query_buttons(runtime, SEG_QUERY_HELD, "mouse:left"));
    assert_int_equal(find_gesture(runtime), SEG_GESTURE_NONE);
    assert_true(runtime->input.pointers.items[0].is_canceled &&
                runtime->input.pointers.items[1].is_canceled);
    seg_runtime_free(runtime);
}

static void rejects_invalid_events_and_unknown_names(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): deliberately invalid */
    segue_event invalid_events[] = {{.type = (segue_event_type)99},
                                    {.type = SEGUE_EVENT_BUTTON_DOWN, .code = -1},
                                    {.type = SEGUE_EVENT_PAD_AXIS, .code = SEGUE_AXIS_COUNT},
                                    {.type = SEGUE_EVENT_MOUSE_MOVED, .x = NAN},
                                    {.type = SEGUE_EVENT_TEXT}};
    memset(invalid_events[4].text, 'x', sizeof invalid_events[4].text);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(invalid_events); i++)
        assert_int_equal(segue_send(runtime, &invalid_events[i], nullptr), SEGUE_ERROR_CALL);
    assert_null(seg_action_map_resolve(&runtime->input.actions, "acept"));
    assert_contains(segue_last_error(runtime), "did you mean 'accept'?");
    assert_null(seg_action_map_resolve(&runtime->input.actions, "key:Space"));
    assert_contains(segue_last_error(runtime), "did you mean 'key:space'?");
    for (int code = 0; code < SEG_BUTTON_COUNT; code++)
        assert_int_equal(segue_button_code(seg_get_button_name(code)), code);
    seg_runtime_free(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reports_a_press_and_a_release_within_one_tick),
        FIXTURE_TEST(distinguishes_a_repeat_from_a_press),
        FIXTURE_TEST(releases_an_action_with_its_last_button),
        FIXTURE_TEST(delivers_each_press_in_exactly_one_tick),
        FIXTURE_TEST(delivers_a_press_to_only_one_screen),
        FIXTURE_TEST(tracks_added_and_removed_gamepads),
        FIXTURE_TEST(applies_hysteresis_to_axis_presses),
        FIXTURE_TEST(distinguishes_taps_from_swipes),
        FIXTURE_TEST(releases_all_input_on_focus_loss),
        FIXTURE_TEST(rejects_invalid_events_and_unknown_names),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
