/* Tests for memory leaks and allocation failures. The fixture's teardown fails a test that leaks a
 * block from the host's allocator. */
#include "support.h"

#include <segue/host.h>

static void write_game(test_fixture *fixture) {
    write_image(fixture, "a.png", 4, 4, 0xFFFFFFFF);
    write_text(fixture, "a.lua",
               "return { load = function(self) self.font = segue.assets.font(9) end,\n"
               "  draw = function(self) segue.graphics.print('Hi', self.font)\n"
               "    segue.graphics.draw(segue.assets.texture('a')) segue.graphics.circle('line', "
               "1, 1, 9) end }");
    write_text(fixture, "game.lua",
               "return { start = 'a', title = 'T', actions = { x = 'key:x' }, assets = { a = { "
               "texture = 'a.png' } },\n"
               "  screens = { a = { script = 'a.lua', assets = { 'a' }, on = { go = { push = 'a', "
               "params = {} } } } } }");
}

static void ignore_notice(void *, segue_runtime *, const segue_notice *) {}

/* Creates a runtime, pushes a screen and draws a frame. Returns the first status other than
 * SEGUE_OK, if any. */
static segue_status run_lifecycle(test_fixture *fixture) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    segue_status status = segue_create(&fixture->config, &runtime);
    if (status != SEGUE_OK) {
        assert_null(runtime);
        assert_contains(fixture->log, "memory");
        return status;
    }
    bool has_changed;
    status = segue_step(runtime, 1);
    if (status == SEGUE_OK) status = segue_push(runtime, "a", nullptr, nullptr);
    if (status == SEGUE_OK) status = segue_step(runtime, 2);
    if (status == SEGUE_OK) status = segue_frame_changed(runtime, 100, 100, &has_changed);
    if (status == SEGUE_OK)
        assert_int_equal(segue_screen_count(runtime), 2);
    else
        assert_contains(segue_last_error(runtime), "memory");
    assert_int_equal(segue_destroy(runtime), SEGUE_OK);
    return status;
}

static void frees_all_memory_in_repeated_lifecycles(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture);
    fixture->config.headless = false;
    for (int iteration = 0; iteration < 1000; iteration++)
        assert_int_equal(run_lifecycle(fixture), SEGUE_OK);
}

/* After a failed allocation, Lua collects garbage and retries. The second sweep therefore also
 * fails all later allocations. */
static void handles_each_allocation_failure(void **state) {
    test_fixture *fixture = *state;
    write_game(fixture);
    fixture->config.headless = false;
    fixture->config.record = SEGUE_RECORD_CHECKED;
    fixture->config.notice = ignore_notice;
    assert_int_equal(run_lifecycle(fixture), SEGUE_OK);
    long allocation_count = fixture->allocation_count, failure_count = 0;
    for (int is_persistent = 0; is_persistent < 2; is_persistent++) {
        fixture->is_failure_persistent = is_persistent;
        failure_count += sweep_allocation_failures(fixture, run_lifecycle, 1, allocation_count);
    }
    assert_true(failure_count > allocation_count * 9 / 10);
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(frees_all_memory_in_repeated_lifecycles),
                                       FIXTURE_TEST(handles_each_allocation_failure)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
