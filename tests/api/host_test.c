/* Tests of the public C API, through the shared library. */
#include "support.h"

#include <math.h>
#include <segue/host.h>
#include <segue/input.h>
#include <string.h>

static const char GAME_SOURCE[] =
    "return { start = 'a', transition = 'none', title = 'A', size = { 40, 30 },\n"
    "  screens = { a = { script = 'a.lua' }, b = { host = true, kind = 'popup' } } }";

static segue_runtime *create_runtime(test_fixture *fixture, const char *script) {
    write_text(fixture, "game.lua", GAME_SOURCE);
    write_text(fixture, "a.lua", script);
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static void processes_input_and_eval_from_a_host(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(
        fixture, "return { handleInput = function(_, input) print(input:tapped()) end }");
    assert_string_equal(segue_get_window(runtime).title, "A");
    assert_int_equal(segue_render(runtime, 400, 300), SEGUE_OK);
    segue_send(runtime, &(segue_event){.type = SEGUE_EVENT_TOUCH_BEGAN, .x = 100, .y = 50},
               nullptr);
    segue_send(runtime, &(segue_event){.type = SEGUE_EVENT_TOUCH_ENDED, .x = 100, .y = 50},
               nullptr);
    assert_int_equal(segue_advance(runtime, 2.0 / 60), SEGUE_OK);
    assert_string_equal(fixture->log, "10\t5\nnil\n");

    assert_int_equal(segue_eval(runtime, "segue.screens.push('b')"), SEGUE_OK);
    assert_int_equal(segue_eval(runtime, "\nsegue.screens.push('c')"), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "eval:2: unknown screen 'c'");
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    assert_int_equal(segue_screen_count(runtime), 2);
    assert_string_equal(segue_screen_name(runtime, 1), "b");
    assert_null(segue_screen_name(runtime, 2));
    assert_false(segue_should_quit(runtime));
    segue_destroy(runtime);
}

static void logs_a_screen_error_once_and_halts(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(
        fixture, "local S = {}\nfunction S:update() error('test error') end\nreturn S");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(segue_advance(runtime, 0.1), SEGUE_ERROR_GAME);
        assert_contains(segue_last_error(runtime), "a.lua:2: test error");
    }
    assert_string_equal(fixture->log, "a.lua:2: test error\n    at a.lua:2\n");
    segue_destroy(runtime);
}

static void escapes_nul_bytes_in_printed_output(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture, "return {}");
    assert_int_equal(segue_eval(runtime, "print('\\0a\\0\\0b', 'c\\0')"), SEGUE_OK);
    assert_string_equal(fixture->log, "\\0a\\0\\0b\tc\\0\n");
    segue_destroy(runtime);
}

static void idles_on_an_empty_stack_when_embedded(void **state) {
    test_fixture *fixture = *state;
    for (int is_embedded = 0; is_embedded < 2; is_embedded++) {
        fixture->config.embedded = is_embedded;
        segue_runtime *runtime =
            create_runtime(fixture, "return { load = function(self) self.screen:exit() end }");
        assert_int_equal(segue_step(runtime, 3), SEGUE_OK);
        assert_int_equal(segue_should_quit(runtime), !is_embedded);
        segue_destroy(runtime);
    }
}

static void returns_an_error_status_for_invalid_calls(void **state) {
    test_fixture *fixture = *state;
    fixture->config.headless = false;
    segue_runtime *runtime = create_runtime(fixture, "return {}"), *uncreated_runtime;
    assert_int_equal(segue_create(nullptr, &uncreated_runtime), SEGUE_ERROR_CALL);
    assert_int_equal(segue_advance(nullptr, 1), SEGUE_ERROR_CALL);
    assert_int_equal(segue_advance(runtime, NAN), SEGUE_ERROR_CALL);
    assert_int_equal(segue_advance(runtime, -1), SEGUE_ERROR_CALL);
    assert_int_equal(segue_resize(runtime, 0, 1), SEGUE_ERROR_CALL);
    assert_int_equal(segue_eval(runtime, nullptr), SEGUE_ERROR_CALL);
    assert_int_equal(segue_render(runtime, 1, 1), SEGUE_ERROR_CALL);
    assert_contains(segue_last_error(runtime), "config.gl_loader");
    segue_destroy(runtime);
    segue_destroy(nullptr);
}

static void names_the_function_parameter_and_value_on_misuse(void **state) {
    segue_runtime *runtime = create_runtime(*state, "return {}");
    float samples[2];
    assert_int_equal(segue_read_audio(runtime, samples, 1, 1), SEGUE_ERROR_CALL);
    assert_string_equal(segue_last_error(runtime),
                        "segue_read_audio: `rate` must be 4000 to 384000 Hz, got 1");
    assert_int_equal(segue_read_audio(runtime, nullptr, 1, 48000), SEGUE_ERROR_CALL);
    assert_string_equal(segue_last_error(runtime), "segue_read_audio: `samples` must not be NULL");
    assert_int_equal(segue_push(runtime, nullptr, nullptr, nullptr), SEGUE_ERROR_CALL);
    assert_string_equal(segue_last_error(runtime), "segue_push: `name` must not be NULL");
    assert_int_equal(segue_step(runtime, -3), SEGUE_ERROR_CALL);
    assert_string_equal(segue_last_error(runtime),
                        "segue_step: `ticks` must not be negative, got -3");
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(processes_input_and_eval_from_a_host),
        FIXTURE_TEST(logs_a_screen_error_once_and_halts),
        FIXTURE_TEST(escapes_nul_bytes_in_printed_output),
        FIXTURE_TEST(idles_on_an_empty_stack_when_embedded),
        FIXTURE_TEST(returns_an_error_status_for_invalid_calls),
        FIXTURE_TEST(names_the_function_parameter_and_value_on_misuse),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
