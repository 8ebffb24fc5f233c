/* Tests that the demo resumes its state across runs. */
#include "support.h"

#include <segue/input.h>
#include <stdlib.h>

static segue_runtime *start_demo(test_fixture *fixture) {
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    fixture->config.game = SOURCE_DIR "/content/demo";
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(segue_step(runtime, 50), SEGUE_OK);
    return runtime;
}

static void hold_button(segue_runtime *runtime, const char *button, int tick_count) {
    segue_event event = {SEGUE_EVENT_BUTTON_DOWN, segue_button_code(button)};
    segue_send(runtime, &event, nullptr);
    assert_int_equal(segue_step(runtime, tick_count), SEGUE_OK);
    event.type = SEGUE_EVENT_BUTTON_UP;
    segue_send(runtime, &event, nullptr);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
}

static const char *format_demo_state(test_fixture *fixture, segue_runtime *runtime) {
    fixture->log[0] = '\0';
    segue_eval(runtime, "print(table.concat(segue.screens.names(), ' '), segue.state.round.lit)");
    return fixture->log;
}

static void resumes_a_level_from_its_saved_state(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = start_demo(fixture);
    for (int i = 0; i < 3; i++) hold_button(runtime, "key:return", 50);
    hold_button(runtime, "key:up", 20);
    hold_button(runtime, "key:right", 40);
    assert_string_equal(format_demo_state(fixture, runtime), "night title levels level hud\t1\n");
    /* The level resumes with exactly one pause screen, regardless of the number of restarts. */
    for (int i = 0; i < 2; i++) {
        segue_destroy(runtime);
        runtime = start_demo(fixture);
        assert_string_equal(format_demo_state(fixture, runtime),
                            "night title levels level hud pause\t1\n");
    }
    hold_button(runtime, "key:return", 1);
    hold_button(runtime, "key:up", 20);
    hold_button(runtime, "key:right", 40);
    assert_string_equal(format_demo_state(fixture, runtime), "night title levels level hud\t2\n");
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(resumes_a_level_from_its_saved_state)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
