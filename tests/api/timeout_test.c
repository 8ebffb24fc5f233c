/* Tests of scripts that exceed the timeout, the stack depth or the memory limit. */
#include "support.h"

#include <math.h>
#include <segue/host.h>
#include <segue/reload.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

constexpr double SHORT_TIMEOUT_SECONDS = 0.2;

static void write_screen(test_fixture *fixture, const char *callback, const char *body) {
    char source[1024];
    snprintf(source, sizeof source, "return { %s = function(self)\n%s\nend }", callback, body);
    write_text(fixture, "a.lua", source);
}

static segue_runtime *create_runtime(test_fixture *fixture, const char *callback,
                                     const char *body) {
    write_text(fixture, "game.lua",
               "return { start = 'a', screens = { a = { script = 'a.lua' } } }");
    write_screen(fixture, callback, body);
    fixture->config.reload = true;
    fixture->log[0] = '\0';
    segue_runtime *runtime;
    if (segue_create(&fixture->config, &runtime) != SEGUE_OK) fail_msg("%s", fixture->log);
    return runtime;
}

/* Asserts that `body` halts the game with an error that includes its line number and
 * `expected_message`, and that a reload recovers from the error. */
static void assert_script_aborted(test_fixture *fixture, const char *body,
                                  const char *expected_message) {
    segue_runtime *runtime = create_runtime(fixture, "handleInput", body);
    assert_int_equal(segue_step(runtime, 1000), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "a.lua:2: ");
    assert_contains(segue_last_error(runtime), expected_message);
    assert_contains(segue_last_error(runtime), "\n    at a.lua:2");
    write_screen(fixture, "handleInput",
                 "self.data = nil print(coroutine.wrap(tostring)('recovered'))");
    assert_int_equal(segue_reload(runtime, "a.lua"), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    assert_contains(fixture->log, "recovered");
    segue_destroy(runtime);
}

#define INFINITE_LOOP "function() while true do end end"
#define INFINITE_CLOSE_HANDLER                                                                     \
    "local guard <close> = setmetatable({}, { __close = " INFINITE_LOOP " }) "

static void aborts_an_infinite_loop_in_any_context(void **state) {
    static const char *const LOOP_SOURCES[] = {
        "while true do end",
        "::loop:: goto loop",
        "local function recurse() return recurse() end recurse()",
        "while true do local items = {} end",
        "while true do segue.getTick() end",
        "while true do pcall(" INFINITE_LOOP ") end",
        "while true do pcall(error) end",
        "while true do xpcall(" INFINITE_LOOP ", " INFINITE_LOOP ") end",
        "xpcall(error, " INFINITE_LOOP ") self.x = 1",
        "coroutine.wrap(" INFINITE_LOOP ")()",
        "while true do coroutine.resume(coroutine.create(" INFINITE_LOOP ")) end",
        "coroutine.wrap(function() while true do pcall(coroutine.wrap(" INFINITE_LOOP
        ")) end end)()",
        "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
        INFINITE_CLOSE_HANDLER "while true do end",
        "coroutine.wrap(function() " INFINITE_CLOSE_HANDLER "while true do end end)()",
        "local thread = coroutine.create(function() " INFINITE_CLOSE_HANDLER
        "coroutine.yield() end) "
        "coroutine.resume(thread) coroutine.close(thread) self.x = 1",
        "setmetatable({}, { __gc = " INFINITE_LOOP " }) collectgarbage()",
        "segue.timer.after(0, " INFINITE_LOOP ")",
        "segue.timer.task(function() segue.timer.wait() " INFINITE_CLOSE_HANDLER
        "while true do end end)",
        "table.sort({ 1, 2 }, " INFINITE_LOOP ")",
        "('a'):gsub('.', " INFINITE_LOOP ")",
        "while true do load(" INFINITE_LOOP ") end",
    };
    test_fixture *fixture = *state;
    fixture->config.load_seconds = INFINITY;
    fixture->config.script_seconds = SHORT_TIMEOUT_SECONDS;
    for (size_t i = 0; i < sizeof LOOP_SOURCES / sizeof *LOOP_SOURCES; i++)
        assert_script_aborted(fixture, LOOP_SOURCES[i], "check for an infinite loop");
}

static void applies_the_default_timeout_with_signals_blocked(void **state) {
    sigset_t all_signals, original_mask;
    sigfillset(&all_signals);
    sigprocmask(SIG_SETMASK, &all_signals, &original_mask);
    assert_script_aborted(*state, "while true do end", "after 1.5 seconds");
    sigprocmask(SIG_SETMASK, &original_mask, nullptr);
}

static void prevents_an_aborted_coroutine_from_running_again(void **state) {
    test_fixture *fixture = *state;
    fixture->config.script_seconds = SHORT_TIMEOUT_SECONDS;
    segue_runtime *runtime = create_runtime(fixture, "load", "");
    assert_int_equal(segue_eval(runtime,
                                "thread = coroutine.create(function() " INFINITE_CLOSE_HANDLER
                                "while true do end end) coroutine.resume(thread) thread = nil"),
                     SEGUE_ERROR_GAME);
    assert_int_equal(segue_eval(runtime, "print(coroutine.close(thread))"), SEGUE_OK);
    assert_contains(fixture->log, "false\tcoroutine was aborted");
    segue_destroy(runtime);
}

static segue_status sleep_seconds(segue_runtime *, void *, const segue_value *arguments) {
    double seconds = segue_item(arguments, 0)->number;
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, nullptr);
    return SEGUE_OK;
}

