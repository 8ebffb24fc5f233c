/* Tests of recording and replay, including invalid recordings. */
#include "support.h"

#include <segue/input.h>
#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GAME_SOURCE[] =
    "return { id = 'g', start = 'a', scale = 'expand', transition = { on = 0.1 },\n"
    "  screens = { a = { script = 'a.lua' }, b = { script = 'a.lua', kind = 'popup' } } }";

/* A screen that hashes all its inputs into `self.hash`. */
static const char SCRIPT_FORMAT[] =
    "local SPEED = %d\n"
    "local Screen = {}\n"
    "function Screen:load() self.hash, self.objects = 0, {} end\n"
    "function Screen:hashValues(...) for _, value in ipairs({ ... }) do\n"
    "  for _, byte in ipairs({ tostring(value):byte(1, -1) }) do\n"
    "    self.hash = self.hash * 31 + byte end end end\n"
    "function Screen:resize(width, height)\n"
    "  self:hashValues(width, height, segue.window.getSafeArea()) end\n"
    "function Screen:lowMemory()\n"
    "  self:hashValues(collectgarbage('count'), segue.assets.stats().count) end\n"
    "function Screen:handleInput(input)\n"
    "  self:hashValues(input:text(), input:axis('leftx'), input:held('accept'),\n"
    "    segue.locale.get(), input:mouse())\n"
    "  self:hashValues(input:anyPressed() or '', segue.window.getFullscreen(),\n"
    "    #segue.input.pads(), input:wheel())\n"
    "  for _, pointer in ipairs(input:pointers()) do\n"
    "    self:hashValues(pointer.phase, pointer.x, pointer.y) end\n"
    "end\n"
    "function Screen:update()\n"
    "  self.objects[{}] = math.random(100)\n"
    "  for object, value in pairs(self.objects) do\n"
    "    self:hashValues(object); if value > 10 then self.objects[object] = nil end end\n"
    "  if segue.getTick() > 100 then self.x = (self.x or 0) + SPEED end\n"
    "end\n"
    "function Screen:unload() print(self.hash, segue.state.text) end\n"
    "return Screen";

static void write_game(test_fixture *fixture, int speed) {
    char script[2048];
    snprintf(script, sizeof script, SCRIPT_FORMAT, speed);
    write_text(fixture, "game.lua", GAME_SOURCE);
    write_text(fixture, "a.lua", script);
}

static void send_random_input(segue_runtime *runtime, uint64_t *seed) {
    static const char *const EVAL_SOURCES[] = {
        "segue.screens.push('b')", "if #segue.screens.names() > 1 then segue.screens.pop() end",
        "segue.state.text = '\"\\\\ \\n'\n-- é", "error('x')"};
    int action = generate_random_below(seed, 40);
    if (action == 0)
        segue_resize(runtime, 100 + generate_random_below(seed, 900),
                     100 + generate_random_below(seed, 900));
    if (action == 1) segue_low_memory(runtime);
    if (action == 2)
        segue_set_insets(runtime, generate_random_below(seed, 50), 0, 0,
                         generate_random_below(seed, 50));
    if (action == 2) segue_set_fullscreen(runtime, generate_random_below(seed, 2));
    if (action == 3) segue_eval(runtime, EVAL_SOURCES[generate_random_below(seed, 4)]);
    segue_event event = {(segue_event_type)generate_random_below(seed, SEGUE_EVENT_FOCUS_LOST + 1),
                         .device = generate_random_below(seed, 3) - 1};
    event.code = generate_random_below(seed, event.type == SEGUE_EVENT_PAD_AXIS ? SEGUE_AXIS_COUNT
                                             : generate_random_below(seed, 2)   ? 150
                                                                                : 2);
    event.x = (float)(generate_random_below(seed, 200000) - 100000) /
              (generate_random_below(seed, 2) ? 7.0F : 99991.0F);
    event.y = (float)generate_random_below(seed, 100000) / 333;
    for (int i = generate_random_below(seed, 4); i-- > 0;)
        event.text[i] = "a \"\\\n#\xC3"[generate_random_below(seed, 7)];
    assert_int_equal(segue_send(runtime, &event, nullptr), SEGUE_OK);
}

