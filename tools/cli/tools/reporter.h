/* Prints the diagnostics, output and progress of segue_check, segue_graph and segue_explore. */
#ifndef SEGUE_CLI_TOOLS_REPORTER_H
#define SEGUE_CLI_TOOLS_REPORTER_H

#include <segue/tools.h>
#include <stdio.h>

typedef struct tool_reporter {
    FILE *diagnostic_stream;
    bool should_hide_warnings;
    int error_count, warning_count;
    bool is_progress_visible; /* the terminal shows a progress line */
    double last_progress_time;
} tool_reporter;

/* The result's `user` is `reporter`, which may be the first member of a larger struct. */
segue_tool_setup create_tool_setup(tool_reporter *reporter, const char *game_path);

/* Prints "N errors, N warnings" and returns the exit status. */
[[nodiscard]] int finish_report(tool_reporter *reporter, segue_status status, bool is_strict);

#endif
