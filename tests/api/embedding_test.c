/* Tests of calls between a host and its embedded game, in both directions. */
#include "support.h"

#include <lauxlib.h>
#include <math.h>
#include <segue/host.h>
#include <segue/input.h>
#include <segue/reload.h>
#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GAME_SOURCE[] =
    "return { id = 'g', start = {}, transition = 'none', main = 'main.lua', screens = {\n"
    "  hud = { script = 'hud.lua', kind = 'overlay', input = true },\n"
    "  dialog = { script = 'dialog.lua', kind = 'popup' },\n"
    "  native = { host = true, on = { go = { push = 'dialog' } } } } }";

static const char HUD_SCRIPT[] =
    "local Screen = {}\n"
    "function Screen:load() self.screen:setPointerAreas({ { 10, 10, 20, 20 } }) end\n"
    "function Screen:message(name, value) self[name] = value print(name, value.health) end\n"
    "function Screen:update() self.tickCount = (self.tickCount or 0) + 1 end\n"
    "function Screen:suspend() print('suspend', self.tickCount) end\n"
    "function Screen:resume() print('resume', self.tickCount) end\n"
    "return Screen";

static const char DIALOG_SCRIPT[] =
    "local Screen = {}\n"
    "function Screen:load(params) self.count = params.count\n"
    "  self.randomValue = segue.host.generateRandom and segue.host.generateRandom() end\n"
    "function Screen:handleInput(input) if input:pressed('accept') then\n"
    "  self.screen:exit({ count = self.count, callback = print }) end end\n"
    "return Screen";

static char notice_log[1024];

static void on_notice(void *, segue_runtime *runtime, const segue_notice *notice) {
    static const char *const TYPE_NAMES[] = {"opened",  "focused", "blurred",
                                             "exiting", "closed",  "message"};
    size_t log_length = strlen(notice_log);
    snprintf(notice_log + log_length, sizeof notice_log - log_length, "%s %s %d, ",
             TYPE_NAMES[notice->type], notice->name,
             (int)segue_field(notice->value, "count")->integer);
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_CALL);
    assert_int_equal(segue_destroy(runtime), SEGUE_ERROR_CALL);
    if (strcmp(notice->name, "open") == 0)
        assert_int_equal(segue_push(runtime, "hud", nullptr, nullptr), SEGUE_OK);
}

static segue_status echo_arguments(segue_runtime *runtime, void *, const segue_value *arguments) {
    assert_int_equal(segue_eval(runtime, ""), SEGUE_ERROR_CALL);
    assert_contains(segue_last_error(runtime), "inside a callback");
    for (size_t i = 0; i < arguments->count; i++) segue_return(runtime, segue_item(arguments, i));
    return arguments->count > 0 ? SEGUE_OK : segue_fail(runtime, "expected at least one argument");
}

static segue_status generate_random(segue_runtime *runtime, void *seed, const segue_value *) {
    segue_value number = segue_integer(generate_random_below(seed, 1000));
    segue_send_message(runtime, "random", &(segue_value){SEGUE_LIST, .items = &number, .count = 1});
    return segue_return(runtime, &number);
}

typedef struct counter_state {
    int64_t count;
    long double alignment_probe;
} counter_state;

static segue_status load_native_screen(const segue_screen *screen, const segue_value *params) {
    counter_state *self = screen->self;
    assert_int_equal(self->count, 0);
    self->count = segue_field(params, "count")->integer;
    self->alignment_probe = 1;
    return self->count < 0 ? segue_fail(screen->runtime, "`count` must be non-negative") : SEGUE_OK;
}

static segue_status handle_native_input(const segue_screen *screen) {
    if (!segue_pressed(screen, "accept")) return SEGUE_OK;
    segue_value fields[] = {segue_string("count"),
                            segue_integer(((counter_state *)screen->self)->count + 1)},
                params = segue_map(fields, 1);
    assert_int_equal(segue_fill_rectangle(screen, 0, 0, 1, 1), SEGUE_ERROR_CALL);
    return segue_emit(screen->runtime, screen->id, "go", &params);
}

