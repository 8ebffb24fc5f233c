/* Out-of-memory handling. The command does not recover from a failed allocation. */
#ifndef SEGUE_CLI_ALLOCATION_H
#define SEGUE_CLI_ALLOCATION_H

/* Prints an error and exits with EXIT_FAILURE. */
[[noreturn]] void exit_out_of_memory(void);

/* Returns `allocation`, or exits the process if `allocation` is null. */
void *check_allocation(void *allocation);

#endif
