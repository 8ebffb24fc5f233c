/* The `segue check`, `segue graph` and `segue explore` commands as functions, for editors and build
 * systems. The conventions in segue/segue.h apply.
 *
 * Each function creates and destroys its own runtimes, and writes no files or saves. It returns
 * SEGUE_ERROR_GAME if it reported a SEGUE_TOOL_ERROR. If the tool itself fails, for example because
 * the game cannot be opened, the error message goes to the config's `log`. */
#ifndef SEGUE_TOOLS_H
#define SEGUE_TOOLS_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The meaning of the `text` argument of segue_tool_setup.report. */
typedef enum segue_tool_fact {
    SEGUE_TOOL_ERROR,   /* "FILE:LINE: error: MESSAGE", for a definite defect */
    SEGUE_TOOL_WARNING, /* "FILE:LINE: warning: MESSAGE", for a suspected defect */
    SEGUE_TOOL_OUTPUT,  /* the graph, or the summary of an exploration */
    SEGUE_TOOL_PROGRESS /* a status line that replaces the previous one */
} segue_tool_fact;

/* `keep_test` and `lay_out` return NULL on failure, or a host-owned string that must stay valid
 * until their next call. */
typedef struct segue_tool_setup {
    /* `game` must be a directory or a zip archive; `files` is not supported. If `gl_loader` is set,
     * shaders are checked too. */
    segue_config config;
    /* Receives one `text` of the type `fact`. May be NULL. */
    void (*report)(void *user, segue_tool_fact fact, const char *text);
    /* Saves the Lua `source` of a test that segue_explore generated, and returns the file's path.
     * `name` is the suggested file name, without a directory or extension. May be NULL. */
    const char *(*keep_test)(void *user, const char *name, const char *source);
    /* Returns the output of Graphviz's `dot -Tplain` for the DOT source `dot`. Required for
     * SEGUE_GRAPH_HTML; otherwise may be NULL. */
    const char *(*lay_out)(void *user, const char *dot);
    void *user;
} segue_tool_setup;

typedef enum segue_graph_format {
    SEGUE_GRAPH_MERMAID,
    SEGUE_GRAPH_DOT,
    SEGUE_GRAPH_HTML /* requires `lay_out` and the config's `gl_loader` */
} segue_graph_format;

/* Checks the game in `setup->config`, and reports each error and warning (see docs/check.md). */
SEGUE_API segue_status segue_check(const segue_tool_setup *setup);

/* Reports the graph of the game's screens and routes in `format`, as SEGUE_TOOL_OUTPUT.
 * SEGUE_ERROR_CALL: `format` is SEGUE_GRAPH_HTML and `setup->lay_out` is NULL.
 * SEGUE_ERROR_GAME: `setup->lay_out` returned NULL. */
SEGUE_API segue_status segue_graph(const segue_tool_setup *setup, segue_graph_format format);

/* Runs the game with generated input, seeded by `setup->config.seed`, and reports the errors found
 * (see docs/explore.md). `ticks` (>= 0) is the tick budget; 0 selects 100000 plus 200 per screen.
 * Ticks spent shrinking a failing input do not count toward the budget. */
SEGUE_API segue_status segue_explore(const segue_tool_setup *setup, int64_t ticks);

#ifdef __cplusplus
}
#endif
#endif
