/* Times each public Lua function, and how frame time scales with screens, assets and sprites. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int CALL_COUNT = 2000;
constexpr int ROUND_COUNT = 5;
constexpr int SOURCE_SIZE = 4096;
constexpr int THRESHOLD_NANOSECONDS = 500;

static const char RUNNER_SOURCE[] =
    "local calls = load(source)()\n"
    "local cases = {}\n"
    "for _, callback in ipairs({ 'draw', 'handleInput' }) do\n"
    "  for call in calls[callback]:gmatch('%s*([^|\\n]*[^|%s])') do\n"
    "    cases[#cases + 1] = { callback, call }\n"
    "  end\n"
    "end\n"
    "function prepareCase(index, count)\n"
    "  if not cases[index] then return print('') end\n"
    "  local callback, call = table.unpack(cases[index])\n"
    "  local function compileLoop(body)\n"
    "    return load(calls.PRELUDE .. 'return function(self, input)'\n"
    "      .. ' for i = 1, isTiming and ' .. count .. ' or 0 do ' .. body .. ' end end')\n"
    "  end\n"
    "  local runLoop = (compileLoop(call) or compileLoop('local _ = ' .. call))()\n"
    "  segue.screens.register('bench',\n"
    "    { script = { [callback] = runLoop }, transition = 'none' })\n"
    "  segue.screens.reset('bench')\n"
    "  print(call)\n"
    "end";

static segue_runtime *create_demo_runtime(void) {
    segue_config config = segue_default_config();
    config.game = "content/demo";
    config.fresh = true;
    config.log = capture_print;
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));
    return runtime;
}

static double time_frame(segue_runtime *runtime) {
    bool has_changed;
    double start_time = get_monotonic_seconds();
    exit_on_error(segue_step(runtime, 1));
    exit_on_error(segue_frame_changed(runtime, 480, 320, &has_changed));
    return get_monotonic_seconds() - start_time;
}

/* Times call number `index` (from 1). Returns false if `index` exceeds the number of calls. */
static bool time_call(const char *definition, int index, char *label, double *nanoseconds) {
    double times[ROUND_COUNT];
    for (int round = 0; round < ROUND_COUNT; round++) {
        char source[64];
        segue_runtime *runtime = create_demo_runtime();
        exit_on_error(segue_eval(runtime, definition));
        exit_on_error(segue_eval(runtime, RUNNER_SOURCE));
        snprintf(source, sizeof source, "prepareCase(%d, %d)", index, CALL_COUNT);
        exit_on_error(segue_eval(runtime, source));
        memcpy(label, last_print, PRINT_BUFFER_SIZE);
        time_frame(runtime);
        exit_on_error(segue_eval(runtime, "isTiming = true"));
        times[round] = time_frame(runtime);
        segue_destroy(runtime);
    }
    *nanoseconds = compute_median(times, ROUND_COUNT) * 1e9 / CALL_COUNT;
    return label[0];
}

void time_calls(void) {
    static char definition[4 * SOURCE_SIZE] = "source = [==[";
    FILE *file = fopen("tools/bench/calls.lua", "r");
    if (!file) exit(EXIT_FAILURE);
    size_t length = strlen(definition);
    length += fread(definition + length, 1, sizeof definition - length - sizeof "]==]", file);
    memcpy(definition + length, "]==]", sizeof "]==]");
    fclose(file);

    printf("\nnanoseconds per call from Lua, for calls over %d\n", THRESHOLD_NANOSECONDS);
    char label[PRINT_BUFFER_SIZE];
    int index = 1, fast_count = 0;
    for (double nanoseconds; time_call(definition, index, label, &nanoseconds); index++) {
        fast_count += nanoseconds <= THRESHOLD_NANOSECONDS;
        if (nanoseconds > THRESHOLD_NANOSECONDS) printf("%9.0f %s\n", nanoseconds, label);
    }
    printf("%d of %d calls are at or below the threshold\n", fast_count, index - 1);
}

static const struct {
    const char *label, *source;
    int count;
} WORKLOADS[] = {
    {"screens on the stack",
     "segue.screens.register('a', { kind = 'popup', dim = 0, update = 'always', script = {\n"
     "  update = function() end, draw = function() g.print('a') end } })\n"
     "for i = 1, n do segue.screens.push('a') end",
     100},
    {"assets",
     "local fonts = {}\n"
     "segue.screens.register('a', { script = {\n"
     "  load = function() for i = 1, n do fonts[i] = segue.assets.font(1 + i / 1000) end end,\n"
     "  update = function() for i = 1, n do segue.assets.font(1 + i / 1000) end end } })\n"
     "segue.screens.reset('a')",
     1000},
    {"sprites",
     "local image = segue.assets.texture('drop')\n"
     "segue.screens.register('a', { script = {\n"
     "  draw = function() for i = 1, n do g.draw(image, i % 480, i % 320.5) end end } })\n"
     "segue.screens.reset('a')",
     10000}};

void time_scaling(void) {
    printf("\n%-36s time ratio of the first frame, and of a steady-state frame\n",
           "10x the count of");
    for (size_t i = 0; i < sizeof WORKLOADS / sizeof *WORKLOADS; i++) {
        double first_frame_times[2][ROUND_COUNT], steady_frame_times[2][ROUND_COUNT];
        for (int run = 0; run < 2 * ROUND_COUNT; run++) {
            char source[SOURCE_SIZE];
            segue_runtime *runtime = create_demo_runtime();
            exit_on_error(segue_eval(runtime,
                                     "segue.screens.register('idle', { script = {} })\n"
                                     "segue.screens.reset('idle', nil, { transition = 'none' })"));
            time_frame(runtime);
            snprintf(source, sizeof source, "local g, n = segue.graphics, %d\n%s",
                     WORKLOADS[i].count * (run % 2 ? 10 : 1), WORKLOADS[i].source);
            exit_on_error(segue_eval(runtime, source));
            first_frame_times[run % 2][run / 2] = time_frame(runtime);
            for (int frame = 0; frame < 60; frame++)
                steady_frame_times[run % 2][run / 2] = time_frame(runtime);
            segue_destroy(runtime);
        }
        printf("%-36s %5.1f %5.1f\n", WORKLOADS[i].label,
               compute_median(first_frame_times[1], ROUND_COUNT) /
                   compute_median(first_frame_times[0], ROUND_COUNT),
               compute_median(steady_frame_times[1], ROUND_COUNT) /
                   compute_median(steady_frame_times[0], ROUND_COUNT));
    }
}
