/* Shared by the fuzz targets. tools/fuzz builds each NAME_fuzz.c with libFuzzer. In other builds,
 * each target is a regression test that runs the files in inputs/NAME. */
#ifndef SEGUE_TESTS_FUZZ_TARGET_H
#define SEGUE_TESTS_FUZZ_TARGET_H

#include <segue/segue.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* An array of memory_file is terminated by an element whose `path` is NULL. */
typedef struct memory_file {
    const char *path;
    const void *bytes;
    size_t size;
} memory_file;

#define TEXT_FILE(path, text) {path, text, sizeof(text) - 1}

/* Returns a store that reads from `files`. Writes succeed and are discarded. */
segue_store create_memory_store(memory_file *files);

/* Returns a configuration without logging, and with low time and memory limits. */
segue_config create_fuzz_config(const segue_store *files);

/* If `condition` is false, prints `message` and aborts, which libFuzzer reports as a crash. */
void assert_invariant(bool condition, const char *message);

#endif
