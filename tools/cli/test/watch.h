/* Detects changes to a game's files, for `segue test --watch`. */
#ifndef SEGUE_CLI_TEST_WATCH_H
#define SEGUE_CLI_TEST_WATCH_H

#include <stdint.h>

/* Returns a hash that changes whenever a file at or below `path` changes. Skips dotfiles, backup
 * files, the images that failed tests write, and `ignored_path`, which may be null. */
uint64_t hash_file_metadata(const char *path, const char *ignored_path);

#endif
