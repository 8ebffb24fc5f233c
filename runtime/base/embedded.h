/* Files that the build embeds in the library (see cmake/Embed.cmake). */
#ifndef SEG_BASE_EMBEDDED_H
#define SEG_BASE_EMBEDDED_H

#include <segue/files.h>

/* An array of embedded files is terminated by an element whose `name` is NULL. */
typedef segue_file seg_embedded_file;

#endif
