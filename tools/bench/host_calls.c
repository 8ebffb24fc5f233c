/* Times calls between a host and its game, and writing a save. */
#include "measure.h"

#include <segue/host.h>
#include <stdio.h>
#include <string.h>

constexpr int CALL_COUNT = 60000;

static const char GAME_SOURCE[] =
    "return { id = 'bench', start = 'a', screens = { a = { host = true } } }";

static int64_t get_file_size(void *user, const char *path) {
    return user && strcmp(path, "game.lua") == 0 ? (int64_t)sizeof GAME_SOURCE - 1 : -1;
}

static const char *read_game(void *user, const char *path, void *bytes, size_t size) {
    (void)user, (void)path;
    memcpy(bytes, GAME_SOURCE, size);
    return nullptr;
}

static const char *discard_write(void *user, const char *path, const void *bytes, size_t size) {
    (void)user, (void)path, (void)bytes, (void)size;
    return nullptr;
}

static segue_status echo_argument(segue_runtime *runtime, void *user,
                                  const segue_value *arguments) {
    (void)user;
    return segue_return(runtime, segue_item(arguments, 0));
}

static segue_status update_screen(const segue_screen *screen, double dt) {
    *(double *)screen->self += dt;
    return SEGUE_OK;
}

static void print_time_per_call(const char *label, double start_time, int count) {
    printf("%-52s %7.2f microseconds\n", label,
           (get_monotonic_seconds() - start_time) * 1e6 / count);
}

void time_host_calls(void) {
    segue_config config = segue_default_config();
    config.headless = true;
    config.files = &(segue_store){&config, get_file_size, read_game};
    config.saves = &(segue_store){nullptr, get_file_size, read_game, discard_write};
    config.functions = (segue_function[]){{"echo", echo_argument}, {nullptr}};
    config.screens =
        (segue_screen_class[]){{"a", .size = sizeof(double), .update = update_screen}, {nullptr}};
    segue_runtime *runtime;
    exit_on_error(segue_create(&config, &runtime));

    double start_time = get_monotonic_seconds();
    exit_on_error(segue_step(runtime, CALL_COUNT));
    print_time_per_call("tick of a host screen", start_time, CALL_COUNT);
    start_time = get_monotonic_seconds();
    exit_on_error(segue_eval(runtime, "for i = 1, 60000 do segue.host.echo(i) end"));
    print_time_per_call("host function call", start_time, CALL_COUNT);
    start_time = get_monotonic_seconds();
    segue_value payload = segue_integer(1);
    for (int i = 0; i < CALL_COUNT; i++)
        exit_on_error(segue_send_message(runtime, "ping", &payload));
    exit_on_error(segue_step(runtime, 1));
    print_time_per_call("host message delivery", start_time, CALL_COUNT);
    exit_on_error(segue_eval(runtime,
                             "rows = {} for i = 1, 20000 do rows[i] = { name = 'row ' .. i, x = i "
                             "/ 7, seen = true } end"));
    start_time = get_monotonic_seconds();
    exit_on_error(segue_eval(runtime, "assert(segue.save.write('slot', rows))"));
    print_time_per_call("saved field (60,000 fields, no disk I/O)", start_time, CALL_COUNT);
    segue_destroy(runtime);
}
