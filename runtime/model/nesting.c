#include "runtime/model/nesting.h"

#include "runtime/model/model.h"

constexpr int MAX_PARENT_NODES = 8192;

bool seg_check_gltf_nesting(seg_env *env, const seg_bytes *file) {
    /* In a GLB file, the JSON follows the header, and a NUL byte in the next chunk ends the
     * scan. */
    constexpr int GLB_HEADER_SIZE = 20;
    bool is_glb = file->size > GLB_HEADER_SIZE && memcmp(file->data, "glTF", 4) == 0,
         is_in_string = false;
    int depth = 0, parent_count = 0;
    for (const char *cursor = file->data + (is_glb ? GLB_HEADER_SIZE : 0); *cursor; cursor++) {
        if (*cursor == '\\' && cursor[1]) {
            cursor++;
        } else if (*cursor == '"') {
            is_in_string = !is_in_string;
            parent_count += strncmp(cursor, "\"children\"", strlen("\"children\"")) == 0;
        } else if (!is_in_string) {
            depth += (*cursor == '[' || *cursor == '{') - (*cursor == ']' || *cursor == '}');
        }
        if (depth > SEG_MAX_MODEL_DEPTH)
            return seg_fail(
                env, "the model's JSON exceeds the limit of %d nesting levels at byte offset %td",
                SEG_MAX_MODEL_DEPTH, cursor - file->data);
        if (parent_count > MAX_PARENT_NODES)
            return seg_fail(env, "the model exceeds the limit of %d nodes with children",
                            MAX_PARENT_NODES);
    }
    return true;
}
