/* Tests of scenes and timelines through the host API: allocations, replays and timeouts. */
#include "support.h"

#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Uses every node type and animation action. TARGET_Y is the target value of a tween, and is
 * observable only in a node's state. */
static const char SCRIPT_FORMAT[] =
    "local scene, tween, timer = segue.scene, segue.tween, segue.timer\n"
    "local TARGET_Y, HAS_CHURN, Screen = %d, %s, {}\n"
    "function Screen:load()\n"
    "  local sheet, loop = scene.sheet('a.png', 2, 2), { times = math.huge, yoyo = true }\n"
    "  self.root = scene.camera({ sortByY = true, scene.label({ text = 'Hi' }),\n"
    "    scene.tiles({ sheet = sheet, tiles = { { 1, 2 } } }),\n"
    "    scene.panel({ texture = 'a.png', border = 1, width = 9, clip = true }),\n"
    "    scene.node({ onDraw = function() segue.graphics.rectangle('fill', 0, 0, 5, 5) end }),\n"
    "    scene.emitter({ rate = 300, life = { 0.1, 0.2 }, spin = 1 }) })\n"
    "  for i = 1, 3 do\n"
    "    local sprite = self.root:add(scene.sprite({ sheet = sheet }))\n"
    "    sprite:play(nil, 60, loop)\n"
    "    tween.to(sprite, i / 10, { y = TARGET_Y }, loop)\n"
    "  end\n"
    "  self.value = 0\n"
    "  tween.sequence({ tween.to(self, 0.1, { value = 1 }), 0.1, function() end }, loop)\n"
    "  timer.task(function() while true do timer.wait(0.05) end end)\n"
    "  if HAS_CHURN then timer.every(0.02, function() self:spawnNodes() end) end\n"
    "end\n"
    "function Screen:spawnNodes()\n"
    "  local node = scene.sprite({ y = math.random(9), z = math.random(2), parent = self.root })\n"
    "  scene.node({ scene.sprite() })\n"
    "  timer.task(function()\n"
    "    timer.wait(tween.to(node, math.random(), { y = 0 }))\n"
    "    scene.emitter({ once = true, parent = self.root }):emit(5)\n"
    "    node:remove()\n"
    "  end)\n"
    "  segue.state.firstChild = self.root:getChildren()[1]\n"
    "end\n"
    "function Screen:draw() self.root:draw() if HAS_CHURN then collectgarbage() end end\n"
    "return Screen";

static void write_game(test_fixture *fixture, int target_y, bool has_churn) {
    char script[sizeof SCRIPT_FORMAT + 32];
    snprintf(script, sizeof script, SCRIPT_FORMAT, target_y, has_churn ? "true" : "false");
    write_image(fixture, "a.png", 4, 4, 0xFFFFFFFF);
    write_text(fixture, "a.lua", script);
    write_text(
        fixture, "game.lua",
        "return { start = 'a', transition = 'none', screens = { a = { script = 'a.lua' } } }");
    fixture->config.headless = false;
}

static segue_status run_frames(segue_runtime *runtime, int frame_count) {
    segue_status status = SEGUE_OK;
    bool has_changed;
    for (int frame = 0; frame < frame_count && status == SEGUE_OK; frame++) {
        status = segue_advance(runtime, 0.02);
        if (status == SEGUE_OK) status = segue_frame_changed(runtime, 100, 100, &has_changed);
    }
    return status;
}

static void runs_steady_state_frames_without_allocating(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 50, false);
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(run_frames(runtime, 200), SEGUE_OK);
    long initial_allocation_count = fixture->allocation_count;
    assert_int_equal(run_frames(runtime, 200), SEGUE_OK);
    assert_int_equal(fixture->allocation_count, initial_allocation_count);
    segue_destroy(runtime);
}

static segue_status replay_recording(test_fixture *fixture, const char *text) {
    segue_config config = fixture->config;
    config.replay = &(segue_replay){"run.rec", text, strlen(text)};
    segue_runtime *runtime;
    require(segue_create(&config, &runtime) == SEGUE_OK);
    segue_status status = segue_step(runtime, 300);
    segue_destroy(runtime);
    return status;
}

/* The recorded run draws and collects garbage in each frame; the replay does neither. */
static void replays_a_scene_and_detects_a_changed_tween(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 50, true);
    segue_config config = fixture->config;
    config.record = SEGUE_RECORD_CHECKED;
    config.seed = 77;
    segue_runtime *runtime;
    require(segue_create(&config, &runtime) == SEGUE_OK);
    assert_int_equal(run_frames(runtime, 200), SEGUE_OK);
    segue_recording recording;
    require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);
    char *text = strndup(recording.text, recording.size);
    require(text);
    segue_destroy(runtime);
    if (replay_recording(fixture, text) != SEGUE_OK) fail_msg("%s", fixture->log);
    write_game(fixture, 51, true);
    assert_int_equal(replay_recording(fixture, text), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "at tick 1: in screen 'a'");
    free(text);
}

static segue_status run_lifecycle(test_fixture *fixture) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    segue_status status = segue_create(&fixture->config, &runtime);
    if (status == SEGUE_OK) status = run_frames(runtime, 4);
    segue_destroy(runtime);
    return status;
}

static void handles_each_allocation_failure(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture, 50, true);
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    long startup_allocation_count = fixture->allocation_count;
    segue_destroy(runtime);
    fixture->allocation_count = 0;
    assert_int_equal(run_lifecycle(fixture), SEGUE_OK);
    long total_allocation_count = fixture->allocation_count;
    fixture->is_failure_persistent = true;
    long failure_count = sweep_allocation_failures(
        fixture, run_lifecycle, startup_allocation_count + 1, total_allocation_count);
    assert_true(failure_count > (total_allocation_count - startup_allocation_count) / 2);
}

static void aborts_an_infinite_loop_in_a_task_or_timer(void **state) {
    static const char *const LOOP_SOURCES[] = {
        "segue.timer.task(function() segue.timer.wait() while true do pcall(function()\n"
        "  while true do end end) end end)",
        "segue.timer.after(0, function()\n while true do end end)",
        "segue.timer.task(function() local _ <close> = setmetatable({}, { __close = function()\n"
        "  while true do end end }) segue.timer.wait(9) end):cancel()"};
    test_fixture *fixture = *state;
    write_game(fixture, 50, false);
    fixture->config.script_seconds = 0.2;
    for (size_t i = 0; i < sizeof LOOP_SOURCES / sizeof *LOOP_SOURCES; i++) {
        segue_runtime *runtime;
        require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
        fixture->log[0] = '\0';
        assert_int_equal(segue_eval(runtime, LOOP_SOURCES[i]), SEGUE_OK);
        assert_int_equal(segue_step(runtime, 2), SEGUE_ERROR_GAME);
        assert_contains(fixture->log, "eval:");
        assert_contains(fixture->log, "0.2 seconds");
        segue_destroy(runtime);
    }
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(runs_steady_state_frames_without_allocating),
                                       FIXTURE_TEST(replays_a_scene_and_detects_a_changed_tween),
                                       FIXTURE_TEST(handles_each_allocation_failure),
                                       FIXTURE_TEST(aborts_an_infinite_loop_in_a_task_or_timer)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
