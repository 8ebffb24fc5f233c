/* Tests of widgets and stock screens that require a host or multiple runs. */
#include "support.h"

#include <segue/input.h>
#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GAME_SOURCE[] =
    "return { id = 'g', start = 'options', main = 'main.lua', actions = { jump = 'key:j' },\n"
    "  languages = { de = 'strings.lua', en = 'strings.lua' }, language = 'en',\n"
    "  screens = { options = { stock = 'options', volumes = { 'music' },\n"
    "    settings = { { name = 'zoom', default = 2, max = 4, step = 1 } } } } }";
static const char PRINT_OPTIONS[] =
    "print(('%.2f'):format(segue.audio.getVolume('music')), segue.window.getFullscreen(),\n"
    "  segue.locale.get(), segue.state.options.zoom, segue.input.bindings('jump')[1])";

static segue_runtime *create_runtime(test_fixture *fixture) {
    write_text(fixture, "game.lua", GAME_SOURCE);
    write_text(fixture, "main.lua", "segue.audio.setVolume('music', 0.5)");
    write_text(fixture, "strings.lua", "return { a = 'a' }");
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static const char *print_options_and_destroy(test_fixture *fixture, segue_runtime *runtime) {
    fixture->log[0] = '\0';
    assert_int_equal(segue_eval(runtime, PRINT_OPTIONS), SEGUE_OK);
    segue_destroy(runtime);
    return fixture->log;
}

static void change_all_options(segue_runtime *runtime) {
    static const char *const KEYS[] = {"key:left",   "key:down", "key:return", "key:down",
                                       "key:left",   "key:down", "key:right",  "key:down",
                                       "key:return", "key:k"};
    for (size_t i = 0; i < 2 * sizeof KEYS / sizeof *KEYS; i++) {
        segue_event event = {i % 2 ? SEGUE_EVENT_BUTTON_UP : SEGUE_EVENT_BUTTON_DOWN,
                             segue_button_code(KEYS[i / 2])};
        bool has_changed;
        segue_send(runtime, &event, nullptr);
        assert_int_equal(segue_step(runtime, 7), SEGUE_OK);
        assert_int_equal(segue_frame_changed(runtime, 800, 600, &has_changed), SEGUE_OK);
    }
}

static void applies_saved_options_at_startup(void **state) {
    test_fixture *fixture = *state;
    assert_string_equal(print_options_and_destroy(fixture, create_runtime(fixture)),
                        "0.50\tfalse\ten\t2\tkey:j\n");
    segue_runtime *runtime = create_runtime(fixture);
    change_all_options(runtime);
    segue_destroy(runtime);
    assert_string_equal(print_options_and_destroy(fixture, create_runtime(fixture)),
                        "0.45\ttrue\tde\t3\tkey:k\n");
}

static void ignores_invalid_saved_options(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    segue_eval(runtime, "segue.save.write('options', { volumes = { music = 'loud', [{}] = 1 },\n"
                        "  fullscreen = 1, language = 'fr', settings = { zoom = 9 },\n"
                        "  bindings = { jump = { 'key:none' }, removedAction = { 'key:a' } } })");
    segue_destroy(runtime);
    assert_string_equal(print_options_and_destroy(fixture, create_runtime(fixture)),
                        "0.50\tfalse\ten\t2\tkey:j\n");
}

static void replays_a_rendered_run_without_rendering(void **state) {
    test_fixture *fixture = *state;
    fixture->config.record = SEGUE_RECORD_CHECKED;
    segue_runtime *runtime = create_runtime(fixture);
    change_all_options(runtime);
    segue_recording recording;
    require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);
    char *text = strndup(recording.text, recording.size);
    fixture->config.replay = &(segue_replay){"run.rec", text, recording.size};
    segue_destroy(runtime);
    runtime = create_runtime(fixture);
    assert_int_equal(segue_step(runtime, 140), SEGUE_OK);
    assert_string_equal(print_options_and_destroy(fixture, runtime), "0.45\ttrue\tde\t3\tkey:k\n");
    fixture->config.replay = nullptr;
    free(text);
}

static void captures_the_pointer_only_over_overlay_widgets(void **state) {
    test_fixture *fixture = *state;
    write_text(fixture, "game.lua",
               "return { start = 'a', screens = {\n"
               "  a = { script = 'a.lua', kind = 'overlay', input = true } } }");
    write_text(fixture, "a.lua",
               "return { widgets = function() return segue.ui.label('Score'),\n"
               "  segue.ui.button({ 'Pause', anchor = 'topLeft' }) end }");
    fixture->config.embedded = true;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(segue_step(runtime, 60), SEGUE_OK);
    bool is_captured;
    segue_send(runtime, &(segue_event){SEGUE_EVENT_TOUCH_BEGAN, .x = 9, .y = 9}, &is_captured);
    assert_true(is_captured);
    segue_send(runtime, &(segue_event){SEGUE_EVENT_TOUCH_BEGAN, .x = 400, .y = 300}, &is_captured);
    assert_false(is_captured);
    segue_destroy(runtime);
}

static void assert_file_contents(const test_fixture *fixture, const char *name,
                                 const char *expected) {
    char *text = read_file(get_fixture_path(fixture, name), &(size_t){});
    assert_string_equal(text, expected);
    free(text);
}

static void backs_up_corrupt_options_and_preserves_a_newer_format(void **state) {
    static const char *const SAVE_CONTENTS[] = {"first", "second", "segue save 2\n"};
    test_fixture *fixture = *state;
    for (size_t i = 0; i < 3; i++) {
        segue_runtime *runtime = create_runtime(fixture);
        segue_eval(runtime, "segue.save.write('options', {}) segue.save.write('options', {})");
        segue_destroy(runtime);
        write_text(fixture, "segue/g/options.save", SAVE_CONTENTS[i]);
        runtime = create_runtime(fixture);
        change_all_options(runtime);
        segue_destroy(runtime);
        if (i < 2)
            assert_string_equal(print_options_and_destroy(fixture, create_runtime(fixture)),
                                "0.45\ttrue\tde\t3\tkey:k\n");
    }
    assert_file_contents(fixture, "segue/g/options.save.damaged", SAVE_CONTENTS[0]);
    assert_file_contents(fixture, "segue/g/options.save.damaged2", SAVE_CONTENTS[1]);
    assert_file_contents(fixture, "segue/g/options.save", SAVE_CONTENTS[2]);
}

static void retries_a_failed_options_save_on_exit(void **state) {
    test_fixture *fixture = *state;
    write_text(fixture, "segue", "a regular file at the save directory's path");
    segue_runtime *runtime = create_runtime(fixture);
    change_all_options(runtime);
    assert_int_equal(segue_step(runtime, 120), SEGUE_OK);
    fixture->log[0] = '\0';
    assert_int_equal(segue_step(runtime, 120), SEGUE_OK);
    assert_string_equal(fixture->log, "");
    assert_int_equal(remove(get_fixture_path(fixture, "segue")), 0);
    segue_destroy(runtime);
    assert_string_equal(print_options_and_destroy(fixture, create_runtime(fixture)),
                        "0.45\ttrue\tde\t3\tkey:k\n");
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(applies_saved_options_at_startup),
        FIXTURE_TEST(ignores_invalid_saved_options),
        FIXTURE_TEST(replays_a_rendered_run_without_rendering),
        FIXTURE_TEST(captures_the_pointer_only_over_overlay_widgets),
        FIXTURE_TEST(backs_up_corrupt_options_and_preserves_a_newer_format),
        FIXTURE_TEST(retries_a_failed_options_save_on_exit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
