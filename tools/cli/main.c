/* Entry point of the `segue` command, a host that uses only the library's public headers. */
#include "commands.h"

#include <segue/segue.h>
#include <stdio.h>
#include <string.h>

static const char USAGE[] =
    "usage: segue COMMAND [GAME] [OPTIONS]\n"
    "\n"
    "  new      create a game from a template\n"
    "  run      run a game in a window\n"
    "  test     run a game's tests headless\n"
    "  replay   replay a recording and compare the game state with it\n"
    "  check    analyze a game for errors without running it\n"
    "  graph    write a game's screen graph\n"
    "  explore  run a game with generated input and write a test for each failure\n"
    "  pack     write a game as a zip archive or a standalone directory\n"
    "\n"
    "GAME is a directory or zip archive that contains game.lua (default: the current directory).\n"
    "`segue COMMAND --help` lists a command's options.\n"
    "Exit status: 0 success, 1 error in the game or a test, 2 usage error.\n";

static const struct {
    const char *name;
    int (*execute)(argument_list arguments);
} COMMANDS[] = {{"new", execute_new_command},         {"run", execute_run_command},
                {"test", execute_test_command},       {"replay", execute_replay_command},
                {"check", execute_check_command},     {"graph", execute_graph_command},
                {"explore", execute_explore_command}, {"pack", execute_pack_command}};

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs(USAGE, stderr);
        return EXIT_USAGE;
    }
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return COMMANDS[i].execute((argument_list){argv + 2, argc - 2});
    if (strcmp(argv[1], "--version") == 0) {
        printf("segue %s\n", segue_version());
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        fputs(USAGE, stdout);
        return EXIT_SUCCESS;
    }
    return report_usage_error(USAGE, "unknown command '%s'; `segue --help` lists the commands",
                              argv[1]);
}
