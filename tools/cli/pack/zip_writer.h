/* Writes a reproducible zip archive: its bytes depend only on the file names and contents. */
#ifndef SEGUE_CLI_PACK_ZIP_WRITER_H
#define SEGUE_CLI_PACK_ZIP_WRITER_H

#include <segue/files.h>

/* `entries` ends with a null `name`. Prints the cause of a failure. */
[[nodiscard]] bool write_zip(const char *path, segue_files *files, const segue_file *entries);

#endif
