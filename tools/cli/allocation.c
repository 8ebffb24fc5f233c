#include "allocation.h"

#include <stdio.h>
#include <stdlib.h>

void exit_out_of_memory(void) {
    fputs("segue: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *check_allocation(void *allocation) {
    if (!allocation) exit_out_of_memory();
    return allocation;
}
