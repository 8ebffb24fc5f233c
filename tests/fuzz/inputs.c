/* Runs a fuzz target on each file named on the command line. */
#include "support.h"
#include "target.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        size_t size;
        char *bytes = read_file(argv[i], &size);
        puts(argv[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        free(bytes);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
