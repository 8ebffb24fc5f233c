/* Helpers and benchmark entry points of the `measure` program. */
#ifndef SEGUE_BENCH_MEASURE_H
#define SEGUE_BENCH_MEASURE_H

#include "timing.h"

#include <segue/segue.h>

constexpr int PRINT_BUFFER_SIZE = 256;
extern char last_print[PRINT_BUFFER_SIZE];

/* A segue_log_fn that copies each SEGUE_LOG_PRINT message to `last_print`. */
void capture_print(void *user, segue_log_level level, const char *message);

void exit_on_error(segue_status status);

/* Sorts `times` in place. */
double compute_median(double *times, size_t count);

void time_reloads(void);
void time_host_calls(void);
void time_layout(void);
void time_scenes(void);
void time_calls(void);
void time_scaling(void);

#endif