static segue_status on_native_result(const segue_screen *screen, const segue_value *value,
                                     const char *source_name) {
    assert_string_equal(source_name, "dialog");
    *(int64_t *)screen->user = ((counter_state *)screen->self)->count =
        segue_field(value, "count")->integer;
    return SEGUE_OK;
}

static segue_status draw_native_screen(const segue_screen *screen, double) {
    assert_int_equal(segue_pop(screen->runtime, nullptr, nullptr), SEGUE_ERROR_CALL);
    return segue_draw_text(screen, "C", nullptr, 20, 0, 0) == SEGUE_OK
               ? segue_draw_texture(screen, "missing.png", 0, 0)
               : SEGUE_OK;
}

static segue_status on_native_message(const segue_screen *screen, const char *name,
                                      const segue_value *) {
    return strcmp(name, "second") == 0 ? segue_push(screen->runtime, "hud", nullptr, nullptr)
                                       : SEGUE_OK;
}

static uint64_t random_seed = 1;
static int64_t last_result;
static const segue_function HOST_FUNCTIONS[] = {
    {"echo", echo_arguments}, {"generateRandom", generate_random, &random_seed}, {nullptr}};
static const segue_screen_class SCREEN_CLASSES[] = {
    {"native", &last_result, sizeof(counter_state), load_native_screen, .result = on_native_result,
     .handle_input = handle_native_input, .message = on_native_message, .draw = draw_native_screen},
    {nullptr}};

static segue_runtime *create_runtime(test_fixture *fixture) {
    write_text(fixture, "game.lua", GAME_SOURCE);
    write_text(fixture, "main.lua",
               "segue.host.on('random', function(list) segue.state.randomValue = list[1] end)");
    write_text(fixture, "hud.lua", HUD_SCRIPT);
    write_text(fixture, "dialog.lua", DIALOG_SCRIPT);
    notice_log[0] = '\0';
    segue_config config = fixture->config;
    config.embedded = true;
    config.functions = HOST_FUNCTIONS;
    config.screens = SCREEN_CLASSES;
    config.notice = on_notice;
    config.record = SEGUE_RECORD_CHECKED;
    segue_runtime *runtime;
    require(segue_create(&config, &runtime) == SEGUE_OK);
    return runtime;
}

static bool send_event(segue_runtime *runtime, segue_event_type type, const char *button,
                       float coordinate) {
    bool is_captured;
    assert_int_equal(segue_send(runtime,
                                &(segue_event){type, button ? segue_button_code(button) : 0,
                                               .x = coordinate, .y = coordinate},
                                &is_captured),
                     SEGUE_OK);
    return is_captured;
}

static void press_accept(segue_runtime *runtime) {
    send_event(runtime, SEGUE_EVENT_BUTTON_DOWN, "key:space", 0);
    send_event(runtime, SEGUE_EVENT_BUTTON_UP, "key:space", 0);
    assert_int_equal(segue_step(runtime, 2), SEGUE_OK);
}

static void push_with_count(segue_runtime *runtime, const char *name, int count) {
    segue_value fields[] = {segue_string("count"), segue_integer(count)},
                params = segue_map(fields, 1);
    assert_int_equal(segue_push(runtime, name, &params, nullptr), SEGUE_OK);
}

