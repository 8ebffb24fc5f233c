#include "options.h"

#include "filesystem.h"

#include <segue/files.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int report_usage_error(const char *usage, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("segue: ", stderr);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\n%.*s\n", (int)strcspn(usage, "\n"), usage);
    return EXIT_USAGE;
}

static const option_spec *find_option(const option_spec *options, const char *name,
                                      size_t name_length) {
    for (; options->name; options++)
        if (strlen(options->name) == name_length && strncmp(options->name, name, name_length) == 0)
            return options;
    return nullptr;
}

/* Parses the option at `*index`, and increments `*index` if the next argument is the option's
 * value. Returns an error message, or null on success. */
static const char *parse_option(const argument_list *arguments, int *index,
                                const option_spec *options) {
    const char *argument = arguments->values[*index];
    size_t name_length = strcspn(argument, "=");
    const option_spec *option = find_option(options, argument, name_length);
    if (!option) return "unknown option";
    if (option->flag)
        *option->flag = true;
    else if (argument[name_length])
        *option->value = argument + name_length + 1;
    else if (*index + 1 < arguments->count)
        *option->value = arguments->values[++*index];
    else
        return "missing value for option";
    return option->flag && argument[name_length] ? "unexpected value in option" : nullptr;
}

bool parse_options(argument_list *arguments, const option_spec *options, const char *usage,
                   int *exit_status) {
    int positional_count = 0;
    bool is_after_options = false;
    for (int i = 0; i < arguments->count; i++) {
        char *argument = arguments->values[i];
        const char *error_message = nullptr;
        if (is_after_options || argument[0] != '-') {
            arguments->values[positional_count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            is_after_options = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            fputs(usage, stdout);
            *exit_status = EXIT_SUCCESS;
            return false;
        } else if ((error_message = parse_option(arguments, &i, options))) {
            *exit_status = report_usage_error(usage, "%s '%s'", error_message, argument);
            return false;
        }
    }
    arguments->count = positional_count;
    return true;
}

bool parse_integer_pair(const char *text, char separator, int maximum, int *first, int *second) {
    char *end;
    long first_value = strtol(text, &end, 10);
    long second_value = *end == separator ? strtol(end + 1, &end, 10) : 0;
    if (*end || first_value < 1 || second_value < 1 || first_value > maximum ||
        second_value > maximum)
        return false;
    *first = (int)first_value;
    *second = (int)second_value;
    return true;
}

bool parse_number(const char *text, double minimum, double maximum, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= minimum && *number <= maximum;
}

bool parse_integer(const char *text, double minimum, double maximum, double *number) {
    return parse_number(text, minimum, maximum, number) && *number == (double)(int64_t)*number;
}

bool is_regular_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static void log_usage_error(void *usage, segue_log_level, const char *message) {
    report_usage_error(usage, "%s", message);
}

bool validate_game_path(const char *usage, const char *game_path) {
    char path[PATH_MAX];
    if (is_regular_file(join_path(path, game_path, "game.lua"))) return true;
    if (!is_regular_file(game_path)) {
        report_usage_error(
            usage, "game.lua not found in '%s'; GAME must be a game directory or zip archive",
            game_path);
        return false;
    }
    segue_config config = {.game = game_path, .log = log_usage_error, .log_user = (void *)usage};
    segue_files *files;
    bool is_readable = segue_open_files(&config, &files) == SEGUE_OK;
    segue_close_files(files);
    return is_readable;
}

bool parse_game_argument(const char *usage, argument_list arguments, const char **game_path) {
    if (arguments.count > 1) {
        report_usage_error(usage, "expected at most 1 GAME argument, got %d", arguments.count);
        return false;
    }
    *game_path = arguments.count == 1 ? arguments.values[0] : ".";
    return validate_game_path(usage, *game_path);
}
