#include "recording_file.h"

#include "filesystem.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool report_write_error(recording_file *file) {
    if (!file->has_error)
        fprintf(stderr, "segue: cannot write the recording '%s': %s\n", file->path,
                strerror(errno));
    file->has_error = true;
    return false;
}

bool recording_file_open(recording_file *file, const char *path) {
    *file = (recording_file){};
    snprintf(file->path, sizeof file->path, "%s", path);
    int descriptor = open(path, O_WRONLY | O_CREAT, 0666);
    file->stream = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    return file->stream || report_write_error(file);
}

bool recording_file_open_for_error(recording_file *file) {
    const char *base_directory = getenv("XDG_STATE_HOME"), *home_directory = getenv("HOME");
    bool has_state_home = base_directory && base_directory[0];
    char path[PATH_MAX], timestamp[32];
    time_t current_time = time(nullptr);
    strftime(timestamp, sizeof timestamp, "%Y%m%d-%H%M%S", localtime(&current_time));
    if (!has_state_home) base_directory = home_directory ? home_directory : ".";
    snprintf(path, sizeof path, "%s%s/segue/error-%s-%ld.rec", base_directory,
             has_state_home ? "" : "/.local/state", timestamp, (long)getpid());
    create_parent_directories(path, 0700);
    return recording_file_open(file, path);
}

bool recording_file_write(recording_file *file, const segue_recording *recording) {
    size_t write_size = recording->size - file->stable_size;
    if (fseek(file->stream, (long)file->stable_size, SEEK_SET) != 0 ||
        fwrite(recording->text + file->stable_size, 1, write_size, file->stream) != write_size ||
        fflush(file->stream) != 0 ||
        (ftruncate(fileno(file->stream), (off_t)recording->size) != 0 && errno != EINVAL))
        return report_write_error(file);
    file->stable_size = recording->settled;
    return true;
}

bool recording_file_close(recording_file *file) {
    if (file->stream && fclose(file->stream) != 0) report_write_error(file);
    file->stream = nullptr;
    return !file->has_error;
}

static void print_shell_argument(const char *path) {
    bool is_shell_safe = true;
    for (const char *cursor = path; *cursor; cursor++)
        is_shell_safe &= isalnum((unsigned char)*cursor) || strchr("/._-", *cursor);
    fprintf(stderr, " %s%s", is_shell_safe ? "" : "'", path[0] == '-' ? "./" : "");
    for (const char *cursor = path; *cursor; cursor++) {
        if (*cursor == '\'')
            fputs("'\\''", stderr);
        else
            fputc(*cursor, stderr);
    }
    if (!is_shell_safe) fputc('\'', stderr);
}

void recording_file_print_replay_command(const recording_file *file, const char *game_path) {
    fputs("To reproduce this error, run:\n  segue replay", stderr);
    print_shell_argument(game_path);
    print_shell_argument(file->path);
    fputs(" --headless\n", stderr);
}
