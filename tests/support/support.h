/* Shared by the C tests: a temporary game directory, a counting allocator, a log and seeded random
 * numbers. */
#ifndef SEGUE_TESTS_SUPPORT_H
#define SEGUE_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <segue/segue.h>

typedef struct test_fixture {
    char directory[256];
    char log[16384]; /* all logged messages, one per line */
    long live_block_count, allocation_count;
    long failing_allocation;    /* the 1-based index of the allocation that fails; 0 for none */
    bool is_failure_persistent; /* all later allocations fail too */
    segue_config config;
} test_fixture;

/* cmocka setup and teardown. Teardown fails the test if a block leaked. */
int set_up_fixture(void **state);
int tear_down_fixture(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_fixture, tear_down_fixture)

/* The result is valid until the next call. */
const char *get_fixture_path(const test_fixture *fixture, const char *name);
void write_bytes(const test_fixture *fixture, const char *name, const void *bytes, size_t size);
void write_text(const test_fixture *fixture, const char *name, const char *text);

/* Writes an image of one `color`, 0xRRGGBBAA. The extension of `name` selects PNG, BMP, TGA or
 * JPEG. */
void write_image(const test_fixture *fixture, const char *name, int width, int height,
                 uint32_t color);

/* The caller frees the result. */
char *read_file(const char *path, size_t *size);

/* Calls `run` once for each allocation index in the inclusive range, with that allocation failing.
 * Returns the number of failed runs. Asserts that no run leaks or fails with another status. */
long sweep_allocation_failures(test_fixture *fixture, segue_status (*run)(test_fixture *),
                               long first_allocation, long last_allocation);

/* Returns 0 to `bound` - 1. A seed yields the same sequence on every platform. */
int generate_random_below(uint64_t *seed, int bound);

void check_contains(const char *text, const char *substring, const char *file, int line);
#define assert_contains(text, substring) check_contains(text, substring, __FILE__, __LINE__)
#define assert_near(actual, expected) assert_float_equal((float)(actual), (float)(expected), 1e-4F)

/* Unlike cmocka's assertions, this is known to the static analyzer not to return. */
[[noreturn]] void fail_requirement(const char *condition, const char *file, int line);
#define require(condition)                                                                         \
    ((condition) ? (void)0 : fail_requirement(#condition, __FILE__, __LINE__))

#endif
