/* `segue check`: runs static analysis on a game. */
#include "../commands.h"
#include "reporter.h"

static const char USAGE[] =
    "usage: segue check [GAME] [--strict]\n"
    "\n"
    "Analyzes a game without running it. Reports unknown, unreachable and dead-end screens,\n"
    "events without a route, missing or unreadable assets, syntax errors, misspelled callbacks,\n"
    "missing translations and case mismatches in paths. Definite defects are errors, and\n"
    "heuristic results are warnings.\n"
    "\n"
    "  --strict  exit with status 1 on warnings too\n";

int execute_check_command(argument_list arguments) {
    bool is_strict = false;
    const option_spec options[] = {{"--strict", .flag = &is_strict}, {}};
    const char *game_path;
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    if (!parse_game_argument(USAGE, arguments, &game_path)) return EXIT_USAGE;
    tool_reporter reporter = {stdout};
    segue_tool_setup setup = create_tool_setup(&reporter, game_path);
    return finish_report(&reporter, segue_check(&setup), is_strict);
}
