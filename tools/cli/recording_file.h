/* Writes a recording to a file incrementally. The first I/O error on a file is printed. */
#ifndef SEGUE_CLI_RECORDING_FILE_H
#define SEGUE_CLI_RECORDING_FILE_H

#include <limits.h>
#include <segue/replay.h>
#include <stdio.h>

typedef struct recording_file {
    char path[PATH_MAX];
    FILE *stream;
    size_t stable_size; /* length in bytes of the prefix that later writes skip */
    bool has_error;
} recording_file;

/* An existing file at `path` is not modified until the first write. */
[[nodiscard]] bool recording_file_open(recording_file *file, const char *path);

/* Opens a new timestamped file in the XDG state directory, for the recording of a game error. */
[[nodiscard]] bool recording_file_open_for_error(recording_file *file);

/* Updates `file` to match `recording`. The file holds a complete recording after each call. */
[[nodiscard]] bool recording_file_write(recording_file *file, const segue_recording *recording);

/* Returns false if any operation on `file` failed. */
[[nodiscard]] bool recording_file_close(recording_file *file);

/* Prints the `segue replay` command line for `file` to stderr. */
void recording_file_print_replay_command(const recording_file *file, const char *game_path);

#endif