static void delivers_stack_notices_and_messages(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    push_with_count(runtime, "dialog", 7);
    press_accept(runtime);
    assert_string_equal(
        notice_log,
        "opened dialog 0, focused dialog 0, exiting dialog 7, blurred dialog 0, closed dialog 0, ");
    notice_log[0] = '\0';
    assert_int_equal(segue_eval(runtime, "local payload = { count = 3 }\n"
                                         "segue.host.send('open', payload) payload.count = 4"),
                     SEGUE_OK);
    segue_value fields[] = {segue_string("health"), segue_number(0.5)},
                value = segue_map(fields, 1);
    assert_int_equal(segue_send_message(runtime, "damage", &value), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    assert_string_equal(notice_log, "message open 3, opened hud 0, ");
    assert_string_equal(((test_fixture *)*state)->log, "damage\t0.5\n");
    segue_destroy(runtime);
}

static void round_trips_values_through_a_host_function(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    const char *source =
        "local map, nilValue, flag = segue.host.echo(\n"
        "  { 1, 2.0, 'a\\0b', { [true] = false, [1.5] = {} }, x = math.mininteger }, nil, false)\n"
        "assert(math.type(map[1]) == 'integer' and math.type(map[2]) == 'float')\n"
        "assert(map[3] == 'a\\0b')\n"
        "assert(map[4][true] == false and #map[4][1.5] == 0 and map.x == math.mininteger)\n"
        "assert(nilValue == nil and flag == false and select('#', segue.host.echo(1, nil)) == 2)";
    if (segue_eval(runtime, source) != SEGUE_OK) fail_msg("%s", segue_last_error(runtime));
    static const char *const INVALID_CALLS[][2] = {
        {"segue.host.echo()", "eval:1: host function 'echo': expected at least one argument"},
        {"segue.host.echo({ print })", "eval:1: cannot pass a function to the host"},
        {"local nested = {} nested[1] = nested segue.host.echo(nested)",
         "cannot pass a cyclic table"},
        {"local nested = {} for i = 1, 40 do nested = { nested, nested } end "
         "segue.host.echo(nested)",
         "limit of 4194304 elements"},
        {"segue.host.send('x', { a = { print } })", "eval:1: the value at .a[1] is a function"},
    };
    for (size_t i = 0; i < sizeof INVALID_CALLS / sizeof *INVALID_CALLS; i++) {
        assert_int_equal(segue_eval(runtime, INVALID_CALLS[i][0]), SEGUE_ERROR_GAME);
        assert_contains(segue_last_error(runtime), INVALID_CALLS[i][1]);
    }
    lua_State *L = segue_lua_state(runtime);
    assert_int_equal(luaL_dostring(L, "return segue.host.echo(41) + 1"), LUA_OK);
    assert_int_equal(lua_tointeger(L, -1), 42);
    segue_destroy(runtime);
}

static void shares_the_stack_between_c_and_lua_screens(void **state) {
    test_fixture *fixture = *state;
    fixture->config.headless = false;
    segue_runtime *runtime = create_runtime(fixture);
    push_with_count(runtime, "native", 10);
    for (int i = 0; i < 4; i++) press_accept(runtime);
    assert_int_equal(last_result, 12);
    segue_screen_info info;
    assert_int_equal(segue_get_screen(runtime, segue_focused_screen(runtime), &info), SEGUE_OK);
    assert_string_equal(info.name, "native");
    bool has_changed;
    assert_int_equal(segue_frame_changed(runtime, 9, 9, &has_changed), SEGUE_ERROR_GAME);
    assert_contains(fixture->log, "host screen 'native': file 'missing.png' not found");
    segue_destroy(runtime);

    runtime = create_runtime(fixture);
    push_with_count(runtime, "native", -1);
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "`count` must be non-negative");
    segue_destroy(runtime);
}

static void rejects_a_screen_class_whose_size_overflows(void **state) {
    test_fixture *fixture = *state;
    write_text(fixture, "game.lua",
               "return { start = 'native', screens = { native = { host = true } } }");
    fixture->config.screens =
        (segue_screen_class[]){{"native", .size = SIZE_MAX, .load = load_native_screen}, {}};
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_GAME);
    char expected[128];
    snprintf(expected, sizeof expected,
             "host screen class 'native': `size` must be at most %zu bytes, got %zu",
             SIZE_MAX - alignof(max_align_t), SIZE_MAX);
    assert_contains(segue_last_error(runtime), expected);
    assert_int_equal(segue_destroy(runtime), SEGUE_OK);
}

