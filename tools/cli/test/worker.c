#include "worker.h"

#include "../allocation.h"
#include "../display.h"

#include <segue/test.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

typedef struct worker_state {
    FILE *reply_stream;
    const suite_options *options;
    bool is_discovering;
} worker_state;

/* Read by the SIGALRM handler. */
static segue_runtime *volatile current_runtime;
static char timeout_message[160];

static void on_timeout(int) {
    /* NOLINTNEXTLINE(bugprone-signal-handler): segue_interrupt is designed for signal handlers */
    segue_interrupt(current_runtime, timeout_message);
}

static void send_message(const worker_state *worker, message_type type, const char *prefix,
                         const char *text) {
    fprintf(worker->reply_stream, "%c%s%s%c", type, prefix, text, '\0');
    if (type != MESSAGE_UNREACHED_ITEM && type != MESSAGE_TEST_NAME) fflush(worker->reply_stream);
}

static void log_message(void *user, segue_log_level level, const char *message) {
    const worker_state *worker = user;
    if (level == SEGUE_LOG_ERROR)
        send_message(worker, MESSAGE_FAILURE, "", message);
    else if (!worker->is_discovering)
        send_message(worker, MESSAGE_OUTPUT, "", message);
}

static void on_test_report(void *worker, segue_test_fact type, const char *text) {
    if (type == SEGUE_TEST_WROTE)
        send_message(worker, MESSAGE_OUTPUT, "wrote ", text);
    else
        send_message(worker,
                     type == SEGUE_TEST_DECLARED ? MESSAGE_TEST_NAME : MESSAGE_UNREACHED_ITEM, "",
                     text);
}

/* Arms the timeout timer for `runtime`, or disarms it if `runtime` is null. A positive
 * `test_timeout_seconds` overrides --timeout. */
static void set_timeout_timer(void *user, segue_runtime *runtime, double test_timeout_seconds) {
    const worker_state *worker = user;
    current_runtime = runtime;
    double timeout_seconds =
        test_timeout_seconds > 0 ? test_timeout_seconds : worker->options->timeout_seconds;
    long milliseconds = runtime ? (long)(timeout_seconds * 1000) : 0;
    if (runtime) {
        char timeout_text[32];
        snprintf(timeout_text, sizeof timeout_text, "%ld", milliseconds);
        send_message(worker, MESSAGE_TIMEOUT, "", timeout_text);
        snprintf(timeout_message, sizeof timeout_message,
                 "test timed out after %g seconds; check for an infinite loop",
                 (double)milliseconds / 1000);
    }
    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}},
              nullptr);
}

/* `operation` is SIG_BLOCK or SIG_UNBLOCK. */
static void set_alarm_mask(int operation) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGALRM);
    sigprocmask(operation, &signals, nullptr);
}

/* The GL driver's threads inherit a mask that blocks SIGALRM, so the signal is delivered to the
 * thread that runs Lua. */
static void *load_gl_function(void *display, const char *name) {
    set_alarm_mask(SIG_BLOCK);
    void *function = display_load_offscreen_gl_function(display, name);
    set_alarm_mask(SIG_UNBLOCK);
    return function;
}

void run_worker(int socket, const suite_options *options) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timeout, .sa_flags = SA_RESTART},
              nullptr);
    worker_state worker = {check_allocation(fdopen(socket, "w")), options, false};
    gl_display display = {};
    segue_test_setup setup = {segue_default_config(), .update = options->should_update_goldens,
                              .report = on_test_report, .running = set_timeout_timer,
                              .user = &worker};
    setup.config.game = options->game_path;
    setup.config.log = log_message;
    setup.config.log_user = &worker;
    setup.config.gl_loader = load_gl_function;
    setup.config.gl_loader_user = &display;
    for (job_request request; read(socket, &request, sizeof request) == sizeof request;) {
        setup.name = request.file->name;
        setup.source = request.file->source;
        setup.size = request.file->source_size;
        worker.is_discovering = request.test_index == DISCOVERY_INDEX;
        if (worker.is_discovering)
            segue_test_list(&setup);
        else
            segue_test_run(&setup, request.test_index);
        send_message(&worker, MESSAGE_JOB_FINISHED, "", "");
    }
    exit(EXIT_SUCCESS);
}
