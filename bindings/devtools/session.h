/* The state of one test across the runtimes that it uses. */
#ifndef SEG_BINDINGS_DEVTOOLS_SESSION_H
#define SEG_BINDINGS_DEVTOOLS_SESSION_H

#include "bindings/vm/state.h"

#include <segue/replay.h>
#include <segue/test.h>

constexpr int SEG_LOCALE_SIZE = 64;

/* A seed, a size or a recording must be known before the game's `main` runs. A test that specifies
 * any of them sets `needs_restart`, and runs again in a runtime created with the new `config`. */
typedef struct seg_test_session {
    const segue_test_setup *setup;
    int test_index; /* -1 to list the tests */
    segue_config config;
    char locale[SEG_LOCALE_SIZE];
    segue_replay replay; /* owns its name and text */
    double timeout_seconds;
    bool is_configured, needs_restart;
    bool has_failed;
    seg_random_state initial_random_state;
    lua_Integer initial_tostring_id_count;
} seg_test_session;

/* Creates the module "driver", which scripts/types/driver.lua documents. */
void seg_open_driver(lua_State *L);

/* The driver functions that operate on the session rather than on the game. */
extern const luaL_Reg SEG_SESSION_FUNCTIONS[];

/* Pushes `names` as a list, and then clears `names`. */
int seg_drain_names(lua_State *L, seg_string_list *names);

void seg_report_test_event(const seg_test_session *session, segue_test_fact fact, const char *text);

#endif