static void replays_an_embedded_run_without_the_host(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    push_with_count(runtime, "native", 1);
    for (int i = 0; i < 45; i++) press_accept(runtime);
    segue_eval(runtime, "segue.host.send('open') segue.state.echo = segue.host.echo({ 1 })");
    press_accept(runtime);
    segue_suspend(runtime);
    segue_resume(runtime);
    press_accept(runtime);
    segue_recording recording;
    require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);

    segue_config config = fixture->config;
    config.replay = &(segue_replay){"run.rec", recording.text, recording.size};
    segue_runtime *replay_runtime;
    require(segue_create(&config, &replay_runtime) == SEGUE_OK);
    if (segue_step(replay_runtime, 1000) != SEGUE_OK)
        fail_msg("%s", segue_last_error(replay_runtime));
    assert_int_equal(segue_get_replay_progress(replay_runtime).checks, 3);
    assert_int_equal(segue_screen_count(replay_runtime), segue_screen_count(runtime));
    segue_destroy(replay_runtime);
    segue_destroy(runtime);
}

static void restart_and_replay_input(segue_runtime **runtime) {
    require(segue_restart(runtime, true) == SEGUE_OK);
    if (segue_step(*runtime, 1000) != SEGUE_OK) fail_msg("%s", segue_last_error(*runtime));
}

static void attributes_a_replayed_host_command_to_its_callback(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    segue_eval(runtime, "segue.host.on('second', function() segue.screens.push('dialog', {}) end)");
    push_with_count(runtime, "native", 1);
    segue_step(runtime, 1);
    segue_value empty_map = segue_map(nullptr, 0);
    segue_send_message(runtime, "first", &empty_map);
    segue_send_message(runtime, "second", &empty_map);
    segue_step(runtime, 2);
    assert_int_equal(segue_screen_count(runtime), 3);
    segue_screen_id focused_screen = segue_focused_screen(runtime);
    restart_and_replay_input(&runtime);
    assert_int_equal(segue_screen_count(runtime), 3);
    assert_int_equal(segue_focused_screen(runtime), focused_screen);
    segue_destroy(runtime);
}

static void runs_draw_callbacks_identically_in_a_replay(void **state) {
    test_fixture *fixture = *state;
    fixture->config.headless = false;
    segue_runtime *runtime = create_runtime(fixture);
    push_with_count(runtime, "native", 1);
    segue_step(runtime, 5);
    require(segue_restart(&runtime, true) == SEGUE_OK);
    segue_step(runtime, 2);
    bool has_changed;
    assert_int_equal(segue_frame_changed(runtime, 9, 9, &has_changed), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "missing.png");
    segue_destroy(runtime);

    runtime = create_runtime(fixture);
    write_text(fixture, "dialog.lua",
               "return { draw = function()\nsegue.host.generateRandom() end }");
    require(segue_restart(&runtime, false) == SEGUE_OK);
    push_with_count(runtime, "dialog", 1);
    segue_step(runtime, 1);
    assert_int_equal(segue_frame_changed(runtime, 9, 9, &has_changed), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime),
                    "dialog.lua:2: segue.host.generateRandom cannot be called inside draw");
    assert_true(send_event(runtime, SEGUE_EVENT_BUTTON_DOWN, "key:s", 0));
    segue_destroy(runtime);
}

static segue_runtime *reentered_runtime;
static int reentry_count;

static void attempt_reentry(void *, segue_log_level, const char *) {
    if (!reentered_runtime) return;
    reentry_count++;
    assert_int_equal(segue_destroy(reentered_runtime), SEGUE_ERROR_CALL);
    assert_int_equal(segue_step(reentered_runtime, 0), SEGUE_ERROR_CALL);
    assert_int_equal(segue_push(reentered_runtime, "hud", nullptr, nullptr), SEGUE_ERROR_CALL);
}

static int64_t attempt_reentry_from_store(void *user, const char *path) {
    attempt_reentry(user, SEGUE_LOG_PRINT, path);
    return -1;
}

