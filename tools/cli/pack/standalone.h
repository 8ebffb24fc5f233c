/* Writes the launcher, executable and libraries that run a pack without a Segue installation. */
#ifndef SEGUE_CLI_PACK_STANDALONE_H
#define SEGUE_CLI_PACK_STANDALONE_H

#include "../string_list.h"

#include <segue/files.h>

/* Returns the paths of the shared libraries that a game with `contents` requires. They are the
 * libraries loaded in this process, so call this before an OpenGL driver is loaded. */
string_list list_required_libraries(const segue_file *contents);

/* Prints the cause of a failure. */
[[nodiscard]] bool write_standalone_files(const char *directory, const string_list *library_paths);

/* Returns whether the entries of `directory` are exactly the pack and the output of
 * write_standalone_files. */
bool is_standalone_directory(const char *directory);

#endif
