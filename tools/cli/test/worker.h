/* The worker process that runs jobs, which isolates a test that hangs or crashes. */
#ifndef SEGUE_CLI_TEST_WORKER_H
#define SEGUE_CLI_TEST_WORKER_H

#include "suite.h"

/* Sent to the worker. `file` is valid there because the worker is forked after the test files are
 * read. */
typedef struct job_request {
    const test_file *file;
    int test_index;
} job_request;

/* A message from the worker is this type byte followed by a NUL-terminated string. */
typedef enum message_type {
    MESSAGE_OUTPUT = 'o',
    MESSAGE_FAILURE = 'f',
    MESSAGE_TEST_NAME = 'd',
    MESSAGE_UNREACHED_ITEM = 'u',
    MESSAGE_TIMEOUT = 'l', /* the test's effective timeout, in milliseconds */
    MESSAGE_JOB_FINISHED = '.'
} message_type;

/* Executes job requests from `socket` until end of file, then exits the process. */
[[noreturn]] void run_worker(int socket, const suite_options *options);

#endif