static const char *fail_read(void *, const char *, void *, size_t) { return "the store is empty"; }

static void rejects_reentry_from_log_and_store_callbacks(void **state) {
    test_fixture *fixture = *state;
    fixture->config.log = attempt_reentry;
    fixture->config.saves = &(segue_store){.size = attempt_reentry_from_store, .read = fail_read};
    segue_runtime *runtime = reentered_runtime = create_runtime(fixture);
    assert_int_equal(segue_eval(runtime, "print('x') segue.save.read('slot')"), SEGUE_OK);
    assert_int_equal(reentry_count, 2);
    write_text(fixture, "main.lua", "print('restarted')");
    require(segue_restart(&runtime, false) == SEGUE_OK);
    assert_int_equal(reentry_count, 3);
    reentered_runtime = runtime;
    push_with_count(runtime, "native", -1);
    assert_int_equal(segue_step(runtime, 1), SEGUE_ERROR_GAME);
    assert_contains(segue_last_error(runtime), "`count` must be non-negative");
    segue_destroy(runtime);
    reentered_runtime = nullptr;
}

static void truncates_a_result_at_the_maximum_depth(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    push_with_count(runtime, "dialog", 1);
    segue_step(runtime, 1);
    segue_eval(runtime, "local nested = {} for i = 1, 70 do nested = { nested, count = i } end "
                        "segue.screens.pop(nested)");
    assert_int_equal(segue_step(runtime, 2), SEGUE_OK);
    assert_contains(notice_log, "exiting dialog 70");
    segue_destroy(runtime);
}

static void preserves_the_suspended_state_on_restart(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    for (int keep_input = 0; keep_input < 2; keep_input++) {
        segue_step(runtime, 2);
        segue_suspend(runtime);
        require(segue_restart(&runtime, keep_input) == SEGUE_OK);
        assert_int_equal(segue_resume(runtime), SEGUE_OK);
    }
    segue_destroy(runtime);
}

static void reports_whether_input_is_captured(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    segue_push(runtime, "hud", nullptr, nullptr);
    segue_step(runtime, 1);
    assert_false(send_event(runtime, SEGUE_EVENT_BUTTON_DOWN, "key:w", 0));
    assert_false(send_event(runtime, SEGUE_EVENT_MOUSE_MOVED, nullptr, 5));
    assert_true(send_event(runtime, SEGUE_EVENT_MOUSE_MOVED, nullptr, 15));
    assert_true(send_event(runtime, SEGUE_EVENT_BUTTON_DOWN, "mouse:left", 0));
    assert_true(send_event(runtime, SEGUE_EVENT_MOUSE_MOVED, nullptr, 50));
    assert_true(send_event(runtime, SEGUE_EVENT_BUTTON_UP, "mouse:left", 0));
    assert_false(send_event(runtime, SEGUE_EVENT_TOUCH_BEGAN, nullptr, 5));
    assert_false(send_event(runtime, SEGUE_EVENT_TOUCH_ENDED, nullptr, 15));
    assert_true(send_event(runtime, SEGUE_EVENT_TOUCH_BEGAN, nullptr, 15));
    assert_true(send_event(runtime, SEGUE_EVENT_TOUCH_ENDED, nullptr, 50));
    assert_false(send_event(runtime, SEGUE_EVENT_BUTTON_DOWN, "key:space", 0));
    segue_push(runtime, "dialog", nullptr, nullptr);
    segue_step(runtime, 3);
    assert_string_equal(segue_screen_name(runtime, 1), "dialog");
    assert_true(send_event(runtime, SEGUE_EVENT_BUTTON_DOWN, "key:s", 0));
    assert_false(send_event(runtime, SEGUE_EVENT_BUTTON_UP, "key:w", 0));
    segue_destroy(runtime);
}

