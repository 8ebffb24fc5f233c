/* Console and JUnit XML output of `segue test`. */
#ifndef SEGUE_CLI_TEST_REPORT_H
#define SEGUE_CLI_TEST_REPORT_H

#include "suite.h"

void print_job_result(const test_job *job);

/* Prints the screens and routes that no job in `jobs` covered. */
void print_coverage_gaps(const test_job *jobs, int job_count);

/* Prints the cause of a failure. */
[[nodiscard]] bool write_junit_report(const char *path, const test_job *jobs, int job_count);

int count_failed_jobs(const test_job *jobs, int job_count);

#endif
