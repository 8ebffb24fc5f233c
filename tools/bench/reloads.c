/* Times hot reload in a game of 1,000 files, whose screen has 1,000 lines and 100,000 objects. */
#include "measure.h"

#include <segue/reload.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr int FILE_COUNT = 1000;
constexpr int METHOD_COUNT = 166;
constexpr int SAMPLE_COUNT = 41;
constexpr int RELOAD_COUNT = 10000;

static const char GAME_DIRECTORY[] = "build/reload-bench";
constexpr double FRAME_SECONDS = 1.0 / 60;

static FILE *create_script(const char *name) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s.lua", GAME_DIRECTORY, name);
    FILE *file = fopen(path, "w");
    if (!file) exit(EXIT_FAILURE);
    return file;
}

static void write_screen(int version) {
    FILE *file = create_script("level");
    fprintf(file,
            "local VERSION, calls = %d, 0\nlocal Level, Actor = {}, {}\nActor.__index = Actor\n",
            version);
    for (int i = 0; i < METHOD_COUNT; i++)
        fprintf(file,
                "function Actor:method%d(dt)\n  calls = calls + 1\n  if self.x > %d then self.x = "
                "self.x - VERSION * dt end\n"
                "  return self.x, 'step %d'\nend\n\n",
                i, i, i);
    fprintf(file,
            "function Level:load()\n  self.actors = {}\n"
            "  for i = 1, 100000 do self.actors[i] = setmetatable({ x = i }, Actor) end\n"
            "  for i = 1, %d do require('module' .. i) end\nend\n"
            "function Level:update() print(VERSION) end\nreturn Level\n",
            FILE_COUNT - 2);
    fclose(file);
}

static void write_game(void) {
    mkdir(GAME_DIRECTORY, 0777);
    FILE *file = create_script("game");
    fputs("return { start = 'level', screens = { level = { script = 'level.lua' } } }", file);
    fclose(file);
    for (int i = 1; i <= FILE_COUNT - 2; i++) {
        char name[32];
        snprintf(name, sizeof name, "module%d", i);
        file = create_script(name);
        fputs("local M, count, SETTINGS = {}, 0, { speed = 2, names = { 'a', 'b' } }\n", file);
        for (int j = 0; j < 10; j++)
            fprintf(file, "function M.f%d() count = count + SETTINGS.speed end\n", j);
        fputs("return M", file);
        fclose(file);
    }
    write_screen(0);
}

static void print_times(const char *label, double *times) {
    double median_time = compute_median(times, SAMPLE_COUNT);
    printf("%-52s %7.1f ms, maximum %.1f\n", label, 1000 * median_time,
           1000 * times[SAMPLE_COUNT - 1]);
}

/* Runs frames at 60 Hz. Returns the seconds from writing the script to the end of the first frame
 * that runs the new code. */
static double time_reload_latency(segue_runtime *runtime, int version) {
    double write_time = 0;
    for (int frame = 0; strtol(last_print, nullptr, 10) != version; frame++) {
        double start_time = get_monotonic_seconds();
        exit_on_error(segue_watch(runtime));
        exit_on_error(segue_step(runtime, 1));
        if (frame == version % 7) {
            write_screen(version);
            write_time = get_monotonic_seconds();
        }
        if (get_monotonic_seconds() - start_time < FRAME_SECONDS)
            sleep_seconds(FRAME_SECONDS - (get_monotonic_seconds() - start_time));
    }
    return get_monotonic_seconds() - write_time;
}

static double measure_lua_mebibytes(segue_runtime *runtime) {
    exit_on_error(
        segue_eval(runtime, "collectgarbage() collectgarbage() print(collectgarbage('count'))"));
    return strtod(last_print, nullptr) / 1024;
}

void time_reloads(void) {
    write_game();
    segue_config config = segue_default_config();
    config.game = GAME_DIRECTORY;
    config.headless = config.reload = true;
    config.log = capture_print;
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));
    exit_on_error(segue_step(runtime, 1));

    double times[SAMPLE_COUNT];
    for (int i = 0; i < SAMPLE_COUNT; i++) times[i] = time_reload_latency(runtime, i + 1);
    print_times("latency from file write to frame", times);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        write_screen(i);
        double start_time = get_monotonic_seconds();
        exit_on_error(segue_reload(runtime, "level.lua"));
        times[i] = get_monotonic_seconds() - start_time;
    }
    print_times("reload duration", times);

    double initial_mebibytes = measure_lua_mebibytes(runtime);
    for (int i = 0; i < RELOAD_COUNT; i++) exit_on_error(segue_reload(runtime, "level.lua"));
    printf("%-52s %7.2f MiB, from %.2f\n", "Lua heap size after 10,000 more reloads",
           measure_lua_mebibytes(runtime), initial_mebibytes);
    segue_destroy(runtime);
}