static void allows_a_slow_load_and_a_slow_host_function(void **state) {
    test_fixture *fixture = *state;
    fixture->config.script_seconds = SHORT_TIMEOUT_SECONDS;
    fixture->config.functions = (segue_function[]){{"sleep", sleep_seconds}, {}};
    static const char SLOW_SOURCE[] = "for _ = 1, 250 do segue.host.sleep(0.002) end";
    const char *const cases[][2] = {{"load", SLOW_SOURCE}, {"update", "segue.host.sleep(0.5)"}};
    for (size_t i = 0; i < 2; i++) {
        segue_runtime *runtime = create_runtime(fixture, cases[i][0], cases[i][1]);
        assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
        segue_destroy(runtime);
    }
    assert_script_aborted(fixture, "while true do segue.host.sleep(0.002) end", "infinite loop");

    fixture->config.load_seconds = 2 * SHORT_TIMEOUT_SECONDS;
    segue_runtime *runtime = create_runtime(fixture, "load", "while true do end");
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "a.lua:2: script timed out after 0.4 seconds");
    segue_destroy(runtime);
}

static void fails_startup_on_an_infinite_loop_in_the_game_file(void **state) {
    test_fixture *fixture = *state;
    fixture->config.script_seconds = SHORT_TIMEOUT_SECONDS;
    write_text(fixture, "game.lua", "\nrepeat until false");
    segue_runtime *runtime;
    assert_int_equal(segue_create(&fixture->config, &runtime), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "game.lua:2: script timed out after 0.2 seconds");
}

static void preserves_the_old_version_when_a_reload_times_out(void **state) {
    test_fixture *fixture = *state;
    fixture->config.load_seconds = 2 * SHORT_TIMEOUT_SECONDS;
    segue_runtime *runtime = create_runtime(fixture, "update", "print('old', speed)");
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    write_text(fixture, "a.lua", "speed = 2\nwhile true do end");
    assert_int_equal(segue_reload(runtime, "a.lua"), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "a.lua:2: script timed out");
    fixture->log[0] = '\0';
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    assert_string_equal(fixture->log, "old\tnil\n");
    segue_destroy(runtime);
}

static void reports_a_stack_overflow_on_unbounded_recursion(void **state) {
    static const char *const RECURSIVE_SOURCES[] = {
        "local function recurse() return 1 + recurse() end recurse()",
        "local function recurse() ('a'):gsub('.', recurse) end recurse()",
        "local function recurse() coroutine.wrap(recurse)() end recurse()",
        "local items = setmetatable({}, { __index = function(items, key) return items[key] + 1 end "
        "}) print(items.x)",
        "local items = setmetatable({}, { __tostring = tostring }) print(items)",
        /* NOLINTNEXTLINE(bugprone-suspicious-missing-comma) */
        "local current = coroutine.create(print) for _ = 1, 20000 do local previous = current "
        "current = coroutine.create(function() local guard <close> = setmetatable({}, { __close = "
        "function() assert(coroutine.close(previous)) end }) coroutine.yield() end) "
        "coroutine.resume(current) end assert(coroutine.close(current))",
    };
    ((test_fixture *)*state)->config.script_seconds = INFINITY;
    for (size_t i = 0; i < sizeof RECURSIVE_SOURCES / sizeof *RECURSIVE_SOURCES; i++)
        assert_script_aborted(*state, RECURSIVE_SOURCES[i], "stack overflow");
}

