/* Files that the build embeds in the executable. Each array ends with a null `name`. */
#ifndef SEGUE_CLI_EMBEDDED_H
#define SEGUE_CLI_EMBEDDED_H

#include <segue/files.h>

extern const segue_file template_files[], type_definition_files[], standalone_files[],
    font_license[], segue_license[];

#endif
