/* `segue new`: creates a game from the embedded template. */
#include "allocation.h"
#include "commands.h"
#include "embedded.h"
#include "filesystem.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: segue new DIR [--editor]\n"
    "\n"
    "Creates a minimal game in DIR, with a test and the lua-language-server configuration\n"
    "for completion and type checking. Existing files are never overwritten.\n"
    "\n"
    "  --editor  add only the missing editor configuration and type definitions\n";

static const char TYPES_DIRECTORY[] = ".segue/types", NAME_PLACEHOLDER[] = "template";

constexpr size_t MAX_GAME_NAME_LENGTH = 63;

typedef struct project_options {
    const char *directory;
    bool is_editor_only;
    char game_name[MAX_GAME_NAME_LENGTH + 1];
} project_options;

/* Sets `game_name` to the base name of `directory`, without the characters that are invalid in a
 * game's `id`. */
static void derive_game_name(project_options *project) {
    char real_path[PATH_MAX];
    const char *cursor = realpath(project->directory, real_path) ? strrchr(real_path, '/') + 1 : "";
    size_t length = 0;
    for (; *cursor && length < MAX_GAME_NAME_LENGTH; cursor++)
        if (isalnum((unsigned char)*cursor) || (length > 0 && strchr(" ._-", *cursor)))
            project->game_name[length++] = *cursor;
    if (length == 0) strcpy(project->game_name, "game");
}

/* Writes `file` to `path` with `game_name` substituted for NAME_PLACEHOLDER. The template is a
 * valid game whose game.lua has the placeholder in the string literals `title` and `id`. */
static bool write_with_game_name(const project_options *project, const char *path,
                                 const segue_file *file) {
    char *source = check_allocation(strndup((const char *)file->data, file->size));
    char *output = nullptr;
    size_t output_size = 0;
    FILE *stream = check_allocation(open_memstream(&output, &output_size));
    const char *cursor = source;
    for (const char *match; (match = strstr(cursor, NAME_PLACEHOLDER));
         cursor = match + strlen(NAME_PLACEHOLDER))
        fprintf(stream, "%.*s%s", (int)(match - cursor), cursor, project->game_name);
    fputs(cursor, stream);
    bool ok = fclose(stream) == 0 && write_new_file(path, output, output_size, 0666);
    free(output);
    free(source);
    return ok;
}

static bool write_file_if_missing(const project_options *project, const char *path,
                                  const segue_file *file) {
    if (path_exists(path)) return true;
    if (strcmp(file->name, "game.lua") == 0) return write_with_game_name(project, path, file);
    return write_new_file(path, file->data, file->size, 0666);
}

static bool is_editor_config(const segue_file *file) { return file->name[0] == '.'; }

static bool write_project(project_options *project) {
    char path[PATH_MAX], types_directory[PATH_MAX];
    create_parent_directories(join_path(path, project->directory, ""), 0777);
    derive_game_name(project);
    for (const segue_file *file = template_files; file->name; file++)
        if ((!project->is_editor_only || is_editor_config(file)) &&
            !write_file_if_missing(project, join_path(path, project->directory, file->name), file))
            return false;
    join_path(types_directory, project->directory, TYPES_DIRECTORY);
    for (const segue_file *file = type_definition_files; file->name; file++) {
        join_path(path, types_directory, strrchr(file->name, '/') + 1);
        if (!write_file_if_missing(project, path, file)) return false;
    }
    return true;
}

int execute_new_command(argument_list arguments) {
    project_options project = {};
    const option_spec options[] = {{"--editor", .flag = &project.is_editor_only}, {}};
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    if (arguments.count != 1)
        return report_usage_error(USAGE, "expected 1 DIR argument, got %d", arguments.count);
    project.directory = arguments.values[0];
    if (!project.directory[0]) return report_usage_error(USAGE, "DIR must not be empty");
    char path[PATH_MAX];
    for (const segue_file *file = template_files; file->name && !project.is_editor_only; file++)
        if (!is_editor_config(file) && path_exists(join_path(path, project.directory, file->name)))
            return report_usage_error(USAGE, "'%s' already exists; no files were written", path);
    if (!write_project(&project)) return EXIT_USAGE;
    if (project.is_editor_only)
        printf("%s/.luarc.json must list %s in workspace.library\n", project.directory,
               TYPES_DIRECTORY);
    else
        printf("created a game in %s; run `segue run` or `segue test` in that directory\n",
               project.directory);
    return EXIT_SUCCESS;
}
