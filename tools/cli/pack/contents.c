#include "contents.h"

#include "../allocation.h"
#include "../filesystem.h"
#include "../string_list.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char IGNORE_FILE_NAME[] = ".packignore", BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char *const BUILTIN_IGNORE_PATTERNS[] = {"/tests", "*.zip", "*~", "Thumbs.db",
                                                      "desktop.ini"};

static bool read_ignore_patterns(segue_files *files, string_list *patterns) {
    segue_file file;
    if (!segue_has_file(files, IGNORE_FILE_NAME)) return true;
    if (segue_read_file(files, IGNORE_FILE_NAME, &file) != SEGUE_OK) return false;
    const char *nul_byte = memchr(file.data, '\0', file.size);
    if (nul_byte) {
        fprintf(stderr,
                "%s:1: expected UTF-8 text, got a NUL byte at offset %td (the file may be UTF-16); "
                "save it as UTF-8\n",
                IGNORE_FILE_NAME, nul_byte - (const char *)file.data);
        return false;
    }
    char *text = check_allocation(strdup((const char *)file.data));
    size_t bom_size = strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (char *line = strtok(text + bom_size, "\r\n"); line; line = strtok(nullptr, "\r\n")) {
        line += strspn(line, " \t");
        for (char *end = strchr(line, '\0'); end > line && strchr(" \t/", end[-1]);) *--end = '\0';
        if (line[0] && line[0] != '#') string_list_append(patterns, line);
    }
    free(text);
    return true;
}

/* As in .gitignore, a `pattern` with a slash is matched against the full `path`, and any other
 * pattern against the base name. */
static bool matches_pattern(const char *pattern, const char *path) {
    const char *slash = strrchr(path, '/');
    if (strchr(pattern, '/')) return fnmatch(pattern + (*pattern == '/'), path, FNM_PATHNAME) == 0;
    return fnmatch(pattern, slash ? slash + 1 : path, 0) == 0;
}

/* Returns whether `file_path` or any of its parent directories matches one of `patterns` or is a
 * standalone directory. */
static bool is_excluded(segue_files *files, const string_list *patterns, const char *file_path) {
    char path[PATH_MAX], archive_path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file_path);
    for (char *slash;; *slash = '\0') {
        for (int i = 0; i < patterns->count; i++)
            if (matches_pattern(patterns->items[i], path)) return true;
        if (segue_has_file(files, join_path(archive_path, path, STANDALONE_ARCHIVE_NAME)))
            return true;
        if (!(slash = strrchr(path, '/'))) return false;
    }
}

static bool is_same_file(const char *path, const struct stat *target_info) {
    struct stat info;
    return stat(path, &info) == 0 && info.st_ino == target_info->st_ino &&
           info.st_dev == target_info->st_dev;
}

segue_file *select_pack_contents(segue_files *files, const char *game_path,
                                 const char *output_path) {
    string_list patterns = {};
    if (!read_ignore_patterns(files, &patterns)) return nullptr;
    for (size_t i = 0; i < sizeof BUILTIN_IGNORE_PATTERNS / sizeof *BUILTIN_IGNORE_PATTERNS; i++)
        string_list_append(&patterns, BUILTIN_IGNORE_PATTERNS[i]);
    const segue_file *game_files = segue_list_files(files);
    size_t file_count = 0, selected_count = 0;
    while (game_files[file_count].name) file_count++;
    segue_file *selected_files = check_allocation(calloc(file_count + 1, sizeof *selected_files));
    struct stat output_info;
    bool output_exists = stat(output_path, &output_info) == 0;
    char path[PATH_MAX];
    for (const segue_file *file = game_files; file->name; file++)
        if (!is_excluded(files, &patterns, file->name) &&
            !(output_exists && is_same_file(join_path(path, game_path, file->name), &output_info)))
            selected_files[selected_count++] = *file;
    string_list_free(&patterns);
    return selected_files;
}
