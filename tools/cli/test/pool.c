#include "pool.h"

#include "../allocation.h"
#include "../timing.h"
#include "worker.h"

#include <poll.h>
#include <signal.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A worker normally reports its own timeout, with the source location. A worker whose job is still
 * running after `timeout_seconds` + GRACE_PERIOD_SECONDS is assumed to be blocked in C code and is
 * killed. */
constexpr double GRACE_PERIOD_SECONDS = 3;

constexpr int POLL_TIMEOUT_MILLISECONDS = 100;
constexpr int MAX_OUTPUT_LINES = 100000;
constexpr size_t READ_CHUNK_SIZE = 65536;

typedef struct worker_slot {
    pid_t pid; /* 0 if the slot has no process */
    int socket;
    test_job *job;
    double start_time, timeout_seconds;
    char *receive_buffer;
    size_t buffered_size;
} worker_slot;

typedef struct worker_pool {
    worker_slot slots[MAX_WORKERS];
    int slot_count;
    const suite_options *options;
} worker_pool;

static void start_worker(const worker_pool *pool, worker_slot *slot) {
    int sockets[2];
    fflush(nullptr);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0 || (slot->pid = fork()) < 0) {
        perror("segue: cannot start a test worker process");
        exit(EXIT_FAILURE);
    }
    slot->socket = sockets[0];
    if (slot->pid == 0) {
        for (int i = 0; i < pool->slot_count; i++)
            if (pool->slots[i].pid || &pool->slots[i] == slot) close(pool->slots[i].socket);
        run_worker(sockets[1], pool->options);
    }
    close(sockets[1]);
}

/* Returns the wait status of the worker process. */
static int stop_worker(worker_slot *slot) {
    int wait_status = 0;
    close(slot->socket);
    waitpid(slot->pid, &wait_status, 0);
    free(slot->receive_buffer);
    *slot = (worker_slot){};
    return wait_status;
}

static void assign_job(const worker_pool *pool, worker_slot *slot, test_job *job) {
    if (!slot->pid) start_worker(pool, slot);
    slot->job = job;
    slot->start_time = get_monotonic_seconds();
    slot->timeout_seconds = pool->options->timeout_seconds;
    job_request request;
    memset(&request, 0, sizeof request);
    request.file = job->file;
    request.test_index = job->test_index;
    send(slot->socket, &request, sizeof request, MSG_NOSIGNAL);
}

static void finish_job(worker_slot *slot) {
    slot->job->is_finished = true;
    slot->job->duration_seconds = get_monotonic_seconds() - slot->start_time;
    slot->job = nullptr;
}

static void handle_message(worker_slot *slot, const char *message) {
    test_job *job = slot->job;
    const char *text = message + 1;
    switch (message[0]) {
    case MESSAGE_OUTPUT:
        if (job->output_lines.count < MAX_OUTPUT_LINES)
            string_list_append(&job->output_lines, text);
        else if (job->output_lines.count == MAX_OUTPUT_LINES)
            string_list_append(&job->output_lines, "(output truncated)");
        break;
    case MESSAGE_FAILURE: string_list_append(&job->errors, text); break;
    case MESSAGE_TEST_NAME: string_list_append(&job->test_names, text); break;
    case MESSAGE_UNREACHED_ITEM: string_list_append(&job->unreached_items, text); break;
    case MESSAGE_TIMEOUT:
        slot->timeout_seconds =
            get_monotonic_seconds() - slot->start_time + (double)strtol(text, nullptr, 10) / 1000;
        break;
    default:
        job->has_coverage = job->test_index != DISCOVERY_INDEX &&
                            (job->errors.count == 0 || job->unreached_items.count > 0);
        finish_job(slot);
        break;
    }
}

/* Fails the job of a worker that has timed out or terminated, and frees the slot. */
static void abort_job(worker_slot *slot, bool has_timed_out) {
    test_job *job = slot->job;
    double timeout_seconds = slot->timeout_seconds;
    finish_job(slot);
    if (has_timed_out) kill(slot->pid, SIGKILL);
    int wait_status = stop_worker(slot);
    char message[200];
    if (has_timed_out)
        snprintf(
            message, sizeof message,
            "test timed out after %.0f seconds in C code that cannot be interrupted, such as a "
            "pattern match",
            timeout_seconds);
    else if (WIFSIGNALED(wait_status))
        snprintf(message, sizeof message, "test worker process terminated by a signal: %s",
                 strsignal(WTERMSIG(wait_status)));
    else
        snprintf(message, sizeof message, "test worker process exited with status %d",
                 WEXITSTATUS(wait_status));
    string_list_append(&job->errors, message);
}

static void receive_messages(worker_slot *slot) {
    size_t capacity;
    if (ckd_add(&capacity, slot->buffered_size, READ_CHUNK_SIZE)) exit_out_of_memory();
    slot->receive_buffer = check_allocation(realloc(slot->receive_buffer, capacity));
    ssize_t read_size =
        read(slot->socket, slot->receive_buffer + slot->buffered_size, READ_CHUNK_SIZE);
    if (read_size <= 0) {
        abort_job(slot, false);
        return;
    }
    char *message = slot->receive_buffer,
         *data_end = slot->receive_buffer + slot->buffered_size + read_size;
    for (char *terminator;
         slot->job && (terminator = memchr(message, '\0', (size_t)(data_end - message)));
         message = terminator + 1)
        handle_message(slot, message);
    slot->buffered_size = (size_t)(data_end - message);
    memmove(slot->receive_buffer, message, slot->buffered_size);
}

static void poll_workers(worker_pool *pool) {
    struct pollfd sockets[MAX_WORKERS];
    for (int i = 0; i < pool->slot_count; i++)
        sockets[i] = (struct pollfd){.fd = pool->slots[i].job ? pool->slots[i].socket : -1,
                                     .events = POLLIN};
    poll(sockets, (nfds_t)pool->slot_count, POLL_TIMEOUT_MILLISECONDS);
    for (int i = 0; i < pool->slot_count; i++) {
        worker_slot *slot = &pool->slots[i];
        if (slot->job && sockets[i].revents) receive_messages(slot);
        if (slot->job && get_monotonic_seconds() - slot->start_time >
                             slot->timeout_seconds + GRACE_PERIOD_SECONDS)
            abort_job(slot, true);
    }
}

bool run_jobs(test_job *jobs, int job_count, const suite_options *options,
              void (*on_job_finished)(const test_job *)) {
    worker_pool pool = {.slot_count =
                            options->worker_count < job_count ? options->worker_count : job_count,
                        .options = options};
    for (int assign_index = 0, report_index = 0; report_index < job_count;) {
        for (int i = 0; i < pool.slot_count; i++) {
            while (assign_index < job_count && jobs[assign_index].is_finished) assign_index++;
            if (assign_index < job_count && !pool.slots[i].job)
                assign_job(&pool, &pool.slots[i], &jobs[assign_index++]);
        }
        if (!jobs[report_index].is_finished) poll_workers(&pool);
        for (; report_index < job_count && jobs[report_index].is_finished; report_index++)
            if (on_job_finished) on_job_finished(&jobs[report_index]);
    }
    bool ok = true;
    for (int i = 0; i < pool.slot_count; i++)
        if (pool.slots[i].pid) ok &= stop_worker(&pool.slots[i]) == 0;
    return ok;
}
