/* Limits the nesting depth of glTF files. */
#ifndef SEG_MODEL_NESTING_H
#define SEG_MODEL_NESTING_H

#include "runtime/files/files.h"

/* assimp parses glTF JSON and nodes recursively, and overflows an 8 MiB stack at about 10,000
 * levels. Fails if the JSON of the glTF or GLB `file` is nested more than SEG_MAX_MODEL_DEPTH
 * levels deep, or has more than MAX_PARENT_NODES "children" keys. */
[[nodiscard]] bool seg_check_gltf_nesting(seg_env *env, const seg_bytes *file);

#endif
