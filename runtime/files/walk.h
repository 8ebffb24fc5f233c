/* Recursive directory listing for files/files.h. */
#ifndef SEG_FILES_WALK_H
#define SEG_FILES_WALK_H

#include "runtime/files/files.h"

/* Follows a symlink to a directory only if the target is inside the root and forms no cycle. */
[[nodiscard]] bool seg_directory_list_files(const seg_files *files, seg_file_listing *listing);

#endif
