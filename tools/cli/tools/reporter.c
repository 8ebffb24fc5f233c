#include "reporter.h"

#include "../display.h"
#include "../timing.h"

#include <stdlib.h>
#include <unistd.h>

constexpr double PROGRESS_INTERVAL_SECONDS = 0.1;

static const char CLEAR_LINE_SEQUENCE[] = "\r\033[K";

static void clear_progress(tool_reporter *reporter) {
    if (reporter->is_progress_visible) fputs(CLEAR_LINE_SEQUENCE, stderr);
    reporter->is_progress_visible = false;
}

static void show_progress(tool_reporter *reporter, const char *text) {
    if (get_monotonic_seconds() - reporter->last_progress_time < PROGRESS_INTERVAL_SECONDS) return;
    reporter->last_progress_time = get_monotonic_seconds();
    reporter->is_progress_visible = isatty(STDERR_FILENO);
    if (reporter->is_progress_visible) fprintf(stderr, "%s%s", CLEAR_LINE_SEQUENCE, text);
}

static void on_tool_report(void *user, segue_tool_fact type, const char *text) {
    tool_reporter *reporter = user;
    if (type == SEGUE_TOOL_PROGRESS) {
        show_progress(reporter, text);
        return;
    }
    if (type == SEGUE_TOOL_WARNING && reporter->should_hide_warnings) return;
    reporter->error_count += type == SEGUE_TOOL_ERROR;
    reporter->warning_count += type == SEGUE_TOOL_WARNING;
    clear_progress(reporter);
    FILE *stream = type == SEGUE_TOOL_OUTPUT ? stdout : reporter->diagnostic_stream;
    fprintf(stream, "%s\n", text);
    fflush(stream);
}

segue_tool_setup create_tool_setup(tool_reporter *reporter, const char *game_path) {
    segue_tool_setup setup = {segue_default_config(), on_tool_report, .user = reporter};
    static gl_display display;
    setup.config.game = game_path;
    setup.config.gl_loader = display_load_offscreen_gl_function;
    setup.config.gl_loader_user = &display;
    return setup;
}

int finish_report(tool_reporter *reporter, segue_status status, bool is_strict) {
    clear_progress(reporter);
    if (status == SEGUE_OK || reporter->error_count > 0)
        fprintf(reporter->diagnostic_stream, "%d error%s, %d warning%s\n", reporter->error_count,
                reporter->error_count == 1 ? "" : "s", reporter->warning_count,
                reporter->warning_count == 1 ? "" : "s");
    return status != SEGUE_OK || (is_strict && reporter->warning_count > 0) ? EXIT_FAILURE
                                                                            : EXIT_SUCCESS;
}
