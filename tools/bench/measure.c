/* Runs the benchmarks that need no window. Usage, from the repository root: measure [BENCHMARK] */
#include "measure.h"

#include <lauxlib.h>
#include <lualib.h>
#include <segue/input.h>
#include <segue/replay.h>
#include <segue/test.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int ROUND_COUNT = 7;
constexpr int UNITS_PER_ROUND = 2000000;
constexpr int DEMO_TICK_COUNT = 216000;

char last_print[PRINT_BUFFER_SIZE];

void capture_print(void *user, segue_log_level level, const char *message) {
    if (level == SEGUE_LOG_PRINT)
        snprintf(last_print, sizeof last_print, "%s", message);
    else
        segue_default_config().log(user, level, message);
}

void exit_on_error(segue_status status) {
    if (status != SEGUE_OK) exit(EXIT_FAILURE);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double compute_median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_doubles);
    return times[count / 2];
}

static segue_config get_demo_config(void) {
    segue_config config = segue_default_config();
    config.game = "content/demo";
    config.headless = true;
    config.fresh = true;
    config.log = capture_print;
    return config;
}

/* Plays the demo for an hour of game time, and starts a new round whenever a round ends. */
static void time_demo(const char *label, segue_record record_mode) {
    static const char *const KEYS[] = {"key:left", "key:up", "key:right", "key:return"};
    segue_config config = get_demo_config();
    config.record = record_mode;
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));
    double start_time = get_monotonic_seconds();
    for (int iteration = 0; iteration < DEMO_TICK_COUNT / 30; iteration++) {
        const char *top_screen = segue_screen_name(runtime, segue_screen_count(runtime) - 1);
        bool is_in_level = top_screen && strcmp(top_screen, "hud") == 0;
        segue_event event = {SEGUE_EVENT_BUTTON_DOWN,
                             segue_button_code(KEYS[is_in_level ? iteration % 3 : 3])};
        exit_on_error(segue_send(runtime, &event, nullptr));
        exit_on_error(segue_step(runtime, 30));
        event.type = SEGUE_EVENT_BUTTON_UP;
        exit_on_error(segue_send(runtime, &event, nullptr));
    }
    printf("%-52s %7.0f times real time\n", label,
           DEMO_TICK_COUNT / 60.0 / (get_monotonic_seconds() - start_time));
    segue_destroy(runtime);
}

static void time_test_startup(void) {
    static const char SOURCE[] = "test('nothing', function() end)";
    segue_test_setup setup = {get_demo_config(), "bench", SOURCE, sizeof SOURCE - 1};
    double times[201];
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        double start_time = get_monotonic_seconds();
        exit_on_error(segue_test_run(&setup, 0));
        times[i] = get_monotonic_seconds() - start_time;
    }
    printf("%-52s %7.2f ms\n", "runtime creation and teardown for a demo test",
           1000 * compute_median(times, sizeof times / sizeof *times));
}

static void time_table_operations(void) {
    segue_config config = get_demo_config();
    config.game = "tools/bench";
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));
    lua_State *reference_state = luaL_newstate();
    luaL_openlibs(reference_state);
    if (luaL_dofile(reference_state, "tools/bench/lua_costs.lua") ||
        luaL_dostring(reference_state, "function print() end"))
        exit(EXIT_FAILURE);
    printf("\n%-52s %7s %7s\n", "nanoseconds per key, item or call", "stock", "Segue");
    for (int index = 1;; index++) {
        char source[64], *name;
        snprintf(source, sizeof source, "costs.prepare(%d)", index);
        exit_on_error(segue_eval(runtime, source));
        long unit_count = strtol(last_print, &name, 10);
        if (unit_count == 0 || luaL_dostring(reference_state, source)) break;
        long repeat_count = UNITS_PER_ROUND / unit_count / (strstr(name, "sort") ? 20 : 1);
        snprintf(source, sizeof source, "costs.run(%ld)", repeat_count);
        double reference_times[ROUND_COUNT], segue_times[ROUND_COUNT];
        for (int round = 0; round < ROUND_COUNT; round++) {
            double start_time = get_monotonic_seconds();
            if (luaL_dostring(reference_state, source)) exit(EXIT_FAILURE);
            reference_times[round] = get_monotonic_seconds() - start_time;
            exit_on_error(segue_eval(runtime, source));
            segue_times[round] = get_monotonic_seconds() - start_time - reference_times[round];
        }
        double scale = 1e9 / (double)(repeat_count * unit_count),
               reference_median = compute_median(reference_times, ROUND_COUNT),
               segue_median = compute_median(segue_times, ROUND_COUNT);
        printf("%-52s %7.1f %7.1f %5.1fx\n", name + 1, reference_median * scale,
               segue_median * scale, segue_median / reference_median);
    }
    lua_close(reference_state);
    segue_destroy(runtime);
}

static void time_demo_runs(void) {
    time_demo("demo logic", SEGUE_RECORD_NOTHING);
    time_demo("demo logic, recorded with state hashes", SEGUE_RECORD_CHECKED);
    time_test_startup();
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } BENCHMARKS[] = {{"demo", time_demo_runs},  {"host", time_host_calls},
                      {"reloads", time_reloads}, {"layout", time_layout},
                      {"scenes", time_scenes},   {"calls", time_calls},
                      {"scaling", time_scaling}, {"tables", time_table_operations}};
    for (size_t i = 0; i < sizeof BENCHMARKS / sizeof *BENCHMARKS; i++)
        if (argc < 2 || strcmp(argv[1], BENCHMARKS[i].name) == 0) BENCHMARKS[i].run();
    return EXIT_SUCCESS;
}
