/* Runs definitions.lua, which compares scripts/types with a live runtime. It inspects the runtime
 * through the `debug` library. */
#include "support.h"

#include <stdio.h>

static void matches_bindings_to_type_definitions(void **state) {
    test_fixture *fixture = *state;
    write_text(fixture, "game.lua",
               "return { start = 'a', screens = { a = { script = 'a.lua' } } }");
    write_text(fixture, "a.lua",
               "return { load = function(self) segue.state.handle = self.screen end }");
    fixture->config.grants = SEGUE_GRANT_IO | SEGUE_GRANT_DEBUG | SEGUE_GRANT_NATIVE;
    fixture->config.script_seconds = 60;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK &&
            segue_step(runtime, 1) == SEGUE_OK);
    segue_status status = segue_eval(runtime, "loadfile([[" SOURCE_DIR
                                              "/tests/api/definitions.lua]])([[" SOURCE_DIR "]])");
    if (status != SEGUE_OK) fputs(segue_last_error(runtime), stderr);
    segue_destroy(runtime);
    assert_int_equal(status, SEGUE_OK);
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(matches_bindings_to_type_definitions)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