static void enforces_the_script_memory_limit(void **state) {
    static const char *const ALLOCATING_SOURCES[] = {
        "local items = {} while true do items[#items + 1] = 1 end",
        "local items while true do items = { items } end",
        "local text = 'x' while true do text = text .. text end",
        "local items = {} while true do pcall(function() items[#items + 1] = {} end) end",
        "coroutine.wrap(function() local items while true do items = { items } end end)()",
        "self.data = { self.data, ('x'):rep(100000) }",
        "collectgarbage('stop') local items while true do items = { items } end",
        "local text = ('x'):rep(1 << 40)",
    };
    test_fixture *fixture = *state;
    fixture->config.script_seconds = INFINITY;
    fixture->config.script_memory = 4 << 20;
    for (size_t i = 0; i < sizeof ALLOCATING_SOURCES / sizeof *ALLOCATING_SOURCES; i++)
        assert_script_aborted(fixture, ALLOCATING_SOURCES[i],
                              "script memory exceeds the limit of 4 MiB");

    segue_runtime *runtime = create_runtime(fixture, "load", "");
    assert_int_equal(segue_eval(runtime, "local text = ('x'):rep(1 << 20) ;(text):gsub('.', text)"),
                     SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "script memory exceeds the limit of 4 MiB");
    /* Garbage does not count toward the limit. */
    assert_int_equal(segue_eval(runtime, "collectgarbage('stop') local prefix = ('x'):rep(1 << 20) "
                                         "for i = 1, 200 do local text = prefix .. i end"),
                     SEGUE_OK);
    segue_destroy(runtime);
}

static void returns_collected_memory_to_the_host(void **state) {
    test_fixture *fixture = *state;
    fixture->config.script_seconds = INFINITY;
    segue_runtime *runtime = create_runtime(fixture, "load", "");
    long initial_block_count = fixture->live_block_count;
    assert_int_equal(
        segue_eval(runtime,
                   "rows = {} for i = 1, 50000 do rows[i] = { ('x'):rep(i % 200) .. i } end"),
        SEGUE_OK);
    assert_true(fixture->live_block_count > initial_block_count + 500);
    assert_int_equal(
        segue_eval(runtime,
                   "for i, row in ipairs(rows) do assert(row[1] == ('x'):rep(i % 200) .. i) end "
                   "rows = nil collectgarbage()"),
        SEGUE_OK);
    assert_in_range(fixture->live_block_count, 1, initial_block_count + 32);
    segue_destroy(runtime);
}

static void counts_assets_toward_the_total_memory_limit(void **state) {
    test_fixture *fixture = *state;
    fixture->config.script_seconds = INFINITY;
    fixture->config.total_memory = 32 << 20;
    segue_runtime *runtime =
        create_runtime(fixture, "update", "segue.assets.texture(segue.getTick() .. '.png')");
    for (int tick = 1; tick < 40 && !segue_is_halted(runtime); tick++) {
        char name[16];
        snprintf(name, sizeof name, "%d.png", tick);
        write_image(fixture, name, 512, 512, 0);
        segue_step(runtime, 1);
    }
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "a.lua:2: the game exceeds its memory limit of 32 MiB");
    segue_destroy(runtime);
}

static void *load_null_gl_function(void *, const char *) { return nullptr; }

static void retains_only_the_meshes_of_pending_canvas_commands(void **state) {
    static const char *const DRAW_SOURCES[] = {"graphics.clear() graphics.draw(self.mesh)",
                                               "if isFirstTick then graphics.draw(self.mesh) end"};
    test_fixture *fixture = *state;
    fixture->config.total_memory = 32 << 20;
    fixture->config.gl_loader = load_null_gl_function;
    for (size_t i = 0; i < 2; i++) {
        char body[512];
        snprintf(body, sizeof body,
                 "local graphics, isFirstTick = segue.graphics, not self.canvas\n"
                 "self.canvas = self.canvas or graphics.newCanvas(4, 4)\n"
                 "self.mesh = graphics.newMesh(20000) collectgarbage()\n"
                 "graphics.setCanvas(self.canvas) %s graphics.setCanvas()",
                 DRAW_SOURCES[i]);
        segue_runtime *runtime = create_runtime(fixture, "update", body);
        if (segue_step(runtime, 80) != SEGUE_OK) fail_msg("%s", fixture->log);
        segue_destroy(runtime);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(aborts_an_infinite_loop_in_any_context),
        FIXTURE_TEST(applies_the_default_timeout_with_signals_blocked),
        FIXTURE_TEST(prevents_an_aborted_coroutine_from_running_again),
        FIXTURE_TEST(allows_a_slow_load_and_a_slow_host_function),
        FIXTURE_TEST(fails_startup_on_an_infinite_loop_in_the_game_file),
        FIXTURE_TEST(preserves_the_old_version_when_a_reload_times_out),
        FIXTURE_TEST(reports_a_stack_overflow_on_unbounded_recursion),
        FIXTURE_TEST(enforces_the_script_memory_limit),
        FIXTURE_TEST(returns_collected_memory_to_the_host),
        FIXTURE_TEST(counts_assets_toward_the_total_memory_limit),
        FIXTURE_TEST(retains_only_the_meshes_of_pending_canvas_commands),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
