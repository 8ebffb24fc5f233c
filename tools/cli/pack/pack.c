/* `segue pack`: writes a game as a zip archive or a standalone directory. */
#include "../allocation.h"
#include "../commands.h"
#include "../filesystem.h"
#include "../tools/reporter.h"
#include "contents.h"
#include "standalone.h"
#include "zip_writer.h"

#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: segue pack [GAME] -o FILE [--standalone] [--no-check]\n"
    "\n"
    "Checks a game and writes it as a zip archive that every command and host can open. The\n"
    "output is reproducible. It excludes tests/, dotfiles, other zip archives and files that\n"
    "match the patterns in the game's .packignore.\n"
    "\n"
    "  -o FILE       output path\n"
    "  --standalone  write a directory whose `play` script runs on Linux without installing Segue\n"
    "  --no-check    pack the game even if `segue check` reports errors\n";

constexpr int MAX_OPEN_DIRECTORIES = 8;

typedef struct pack_context {
    const char *game_path, *output_path;
    bool is_standalone, should_skip_check;
    char staging_directory[PATH_MAX]; /* a temporary sibling of `output_path` */
    segue_files *files;
    segue_file *contents;
    string_list library_paths;
} pack_context;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static bool is_zip_or_empty_file(const char *path) {
    char signature[2] = "";
    FILE *file = is_regular_file(path) ? fopen(path, "rb") : nullptr;
    size_t read_size = file ? fread(signature, 1, sizeof signature, file) : 1;
    if (file) fclose(file);
    return read_size == 0 || memcmp(signature, "PK", sizeof signature) == 0;
}

/* Only a previous pack, an empty file or an empty directory may be replaced. An empty directory is
 * removed here. */
static bool can_replace_output(const pack_context *pack) {
    if (!path_exists(pack->output_path)) return true;
    return pack->is_standalone
               ? is_standalone_directory(pack->output_path) || rmdir(pack->output_path) == 0
               : is_zip_or_empty_file(pack->output_path);
}

static bool check_game(const char *game_path, bool should_hide_warnings) {
    tool_reporter reporter = {stderr, should_hide_warnings};
    segue_tool_setup setup = create_tool_setup(&reporter, game_path);
    return segue_check(&setup) == SEGUE_OK;
}

/* Builds the output in `staging_directory`, then renames it to `output_path`. */
static bool build_output(pack_context *pack) {
    char new_directory[PATH_MAX], archive_path[PATH_MAX], old_directory[PATH_MAX];
    join_path(archive_path, join_path(new_directory, pack->staging_directory, "new"),
              STANDALONE_ARCHIVE_NAME);
    create_parent_directories(archive_path, 0777);
    if (!write_zip(archive_path, pack->files, pack->contents) ||
        !validate_game_path(USAGE, archive_path))
        return false;
    if (!pack->should_skip_check && !check_game(archive_path, true)) {
        fputs("segue: the game requires files that are excluded from the pack; `segue pack --help` "
              "lists the exclusions\n",
              stderr);
        return false;
    }
    if (pack->is_standalone && !write_standalone_files(new_directory, &pack->library_paths))
        return false;
    join_path(old_directory, pack->staging_directory, "old");
    bool has_old_output = pack->is_standalone && rename(pack->output_path, old_directory) == 0;
    bool ok = rename(pack->is_standalone ? new_directory : archive_path, pack->output_path) == 0 ||
              report_io_error("write", pack->output_path);
    /* The staging directory is about to be removed. */
    if (!ok && has_old_output) rename(old_directory, pack->output_path);
    return ok;
}

static bool write_pack(pack_context *pack) {
    char *path_copy = check_allocation(strdup(pack->output_path));
    join_path(pack->staging_directory, dirname(path_copy), ".segue-pack-XXXXXX");
    free(path_copy);
    create_parent_directories(pack->staging_directory, 0777);
    if (!mkdtemp(pack->staging_directory)) return report_io_error("write", pack->output_path);
    bool ok = build_output(pack);
    nftw(pack->staging_directory, remove_entry, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
    return ok;
}

static bool check_and_pack_game(pack_context *pack) {
    segue_config config = segue_default_config();
    config.game = pack->game_path;
    if (segue_open_files(&config, &pack->files) != SEGUE_OK) return false;
    pack->contents = select_pack_contents(pack->files, pack->game_path, pack->output_path);
    if (!pack->contents) return false;
    if (pack->is_standalone) pack->library_paths = list_required_libraries(pack->contents);
    if (!pack->should_skip_check && !check_game(pack->game_path, false)) {
        fputs("segue: no pack was written; fix the errors above or pass --no-check\n", stderr);
        return false;
    }
    if (!write_pack(pack)) return false;
    size_t file_count = 0;
    while (pack->contents[file_count].name) file_count++;
    printf("packed %zu files into %s\n", file_count, pack->output_path);
    return true;
}

int execute_pack_command(argument_list arguments) {
    pack_context pack = {};
    const option_spec options[] = {{"-o", .value = &pack.output_path},
                                   {"--standalone", .flag = &pack.is_standalone},
                                   {"--no-check", .flag = &pack.should_skip_check},
                                   {}};
    int exit_status;
    if (!parse_options(&arguments, options, USAGE, &exit_status)) return exit_status;
    if (!pack.output_path || !pack.output_path[0])
        return report_usage_error(USAGE, "missing output path; pass -o FILE");
    if (!parse_game_argument(USAGE, arguments, &pack.game_path)) return EXIT_USAGE;
    if (!can_replace_output(&pack))
        return report_usage_error(
            USAGE, "'%s' already exists and is not a %s; remove it or pass another path to -o",
            pack.output_path, pack.is_standalone ? "standalone directory" : "zip archive");
    bool ok = check_and_pack_game(&pack);
    string_list_free(&pack.library_paths);
    free(pack.contents);
    segue_close_files(pack.files);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
