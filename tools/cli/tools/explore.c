/* `segue explore`: runs a game with generated input and saves a test for each failure. */
#include "../commands.h"
#include "../filesystem.h"
#include "reporter.h"

#include <SDL.h>

static const char USAGE[] =
    "usage: segue explore [GAME] [--seed N] [--ticks N] [--tests DIR] [--strict]\n"
    "\n"
    "Runs a game headless with generated input, preferring untested routes and widgets. Each\n"
    "script error and asset leak is shrunk to a short test file. Screens that it could not exit\n"
    "and routes that it never followed are warnings.\n"
    "\n"
    "  --seed N     random seed; the same seed produces the same run (default: 1)\n"
    "  --ticks N    number of ticks to run (default: 100000, plus 200 per screen)\n"
    "  --tests DIR  output directory for the tests (default: the game's tests/, or the current\n"
    "               directory for a zip archive)\n"
    "  --strict     exit with status 1 on warnings too\n";

constexpr double MAX_OPTION_VALUE = 1e15;

typedef struct explore_context {
    tool_reporter reporter;
    const char *output_directory;
    char test_path[PATH_MAX];
} explore_context;

static bool has_contents(const char *path, const char *expected_text) {
    char *text = is_regular_file(path) ? SDL_LoadFile(path, nullptr) : nullptr;
    bool is_equal = text && strcmp(text, expected_text) == 0;
    SDL_free(text);
    return is_equal;
}

/* Never overwrites an existing file, which the user may have edited. If the contents differ from
 * `source`, appends a numeric suffix to `name`. */
static const char *save_test(void *user, const char *name, const char *source) {
    explore_context *context = user;
    for (int suffix = 1;; suffix++) {
        char file_name[PATH_MAX];
        snprintf(file_name, sizeof file_name, suffix == 1 ? "%s_test.lua" : "%s_%d_test.lua", name,
                 suffix);
        const char *path = join_path(context->test_path, context->output_directory, file_name);
        if (!path_exists(path))
            return write_new_file(path, source, strlen(source), 0666) ? path : nullptr;
        if (has_contents(path, source)) return path;
    }
}

int execute_explore_command(argument_list arguments) {
    explore_context context = {{stdout}};
    const char *game_path, *seed_text = nullptr, *ticks_text = nullptr;
    bool is_strict = false;
    const option_spec options[] = {{"--seed", .value = &seed_text},
                                   {"--ticks", .value = &ticks_text},
                                   {"--tests", .value = &context.output_directory},
                                   {"--strict", .flag = &is_strict},
                                   {}};
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    double seed = 1, tick_count = 0;
    if (seed_text && !parse_integer(seed_text, 0, MAX_OPTION_VALUE, &seed))
        return report_usage_error(USAGE, "--seed must be an integer from 0 to %g, got '%s'",
                                  MAX_OPTION_VALUE, seed_text);
    if (ticks_text && !parse_integer(ticks_text, 1, MAX_OPTION_VALUE, &tick_count))
        return report_usage_error(USAGE, "--ticks must be an integer from 1 to %g, got '%s'",
                                  MAX_OPTION_VALUE, ticks_text);
    if (!parse_game_argument(USAGE, arguments, &game_path)) return EXIT_USAGE;
    char tests_directory[PATH_MAX];
    if (!context.output_directory)
        context.output_directory =
            is_regular_file(game_path) ? "." : join_path(tests_directory, game_path, "tests");

    segue_tool_setup setup = create_tool_setup(&context.reporter, game_path);
    setup.config.seed = (uint64_t)seed;
    setup.keep_test = save_test;
    return finish_report(&context.reporter, segue_explore(&setup, (int64_t)tick_count), is_strict);
}
