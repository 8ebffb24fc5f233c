/* Runs a game's Lua tests. Each function creates and destroys its own runtimes. The conventions in
 * segue/segue.h apply, but error messages go to the config's `log` at SEGUE_LOG_ERROR. The log also
 * receives the scripts' `print` output. */
#ifndef SEGUE_TEST_H
#define SEGUE_TEST_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The meaning of the `text` argument of segue_test_setup.report. */
typedef enum segue_test_fact {
    SEGUE_TEST_DECLARED,  /* the name of a test; tests are reported in index order */
    SEGUE_TEST_UNREACHED, /* "screen NAME" or "route SCREEN.EVENT": in game.lua but not reached */
    SEGUE_TEST_WROTE      /* the path of a golden image that was written */
} segue_test_fact;

typedef struct segue_test_setup {
    segue_config config; /* `reload` is forced to true, and `loading` to SEGUE_LOAD_AT_ONCE */
    const char *name;    /* the test file name to use in error messages; not NULL */
    const char *source;  /* the Lua source of the test file; not NULL */
    size_t size;         /* the length of `source` in bytes */
    bool update;         /* writes golden images instead of failing if they are missing or differ */

    /* Receives one `text` of the type `fact`. May be NULL. */
    void (*report)(void *user, segue_test_fact fact, const char *text);
    /* Receives each `runtime` before any script runs in it, so that the host can enforce a timeout
     * with segue_interrupt. It is called again with NULL before that runtime is destroyed.
     * `seconds` is the test's `timeout` option, or 0 if it is unset or not yet read. May be NULL.
     */
    void (*running)(void *user, segue_runtime *runtime, double seconds);
    void *user;
} segue_test_setup;

/* Runs the top level of `setup->source`, and reports SEGUE_TEST_DECLARED for each test. Fails like
 * segue_create.
 * SEGUE_ERROR_GAME: the test file has a syntax error or raises an error. */
SEGUE_API segue_status segue_test_list(const segue_test_setup *setup);

/* Runs the test at the zero-based `index`, and reports SEGUE_TEST_UNREACHED for each screen and
 * route that it does not reach. Fails like segue_test_list.
 * SEGUE_ERROR_GAME: the test fails, or `index` is not less than the number of tests. */
SEGUE_API segue_status segue_test_run(const segue_test_setup *setup, int index);

#ifdef __cplusplus
}
#endif
#endif
