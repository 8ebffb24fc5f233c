#include "signals.h"

#include <signal.h>
#include <unistd.h>

constexpr unsigned STOP_TIMEOUT_SECONDS = 2;

static segue_runtime *const *current_runtime;
static volatile sig_atomic_t is_stop_requested;

/* Handles only the first SIGALRM (SA_RESETHAND). The second terminates the process, in case the
 * process is blocked outside Lua code. */
static void on_stop_timeout(int) {
    segue_interrupt(*current_runtime,
                    "script interrupted: it did not return after SIGINT or SIGTERM");
    alarm(STOP_TIMEOUT_SECONDS);
}

static void on_stop_signal(int) {
    if (!is_stop_requested) alarm(STOP_TIMEOUT_SECONDS);
    is_stop_requested = true;
}

void install_stop_handlers(segue_runtime *const *runtime) {
    current_runtime = runtime;
    struct sigaction stop_action = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop_action, nullptr);
    sigaction(SIGTERM, &stop_action, nullptr);
    sigaction(SIGALRM,
              &(struct sigaction){.sa_handler = on_stop_timeout, .sa_flags = (int)SA_RESETHAND},
              nullptr);
}

bool poll_stop_request(void) {
    if (is_stop_requested) alarm(0);
    return is_stop_requested;
}
