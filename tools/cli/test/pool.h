/* Distributes jobs across worker processes and kills unresponsive workers. */
#ifndef SEGUE_CLI_TEST_POOL_H
#define SEGUE_CLI_TEST_POOL_H

#include "suite.h"

constexpr int MAX_WORKERS = 256;

/* Calls `on_job_finished`, which may be null, for each job in array order, regardless of completion
 * order. Returns false if an idle worker exited abnormally at shutdown. */
[[nodiscard]] bool run_jobs(test_job *jobs, int job_count, const suite_options *options,
                            void (*on_job_finished)(const test_job *));

#endif
