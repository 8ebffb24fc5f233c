#include "runtime/platform/dynamic_library.h"

#include <dlfcn.h>
#include <string.h>

bool seg_open_library(seg_env *env, const char *file_name, const seg_library_symbol *symbols,
                      size_t symbol_count) {
    void *address = dlopen(file_name, RTLD_LAZY | RTLD_LOCAL), *library = address;
    for (size_t i = 0; address && i < symbol_count; i++) {
        address = dlsym(library, symbols[i].name);
        memcpy(symbols[i].destination, &address, sizeof address);
    }
    return address ||
           seg_fail(env, "cannot load the shared library '%s', which must be installed: %s",
                    file_name, dlerror());
}
