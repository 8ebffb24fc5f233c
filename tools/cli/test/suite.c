#include "suite.h"

void free_job_results(test_job *job) {
    string_list_free(&job->output_lines);
    string_list_free(&job->errors);
    string_list_free(&job->test_names);
    string_list_free(&job->unreached_items);
}
