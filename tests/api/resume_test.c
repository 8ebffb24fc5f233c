/* Tests of `resume = true`, which saves the screen stack and restores it in the next run. */
#include "support.h"

#include <segue/host.h>
#include <segue/reload.h>
#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_game(test_fixture *fixture, const char *level_name) {
    char game_source[512];
    snprintf(game_source, sizeof game_source,
             "return { id = 'g', resume = true, main = 'main.lua', start = 'title', screens = {\n"
             "  title = { script = 's.lua' }, %s = { script = 's.lua', overlays = { 'hud' } },\n"
             "  hud = { script = 's.lua', kind = 'overlay' },\n"
             "  dialog = { script = 's.lua', kind = 'popup' } } }",
             level_name);
    write_text(fixture, "game.lua", game_source);
}

static segue_runtime *start_game(test_fixture *fixture) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    segue_step(runtime, 1);
    return runtime;
}

static void eval_and_step(segue_runtime *runtime, const char *source) {
    if (segue_eval(runtime, source) != SEGUE_OK) fail_msg("%s", segue_last_error(runtime));
    segue_step(runtime, 1);
}

static segue_runtime *play_first_run(test_fixture *fixture) {
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    write_game(fixture, "level");
    write_text(fixture, "main.lua", "segue.state.score, segue.state.hint = 0, true");
    write_text(fixture, "s.lua",
               "return { load = function(self, params, snapshot)\n"
               "  assert(not (snapshot and segue.state.shouldFail))\n"
               "  print(self.screen.name, params.index, snapshot and snapshot.id)\n"
               "  self.id = snapshot and snapshot.id or segue.getTick() .. self.screen.name end,\n"
               "  snapshot = function(self) return { id = self.id } end }");
    segue_runtime *runtime = start_game(fixture);
    eval_and_step(runtime, "segue.screens.push('level', { index = 1 })");
    eval_and_step(runtime, "segue.screens.push('level', { index = 2 })");
    eval_and_step(runtime,
                  "segue.screens.push('dialog') segue.state.score, segue.state.hint = 7, nil");
    return runtime;
}

#define LOG_WITHOUT_POPUP                                                                          \
    "title\tnil\t1title\nlevel\t1\t2level\nhud\tnil\t2hud\nlevel\t2\t3level\nhud\tnil\t3hud\n"
static const char RESUMED_LOG[] = LOG_WITHOUT_POPUP "dialog\tnil\t4dialog\n";
static const char NEW_GAME_LOG[] = "title\tnil\tnil\n";

static void assert_next_run_log(test_fixture *fixture, const char *expected) {
    segue_runtime *runtime = start_game(fixture);
    assert_string_equal(fixture->log, expected);
    segue_destroy(runtime);
}

static void restores_the_stack_params_state_and_snapshots(void **state) {
    test_fixture *fixture = *state;
    segue_destroy(play_first_run(fixture));
    write_text(fixture, "main.lua",
               "segue.state.score, segue.state.hint, segue.state.added = 0, true, 1");
    segue_runtime *runtime = start_game(fixture);
    assert_string_equal(fixture->log, RESUMED_LOG);
    eval_and_step(runtime, "local state = segue.state\n"
                           "assert(state.score == 7 and state.hint == nil and state.added == 1)");
    fixture->log[0] = '\0';
    eval_and_step(runtime, "segue.screens.push('dialog')");
    assert_string_equal(fixture->log, "dialog\tnil\tnil\n");
    eval_and_step(runtime, "segue.screens.pop()");
    segue_destroy(runtime);
    assert_next_run_log(fixture, RESUMED_LOG);
}

static void saves_the_resume_state_on_suspend(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *suspended_runtime = play_first_run(fixture);
    assert_int_equal(segue_suspend(suspended_runtime), SEGUE_OK);
    assert_next_run_log(fixture, RESUMED_LOG);
    segue_destroy(suspended_runtime);
}

static void omits_the_popup_on_quit_and_does_not_resume_an_empty_stack(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = play_first_run(fixture);
    eval_and_step(runtime, "segue.quit()");
    segue_destroy(runtime);
    runtime = start_game(fixture);
    assert_string_equal(fixture->log, LOG_WITHOUT_POPUP);
    eval_and_step(runtime, "segue.screens.reset({})");
    segue_destroy(runtime);
    assert_next_run_log(fixture, NEW_GAME_LOG);
}

static void starts_a_new_game_when_resume_fails(void **state) {
    test_fixture *fixture = *state;
    segue_destroy(play_first_run(fixture));
    write_game(fixture, "renamedLevel");
    segue_runtime *runtime = start_game(fixture);
    assert_contains(fixture->log, "the saved screen 'level' is no longer defined");
    assert_contains(fixture->log, NEW_GAME_LOG);
    eval_and_step(runtime, "segue.state.shouldFail = true");
    segue_destroy(runtime);
    runtime = start_game(fixture);
    assert_true(segue_is_halted(runtime));
    segue_destroy(runtime);
    assert_next_run_log(fixture, NEW_GAME_LOG);
    runtime = start_game(fixture);
    segue_step(runtime, 200);
    eval_and_step(runtime, "segue.screens.register('failing', { script = { update = error } })\n"
                           "segue.screens.push('failing')");
    segue_destroy(runtime);
    assert_next_run_log(fixture, NEW_GAME_LOG);
}

