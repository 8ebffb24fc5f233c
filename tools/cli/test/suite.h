/* The files, jobs, results and options of one `segue test` run. */
#ifndef SEGUE_CLI_TEST_SUITE_H
#define SEGUE_CLI_TEST_SUITE_H

#include "../string_list.h"

#include <stddef.h>

typedef struct test_file {
    char *name, *source;
    size_t source_size;
} test_file;

/* The `test_index` of a discovery job, which lists the tests that a file declares. */
constexpr int DISCOVERY_INDEX = -1;

/* Runs one test of `file`, or discovers its tests. */
typedef struct test_job {
    const test_file *file;
    int test_index; /* or DISCOVERY_INDEX */
    const char *test_name;
    bool is_finished;
    bool has_coverage; /* `unreached_items` is valid */
    double duration_seconds;
    string_list output_lines, errors, test_names;
    string_list unreached_items; /* each is "screen NAME" or "route SCREEN.EVENT" */
} test_job;

typedef struct suite_options {
    const char *game_path, *name_filter, *junit_path;
    int worker_count;
    int shard_number, shard_count; /* `shard_number` is 1-based */
    double timeout_seconds;
    bool should_update_goldens;
} suite_options;

void free_job_results(test_job *job);

#endif
