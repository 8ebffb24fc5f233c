/* `segue graph`: writes a game's screen graph. */
#include "../commands.h"
#include "../filesystem.h"
#include "reporter.h"

#include <SDL.h>
#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char USAGE[] =
    "usage: segue graph [GAME] [--format mermaid|dot|html]\n"
    "\n"
    "Writes a game's screen graph to standard output. Edges are solid for routes, dashed for\n"
    "screens that scripts open, and dotted for overlays.\n"
    "\n"
    "  --format mermaid  Mermaid flowchart, for Markdown (default)\n"
    "  --format dot      Graphviz DOT source\n"
    "  --format html     one page with a screenshot of each screen; requires Graphviz's `dot`\n";

typedef struct graph_context {
    tool_reporter reporter;
    char *layout;
} graph_context;

static bool run_dot(FILE *input, FILE *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t pid;
    int wait_status = 0;
    errno = posix_spawnp(&pid, "dot", &actions, nullptr, (char *[]){"dot", "-Tplain", nullptr},
                         environ);
    posix_spawn_file_actions_destroy(&actions);
    if (errno != 0) return report_io_error("run", "dot");
    return waitpid(pid, &wait_status, 0) == pid && wait_status == 0;
}

static const char *compute_layout(void *user, const char *dot_source) {
    graph_context *context = user;
    FILE *input = tmpfile(), *output = tmpfile();
    SDL_free(context->layout);
    context->layout = nullptr;
    if (input && output && fputs(dot_source, input) >= 0 && fseek(input, 0, SEEK_SET) == 0 &&
        run_dot(input, output) && fseek(output, 0, SEEK_SET) == 0)
        context->layout = SDL_LoadFile_RW(SDL_RWFromFP(output, SDL_FALSE), nullptr, true);
    if (input) fclose(input);
    if (output) fclose(output);
    return context->layout;
}

int execute_graph_command(argument_list arguments) {
    static const char *const FORMAT_NAMES[] = {"mermaid", "dot", "html", nullptr};
    const char *game_path, *format_name = FORMAT_NAMES[0];
    const option_spec options[] = {{"--format", .value = &format_name}, {}};
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    int format = 0;
    while (FORMAT_NAMES[format] && strcmp(FORMAT_NAMES[format], format_name) != 0) format++;
    if (!FORMAT_NAMES[format])
        return report_usage_error(USAGE, "--format must be mermaid, dot or html, got '%s'",
                                  format_name);
    if (!parse_game_argument(USAGE, arguments, &game_path)) return EXIT_USAGE;

    graph_context context = {{stderr}};
    segue_tool_setup setup = create_tool_setup(&context.reporter, game_path);
    setup.lay_out = compute_layout;
    bool ok = segue_graph(&setup, (segue_graph_format)format) == SEGUE_OK;
    SDL_free(context.layout);
    return ok && (!ferror(stdout) || report_io_error("write", "stdout")) ? EXIT_SUCCESS
                                                                         : EXIT_FAILURE;
}
