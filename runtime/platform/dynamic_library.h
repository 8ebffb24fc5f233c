/* Loads a shared library at run time. The library stays loaded until the process exits. */
#ifndef SEG_PLATFORM_DYNAMIC_LIBRARY_H
#define SEG_PLATFORM_DYNAMIC_LIBRARY_H

#include "runtime/base/env.h"

typedef struct seg_library_symbol {
    const char *name;
    void *destination; /* the address of the function pointer to set */
} seg_library_symbol;

[[nodiscard]] bool seg_open_library(seg_env *env, const char *file_name,
                                    const seg_library_symbol *symbols, size_t symbol_count);

#endif