static void preserves_the_previous_save_when_a_run_cannot_be_saved(void **state) {
    test_fixture *fixture = *state;
    segue_destroy(play_first_run(fixture));
    segue_runtime *runtime = start_game(fixture);
    eval_and_step(runtime, "segue.screens.reset('title') segue.state.callback = print");
    segue_destroy(runtime);
    assert_contains(fixture->log, "function");
    runtime = start_game(fixture);
    segue_step(runtime, 300);
    eval_and_step(runtime, "segue.screens.register('failing', { script = { update = error } })");
    eval_and_step(runtime, "segue.screens.reset('failing')");
    assert_true(segue_is_halted(runtime));
    segue_destroy(runtime);
    assert_next_run_log(fixture, RESUMED_LOG);
}

static void records_the_resume_state_unless_fresh_is_set(void **state) {
    test_fixture *fixture = *state;
    segue_destroy(play_first_run(fixture));
    fixture->config.record = SEGUE_RECORD_CHECKED;
    for (int is_fresh = 0; is_fresh < 2; is_fresh++) {
        fixture->config.fresh = is_fresh;
        segue_runtime *runtime = start_game(fixture);
        assert_string_equal(fixture->log, is_fresh ? NEW_GAME_LOG : RESUMED_LOG);
        segue_recording recording;
        require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);
        fixture->config.replay = &(segue_replay){"run.rec", recording.text, recording.size};
        fixture->config.fresh = !is_fresh;
        assert_next_run_log(fixture, is_fresh ? NEW_GAME_LOG : RESUMED_LOG);
        fixture->config.replay = nullptr;
        segue_destroy(runtime);
    }
}

static void overwrites_a_corrupt_resume_save(void **state) {
    test_fixture *fixture = *state;
    segue_destroy(play_first_run(fixture));
    write_text(fixture, "segue/g/segue-resume.save", "corrupt data");
    segue_destroy(play_first_run(fixture));
    assert_next_run_log(fixture, RESUMED_LOG);
}

static void restores_screens_atomically_despite_a_slow_load(void **state) {
    test_fixture *fixture = *state;
    segue_destroy(play_first_run(fixture));
    write_image(fixture, "large.tga", 600, 600, 0xFF0000FF);
    write_text(
        fixture, "game.lua",
        "return { id = 'g', resume = true, start = 'title',\n"
        "  assets = { large = { texture = 'large.tga' } }, screens = {\n"
        "  title = { script = 's.lua' }, level = { script = 's.lua', overlays = { 'hud' } },\n"
        "  hud = { script = 's.lua', kind = 'overlay' },\n"
        "  dialog = { script = 's.lua', kind = 'popup', assets = { 'large' } } } }");
    fixture->config.allocate = nullptr;
    fixture->config.loading = SEGUE_LOAD_ON_WORKER;
    segue_runtime *runtime = start_game(fixture);
    while (segue_screen_count(runtime) == 0) require(segue_step(runtime, 1) == SEGUE_OK);
    assert_string_equal(fixture->log, RESUMED_LOG);
    segue_destroy(runtime);
}

static void avoids_duplicating_screens_pushed_by_load(void **state) {
    test_fixture *fixture = *state;
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    write_game(fixture, "level");
    write_text(fixture, "main.lua", "");
    write_text(fixture, "s.lua",
               "return { load = function(self) if self.screen.name ~= 'title' then return end\n"
               "  segue.screens.push('hud')\n"
               "  segue.timer.task(function() print(segue.timer.ask('dialog')) end) end }");
    for (int run_index = 0; run_index < 3; run_index++) {
        segue_runtime *runtime = start_game(fixture);
        segue_step(runtime, 2);
        assert_int_equal(segue_screen_count(runtime), 3);
        if (run_index == 2) eval_and_step(runtime, "segue.screens.pop('yes')");
        segue_step(runtime, 2);
        assert_string_equal(fixture->log, run_index == 2 ? "yes\tdialog\n" : "");
        segue_destroy(runtime);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(restores_the_stack_params_state_and_snapshots),
        FIXTURE_TEST(saves_the_resume_state_on_suspend),
        FIXTURE_TEST(omits_the_popup_on_quit_and_does_not_resume_an_empty_stack),
        FIXTURE_TEST(starts_a_new_game_when_resume_fails),
        FIXTURE_TEST(preserves_the_previous_save_when_a_run_cannot_be_saved),
        FIXTURE_TEST(records_the_resume_state_unless_fresh_is_set),
        FIXTURE_TEST(overwrites_a_corrupt_resume_save),
        FIXTURE_TEST(restores_screens_atomically_despite_a_slow_load),
        FIXTURE_TEST(avoids_duplicating_screens_pushed_by_load)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
