/* Selects the files that a pack includes. */
#ifndef SEGUE_CLI_PACK_CONTENTS_H
#define SEGUE_CLI_PACK_CONTENTS_H

#include <segue/files.h>

/* File name of the pack in a standalone directory. */
constexpr char STANDALONE_ARCHIVE_NAME[] = "game.zip";

/* Returns an array that ends with a null `name`, which the caller frees. On failure, prints the
 * cause and returns null. The file at `output_path` is excluded. */
[[nodiscard]] segue_file *select_pack_contents(segue_files *files, const char *game_path,
                                               const char *output_path);

#endif
