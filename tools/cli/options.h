/* Command-line parsing and exit statuses. */
#ifndef SEGUE_CLI_OPTIONS_H
#define SEGUE_CLI_OPTIONS_H

#include <stdlib.h>

/* The other exit statuses are EXIT_SUCCESS and, for an error in the game or a test,
 * EXIT_FAILURE. */
constexpr int EXIT_USAGE = 2;
static_assert(EXIT_SUCCESS == 0 && EXIT_FAILURE == 1, "the manual specifies exit statuses 0 and 1");

/* Exactly one of `flag` and `value` is set. An array of options ends with a null `name`. */
typedef struct option_spec {
    const char *name;
    bool *flag;
    const char **value;
} option_spec;

typedef struct argument_list {
    char **values;
    int count;
} argument_list;

/* Parses and removes the options in `arguments`, leaving the positional arguments. Returns false if
 * the command must exit with `*exit_status`, that is, after --help or a usage error. */
[[nodiscard]] bool parse_options(argument_list *arguments, const option_spec *options,
                                 const char *usage, int *exit_status);

/* Prints "segue: MESSAGE" and the first line of `usage`. Always returns EXIT_USAGE. */
[[gnu::format(printf, 2, 3)]] int report_usage_error(const char *usage, const char *format, ...);

/* Parses two integers from 1 to `maximum` that are delimited by `separator`, such as "640x960". */
[[nodiscard]] bool parse_integer_pair(const char *text, char separator, int maximum, int *first,
                                      int *second);

[[nodiscard]] bool parse_number(const char *text, double minimum, double maximum, double *number);
[[nodiscard]] bool parse_integer(const char *text, double minimum, double maximum, double *number);

bool is_regular_file(const char *path);

/* Reports a usage error and returns false unless `game_path` is a directory or zip archive that
 * contains a game. */
[[nodiscard]] bool validate_game_path(const char *usage, const char *game_path);

/* Sets `*game_path` to the only positional argument, or to "." if there is none, and validates
 * the path. */
[[nodiscard]] bool parse_game_argument(const char *usage, argument_list arguments,
                                       const char **game_path);

#endif