/* Returns the recording's text, which the caller frees. The log ends with the output of
 * `unload`. */
static char *record_run(test_fixture *fixture, uint64_t seed, int frame_count) {
    segue_config config = fixture->config;
    config.seed = seed * 0x9E3779B97F4A7C15U;
    config.locale = "fi-FI";
    config.record = SEGUE_RECORD_CHECKED;
    fixture->log[0] = '\0';
    segue_runtime *runtime;
    require(segue_create(&config, &runtime) == SEGUE_OK);
    for (int frame = 0; frame < frame_count; frame++) {
        assert_int_equal(segue_advance(runtime, generate_random_below(&seed, 50) / 1000.0),
                         SEGUE_OK);
        for (int i = generate_random_below(&seed, 5); i > 0; i--) send_random_input(runtime, &seed);
    }
    segue_recording recording;
    require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);
    char *text = strndup(recording.text, recording.size);
    require(text);
    segue_destroy(runtime);
    return text;
}

static segue_status replay_recording(test_fixture *fixture, const char *text, size_t size,
                                     bool is_unchecked) {
    segue_config config = fixture->config;
    config.replay = &(segue_replay){"run.rec", text, size, is_unchecked};
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    segue_status status = segue_create(&config, &runtime);
    /* A corrupt number can specify any tick count, so the replay is limited to 1000 ticks. */
    if (status == SEGUE_OK && segue_get_replay_progress(runtime).playing)
        status = segue_step(runtime, 1000);
    segue_destroy(runtime);
    return status;
}

static void replays_random_runs_to_the_same_state(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 1);
    for (uint64_t seed = 1; seed <= 30; seed++) {
        char *text = record_run(fixture, seed, (int)(seed - 1) * 7),
             *recorded_log = strdup(fixture->log);
        require(recorded_log);
        if (replay_recording(fixture, text, strlen(text), false) != SEGUE_OK)
            fail_msg("%s", fixture->log);
        assert_string_equal(fixture->log, recorded_log);
        free(recorded_log);
        free(text);
    }
}

static void reports_the_tick_and_screen_of_a_divergence(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 1);
    char *text = record_run(fixture, 3, 200);
    write_game(fixture, 2);
    assert_int_equal(replay_recording(fixture, text, strlen(text), false), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "state mismatch with the recording at tick 120: in screen '");
    assert_contains(fixture->log, "last matched at tick 60");
    assert_int_equal(replay_recording(fixture, text, strlen(text), true), SEGUE_OK);
    write_text(fixture, "a.lua", "return { load = function(self) self.screen:exit() end }");
    assert_int_equal(replay_recording(fixture, text, strlen(text), false), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "at tick 1: in screen 'a' and in math.random");
    free(text);
}

static void rejects_a_recording_truncated_at_any_offset(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 1);
    char *text = record_run(fixture, 4, 12);
    size_t size = strlen(text);
    for (size_t truncated_size = 0; truncated_size + 1 < size; truncated_size++) {
        assert_int_equal(replay_recording(fixture, text, truncated_size, false), SEGUE_ERROR_GAME);
        assert_contains(fixture->log, truncated_size <= 16 ? "run.rec:1: not a Segue recording"
                                                           : "the recording is truncated");
    }
    assert_int_equal(replay_recording(fixture, text, size - 1, false), SEGUE_OK);
    free(text);
}

static void handles_a_corrupt_recording_without_crashing(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 1);
    char *text = record_run(fixture, 5, 12);
    size_t size = strlen(text);
    uint64_t seed = 6;
    int rejection_count = 0;
    for (int iteration = 0; iteration < 600; iteration++) {
        char *corrupted_byte = text + generate_random_below(&seed, (int)size),
             original_byte = *corrupted_byte;
        *corrupted_byte = " \n\"\\9-.x"[generate_random_below(&seed, 9)];
        rejection_count += replay_recording(fixture, text, size, false) != SEGUE_OK;
        *corrupted_byte = original_byte;
    }
    assert_in_range(rejection_count, 300, 600);
    free(text);
}

