/* Creates a runtime without Lua or GL for the fixture's game directory. */
#ifndef SEGUE_TESTS_CORE_FIXTURE_H
#define SEGUE_TESTS_CORE_FIXTURE_H

#include "runtime/engine/runtime.h"
#include "support.h"

static inline segue_runtime *create_runtime(test_fixture *fixture) {
    segue_runtime *runtime;
    require(seg_runtime_new(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

#endif
