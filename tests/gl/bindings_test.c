/* Fuzzes every binding with arbitrary values. The game in tests/games/api_fuzz makes the calls.
 *
 * `gl_bindings_test FIRST COUNT` runs COUNT seeds, starting at FIRST. If COUNT is 1, it prints each
 * call. */
#include "support.h"
#include "surfaceless.h"

#include <GLES2/gl2.h>
#include <glob.h>
#include <segue/host.h>
#include <segue/input.h>
#include <segue/reload.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int WIDTH = 64;
constexpr int HEIGHT = 48;
constexpr int ITERATION_COUNT = 60;
constexpr int MAX_BINDINGS = 4096;
constexpr int NAME_SIZE = 64;

static long first_seed = 1, seed_count = 6;

static struct {
    char name[NAME_SIZE];
    long call_count, success_count;
} binding_stats[MAX_BINDINGS];

static void count_call(const char *line) {
    size_t length = strcspn(line + 1, "\t"), index = 0;
    require(length < NAME_SIZE);
    for (size_t i = 1; i <= length; i++) index = (index * 31 + (uint8_t)line[i]) % MAX_BINDINGS;
    while (binding_stats[index].call_count &&
           (strncmp(binding_stats[index].name, line + 1, length) != 0 ||
            binding_stats[index].name[length]))
        index = (index + 1) % MAX_BINDINGS;
    memcpy(binding_stats[index].name, line + 1, length);
    binding_stats[index].call_count += line[0] == '?';
    binding_stats[index].success_count += line[0] == '!';
}

static void on_log_message(void *, segue_log_level level, const char *message) {
    if (seed_count == 1) fprintf(stderr, "%s\n", message);
    if (level == SEGUE_LOG_PRINT && strchr("?!", message[0])) count_call(message);
    if (strstr(message, "script timed out")) fail_msg("a binding call timed out: %s", message);
}

static void eval_formatted(segue_runtime *runtime, const char *format, ...) {
    char source[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source, sizeof source, format, arguments);
    va_end(arguments);
    if (segue_eval(runtime, source) != SEGUE_OK) fail_msg("%s", segue_last_error(runtime));
}

static void load_type_definitions(segue_runtime *runtime) {
    glob_t paths;
    require(glob(SOURCE_DIR "/scripts/types/*.lua", 0, nullptr, &paths) == 0);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        eval_formatted(runtime, "require('types').loadDefinitions([==[%s]==])", paths.gl_pathv[i]);
    globfree(&paths);
}

static void send_random_events(segue_runtime *runtime, uint64_t *seed) {
    static const char *const BUTTON_NAMES[] = {"key:return", "key:down", "key:right", "mouse:left"};
    segue_event event = {(segue_event_type)generate_random_below(seed, SEGUE_EVENT_PAD_ADDED),
                         segue_button_code(BUTTON_NAMES[generate_random_below(seed, 4)]),
                         1,
                         (float)generate_random_below(seed, WIDTH),
                         (float)generate_random_below(seed, HEIGHT),
                         "é"};
    segue_send(runtime, &event, nullptr);
    switch (generate_random_below(seed, 30)) {
    case 0: segue_low_memory(runtime); break;
    case 1: segue_send_message(runtime, "hello", nullptr); break;
    case 2: segue_reload(runtime, "screen.lua"); break;
    case 3: segue_reload(runtime, "dot.png"); break;
    case 4: segue_reload(runtime, "game.lua"); break;
    case 5:
        segue_suspend(runtime);
        segue_resume(runtime);
        break;
    default: break;
    }
}

static void run_fuzzer(test_fixture *fixture, long initial_seed) {
    uint64_t seed = (uint64_t)initial_seed;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    load_type_definitions(runtime);
    eval_formatted(runtime, "require('fuzzer').initialize(%ld, %s)", initial_seed,
                   seed_count == 1 ? "true" : "false");
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        int arbitrary_percent =
            iteration < ITERATION_COUNT / 4 ? 0 : (int[]){3, 10, 30}[initial_seed % 3];
        eval_formatted(runtime, "require('fuzzer').runIteration(%d, 100)", arbitrary_percent);
        send_random_events(runtime, &seed);
        float samples[2 * 64];
        segue_advance(runtime, 0.025);
        segue_render(runtime, WIDTH, HEIGHT);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        assert_int_equal(segue_read_audio(runtime, samples, 64, 48000), SEGUE_OK);
        if (segue_is_halted(runtime)) segue_restart_screen(runtime);
    }
    assert_int_equal(segue_destroy(runtime), SEGUE_OK);
}

static void calls_every_binding_with_arbitrary_values(void **state) {
    test_fixture *fixture = *state;
    require(surfaceless_create_context(WIDTH, HEIGHT));
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    fixture->config.game = SOURCE_DIR "/tests/games/api_fuzz";
    fixture->config.headless = false;
    fixture->config.reload = true;
    fixture->config.record = SEGUE_RECORD_CHECKED;
    fixture->config.gl_loader = surfaceless_load_gl_function;
    fixture->config.log = on_log_message;
    fixture->config.grants = SEGUE_GRANT_IO | SEGUE_GRANT_DEBUG;
    fixture->config.script_seconds = 20;
    for (long seed = first_seed; seed < first_seed + seed_count; seed++) {
        fprintf(stderr, "%ld ", seed);
        run_fuzzer(fixture, seed);
        assert_int_equal(fixture->live_block_count, 0);
    }
    long called_binding_count = 0, successful_binding_count = 0, call_count = 0;
    for (size_t i = 0; i < MAX_BINDINGS; i++) {
        called_binding_count += binding_stats[i].call_count > 0;
        successful_binding_count += binding_stats[i].success_count > 0;
        call_count += binding_stats[i].call_count;
        if (binding_stats[i].call_count && !binding_stats[i].success_count)
            print_message("%s raised an error in all of its %ld calls\n", binding_stats[i].name,
                          binding_stats[i].call_count);
    }
    print_message("%ld calls of %ld bindings\n", call_count, called_binding_count);
    /* Over 90% of the bindings must succeed at least once, since a call that fails the first
     * argument check covers little code. */
    assert_true(successful_binding_count > called_binding_count * 9 / 10);
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = strtol(argv[1], nullptr, 10);
        seed_count = strtol(argv[2], nullptr, 10);
    }
    const struct CMUnitTest tests[] = {FIXTURE_TEST(calls_every_binding_with_arbitrary_values)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