static void reports_why_a_recording_is_invalid(void **state) {
    static const char *const CASES[][2] = {
        {"segue recording 2\nunknown entry\n", "run.rec:1: unsupported recording format version 2, "
                                               "expected 1; use a newer"},
        {"\x89PNG", "run.rec:1: not a Segue recording"},
        {"segue recording 1\ngame other\n0 done\n",
         "the recording is of game 'other', expected 'g'"},
        {"segue recording 1\ngame g\n5 down key:invalid\n9 done\n",
         "run.rec:3: invalid recording: expected a button name, got 'key:invalid'"},
        {"segue recording 1\ngame g\n5 blur\n4 blur\n9 done\n",
         "run.rec:4: invalid recording: expected tick numbers in ascending order, got '4'"},
        {"segue recording 1\ngame g\n1 check b 0 segue.state 0 math.random 0\n1 done\n",
         "the stack is { a }, expected { b }"},
    };
    test_fixture *fixture = *state;
    write_game(fixture, 1);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_int_equal(replay_recording(fixture, CASES[i][0], strlen(CASES[i][0]), false),
                         SEGUE_ERROR_GAME);
        assert_contains(fixture->log, CASES[i][1]);
    }
    const char *windows_recording = "\xEF\xBB\xBFsegue recording 1\r\ngame g\r\n\r\n# a "
                                    "comment\r\n2 text \"a b\"\r\n3 done\r\n";
    assert_int_equal(replay_recording(fixture, windows_recording, strlen(windows_recording), false),
                     SEGUE_OK);
}

static void replays_a_load_delay_for_the_same_request(void **state) {
    test_fixture *fixture = *state;
    write_image(fixture, "small.tga", 4, 4, 0);
    write_image(fixture, "large.tga", 600, 600, 0);
    write_text(fixture, "a.lua",
               "return { load = function(self) print(self.screen.name, segue.getTick()) end }");
    write_text(
        fixture, "game.lua",
        "return { start = 'a',\n"
        "  assets = { small = { texture = 'small.tga' }, large = { texture = 'large.tga' } },\n"
        "  screens = { a = { script = 'a.lua', assets = { 'small' } },\n"
        "    b = { script = 'a.lua', assets = { 'large' } } } }");
    fixture->config.allocate = nullptr;
    fixture->config.loading = SEGUE_LOAD_ON_WORKER;
    fixture->config.record = SEGUE_RECORD_CHECKED;
    segue_runtime *runtime, *replay_runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    segue_eval(runtime, "segue.assets.texture('small') segue.screens.push('b')");
    while (segue_screen_count(runtime) < 2) require(segue_step(runtime, 1) == SEGUE_OK);
    char *recorded_log = strdup(fixture->log);
    segue_recording recording;
    require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);
    fixture->config.replay = &(segue_replay){"run.rec", recording.text, recording.size};
    fixture->log[0] = '\0';
    require(segue_create(&fixture->config, &replay_runtime) == SEGUE_OK);
    while (segue_get_replay_progress(replay_runtime).playing)
        require(segue_step(replay_runtime, 1) == SEGUE_OK);
    assert_string_equal(fixture->log, recorded_log);
    free(recorded_log);
    segue_destroy(replay_runtime);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(replays_random_runs_to_the_same_state),
        FIXTURE_TEST(reports_the_tick_and_screen_of_a_divergence),
        FIXTURE_TEST(rejects_a_recording_truncated_at_any_offset),
        FIXTURE_TEST(handles_a_corrupt_recording_without_crashing),
        FIXTURE_TEST(reports_why_a_recording_is_invalid),
        FIXTURE_TEST(replays_a_load_delay_for_the_same_request),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
