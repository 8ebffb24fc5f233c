#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const memory_file *find_file(const memory_file *file, const char *path) {
    while (file->path && strcmp(file->path, path) != 0) file++;
    return file;
}

static int64_t get_file_size(void *files, const char *path) {
    const memory_file *file = find_file(files, path);
    return file->path ? (int64_t)file->size : -1;
}

static const char *read_memory_file(void *files, const char *path, void *bytes, size_t size) {
    if (size > 0) memcpy(bytes, find_file(files, path)->bytes, size);
    return nullptr;
}

static const char *discard_write(void *, const char *, const void *, size_t) { return nullptr; }

segue_store create_memory_store(memory_file *files) {
    return (segue_store){files, get_file_size, read_memory_file, discard_write};
}

segue_config create_fuzz_config(const segue_store *files) {
    static memory_file no_files[1];
    static segue_store saves;
    saves = create_memory_store(no_files);
    return (segue_config){.files = files,
                          .saves = &saves,
                          .script_seconds = 2,
                          .load_seconds = 2,
                          .script_memory = 32 << 20};
}

void assert_invariant(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "%s\n", message);
    abort();
}