static void discards_time_elapsed_while_suspended(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    segue_push(runtime, "hud", nullptr, nullptr);
    segue_step(runtime, 2);
    assert_int_equal(segue_resume(runtime), SEGUE_ERROR_CALL);
    assert_int_equal(segue_suspend(runtime), SEGUE_OK);
    assert_int_equal(segue_advance(runtime, 1), SEGUE_OK);
    assert_int_equal(segue_resume(runtime), SEGUE_OK);
    assert_int_equal(segue_advance(runtime, 100), SEGUE_OK);
    segue_suspend(runtime);
    assert_string_equal(((test_fixture *)*state)->log, "suspend\t2\nresume\t2\nsuspend\t3\n");
    segue_destroy(runtime);
}

static void rejects_null_stale_and_unknown_arguments(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    segue_push(runtime, "dialog", nullptr, nullptr);
    segue_step(runtime, 1);
    segue_screen_id stale_screen = segue_screen_at(runtime, 0);
    assert_int_equal(segue_remove(runtime, stale_screen), SEGUE_OK);
    segue_step(runtime, 1);
    segue_screen_info info;
    segue_value misspelled_transition = segue_string("fdae"), invalid_list = segue_list(nullptr, 2);
#define assert_call_error(call, expected_message)                                                  \
    (assert_int_equal(call, SEGUE_ERROR_CALL),                                                     \
     assert_contains(segue_last_error(runtime), expected_message))
    assert_call_error(segue_exit(runtime, stale_screen, nullptr), "is not open");
    assert_call_error(segue_emit(runtime, 0, "go", nullptr), "is not open");
    assert_call_error(segue_get_screen(runtime, stale_screen, &info), "is not open");
    assert_call_error(segue_push(runtime, nullptr, nullptr, nullptr),
                      "segue_push: `name` must not be NULL");
    assert_call_error(segue_replace(runtime, "dailog", nullptr, nullptr), "did you mean 'dialog'?");
    assert_call_error(segue_pop(runtime, nullptr, &misspelled_transition), "did you mean 'fade'?");
    assert_call_error(segue_send_message(runtime, "x", &invalid_list),
                      "`items` must not be NULL when `count` is 2");
    segue_value number = {SEGUE_INTEGER, .integer = 1}, entry[2] = {{SEGUE_NIL}, number},
                map = segue_map(entry, 1);
    assert_call_error(segue_push(runtime, "dialog", &number, nullptr),
                      "segue_push: `params` must be a table, got number");
    assert_call_error(segue_send_message(runtime, "x", &map), "map key 1 must not be nil");
    entry[0] = (segue_value){SEGUE_NUMBER, .number = NAN};
    assert_call_error(segue_send_message(runtime, "x", &map), "map key 1 must not be NaN");
    assert_call_error(segue_return(runtime, nullptr), "must be called from a host function");
    assert_int_equal(segue_push(nullptr, "dialog", nullptr, nullptr), SEGUE_ERROR_CALL);
    assert_int_equal(segue_reset(runtime, nullptr, nullptr, nullptr), SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(delivers_stack_notices_and_messages),
        FIXTURE_TEST(round_trips_values_through_a_host_function),
        FIXTURE_TEST(shares_the_stack_between_c_and_lua_screens),
        FIXTURE_TEST(rejects_a_screen_class_whose_size_overflows),
        FIXTURE_TEST(replays_an_embedded_run_without_the_host),
        FIXTURE_TEST(attributes_a_replayed_host_command_to_its_callback),
        FIXTURE_TEST(runs_draw_callbacks_identically_in_a_replay),
        FIXTURE_TEST(rejects_reentry_from_log_and_store_callbacks),
        FIXTURE_TEST(truncates_a_result_at_the_maximum_depth),
        FIXTURE_TEST(preserves_the_suspended_state_on_restart),
        FIXTURE_TEST(reports_whether_input_is_captured),
        FIXTURE_TEST(discards_time_elapsed_while_suspended),
        FIXTURE_TEST(rejects_null_stale_and_unknown_arguments),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
