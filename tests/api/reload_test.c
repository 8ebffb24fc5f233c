/* Tests of hot reload and restart. */
#include "support.h"

#include <segue/input.h>
#include <segue/reload.h>
#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_screen(test_fixture *fixture, int initial_value, const char *update_body) {
    char script[512];
    snprintf(script, sizeof script,
             "local Screen, unused = {}, { %d }\n"
             "function Screen:load(params) self.value = (params.value or %d) + #unused - 1 end\n"
             "function Screen:handleInput(input) if input:pressed('accept') then\n"
             "  self.screen:emit('go', { value = self.value * 2 }) end end\n"
             "function Screen:update() segue.state.topScreen = self %s end\n"
             "return Screen",
             initial_value, initial_value, update_body);
    write_text(fixture, "a.lua", script);
}

static segue_runtime *create_runtime(test_fixture *fixture) {
    write_text(fixture, "game.lua",
               "return { start = 'a', transition = 'none', screens = { a = { script = 'a.lua', on "
               "= { go = { push = 'a' } } } } }");
    write_screen(fixture, 1, "");
    fixture->config.reload = true;
    fixture->config.record = SEGUE_RECORD_INPUT;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static void push_screens(segue_runtime *runtime, int screen_count) {
    for (int i = 0; i < 2 * screen_count; i++) {
        segue_send(runtime,
                   &(segue_event){i % 2 ? SEGUE_EVENT_BUTTON_UP : SEGUE_EVENT_BUTTON_DOWN,
                                  segue_button_code("key:space")},
                   nullptr);
        assert_int_equal(segue_step(runtime, 3), SEGUE_OK);
    }
}

static const char *capture_output(test_fixture *fixture, segue_runtime *runtime,
                                  const char *source) {
    fixture->log[0] = '\0';
    assert_int_equal(segue_eval(runtime, source), SEGUE_OK);
    return fixture->log;
}

static const char PRINT_STATE[] =
    "print(segue.getTick(), #segue.screens.names(), segue.state.topScreen.value)";

static void replays_recorded_input_with_new_code_on_restart(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    push_screens(runtime, 5);
    assert_string_equal(capture_output(fixture, runtime, PRINT_STATE), "30\t6\t32\n");

    /* The first replay fails midway. The second must still have all the recorded input. */
    write_screen(fixture, 3, "assert(self.value < 20)");
    assert_int_equal(segue_restart(&runtime, true), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1000), SEGUE_ERROR_GAME);
    write_screen(fixture, 3, "");
    assert_int_equal(segue_restart(&runtime, true), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1000), SEGUE_OK);
    assert_string_equal(capture_output(fixture, runtime, PRINT_STATE), "30\t6\t96\n");

    write_text(fixture, "game.lua", "return {");
    assert_int_equal(segue_restart(&runtime, false), SEGUE_ERROR_GAME);
    assert_string_equal(capture_output(fixture, runtime, PRINT_STATE), "30\t6\t96\n");
    segue_destroy(runtime);
}

static void restarts_a_screen_with_its_params(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    push_screens(runtime, 2);
    write_screen(fixture, 1, "self.value = self.value + 1 assert(self.value < 7)");
    assert_int_equal(segue_reload(runtime, "a.lua"), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 9), SEGUE_ERROR_GAME);
    assert_true(segue_is_halted(runtime));
    segue_send(runtime, &(segue_event){SEGUE_EVENT_BUTTON_DOWN, segue_button_code("key:space")},
               nullptr);
    assert_int_equal(segue_restart_screen(runtime), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 2), SEGUE_OK);
    assert_string_equal(capture_output(fixture, runtime, PRINT_STATE), "17\t3\t6\n");
    segue_destroy(runtime);
}

static void preserves_a_font_handle_on_reload(void **state) {
    test_fixture *fixture = *state;
    size_t size;
    char *font = read_file(SOURCE_DIR "/content/fonts/DejaVuSans.ttf", &size);
    write_bytes(fixture, "f.ttf", font, size);
    segue_runtime *runtime = create_runtime(fixture);
    static const char PRINT_METRICS[] = "font = font or segue.assets.font('f.ttf', 100) "
                                        "print(font:getHeight(), font:getWidth('H'))";
    assert_string_equal(capture_output(fixture, runtime, PRINT_METRICS), "116\t75\n");
    write_bytes(fixture, "f.ttf", font, size / 2);
    assert_int_equal(segue_reload(runtime, "f.ttf"), SEGUE_ERROR_GAME);
    assert_string_equal(capture_output(fixture, runtime, PRINT_METRICS), "116\t75\n");

    /* Doubling unitsPerEm, which follows the magic number in the `head` table, halves the
     * metrics. */
    char *magic_number = font;
    while (memcmp(magic_number, "\x5F\x0F\x3C\xF5", 4) != 0) magic_number++;
    magic_number[6] = (char)(magic_number[6] * 2);
    write_bytes(fixture, "f.ttf", font, size);
    assert_int_equal(segue_reload(runtime, "f.ttf"), SEGUE_OK);
    assert_string_equal(capture_output(fixture, runtime, PRINT_METRICS), "58\t38\n");
    free(font);
    segue_destroy(runtime);
}

static void reloads_scripts_without_leaks(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    push_screens(runtime, 1);
    long block_counts[2];
    for (int iteration = 0; iteration < 2; iteration++) {
        for (int i = 0; i < 200; i++) {
            write_screen(fixture, i, i % 5 ? "" : "(");
            assert_int_equal(segue_reload(runtime, "a.lua") == SEGUE_OK, i % 5 != 0);
            assert_int_equal(segue_reload(runtime, "game.lua"), SEGUE_OK);
        }
        capture_output(fixture, runtime, "collectgarbage() collectgarbage()");
        block_counts[iteration] = fixture->live_block_count;
    }
    assert_in_range(block_counts[1], 1, block_counts[0] + 20);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(replays_recorded_input_with_new_code_on_restart),
        FIXTURE_TEST(restarts_a_screen_with_its_params),
        FIXTURE_TEST(preserves_a_font_handle_on_reload),
        FIXTURE_TEST(reloads_scripts_without_leaks),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
