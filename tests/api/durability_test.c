/* Tests that saves are atomic: after an interrupted write, a save has either its complete old
 * contents or its complete new contents. */
#include "support.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Under a sanitizer, a process takes ten times as long to start. */
#ifdef SEGUE_SANITIZED
constexpr int KILL_COUNT = 100;
#else
constexpr int KILL_COUNT = 1000;
#endif

/* Each generation has a distinct payload, of varying size. `verifySave` prints the saved
 * generation. */
static const char MAIN_SCRIPT[] =
    "local function buildPayload(generation)\n"
    "  return (generation .. ' '):rep(2000 + generation * 7919 % 6000) end\n"
    "function verifySave() local save, errorMessage = segue.save.read('s')\n"
    "  assert(not errorMessage, errorMessage)\n"
    "  assert(save.payload == buildPayload(save.generation))\n"
    "  print(save.generation) return save.generation end\n"
    "function writeSave(generation) return segue.save.write('s',\n"
    "  { generation = generation, payload = buildPayload(generation) }) end";

static segue_runtime *create_runtime(test_fixture *fixture) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static long eval_in_new_runtime(test_fixture *fixture, const char *source) {
    segue_runtime *runtime = create_runtime(fixture);
    if (segue_eval(runtime, source) != SEGUE_OK) fail_msg("%s", segue_last_error(runtime));
    segue_destroy(runtime);
    return strtol(fixture->log, nullptr, 10);
}

static void write_first_save(test_fixture *fixture) {
    write_text(fixture, "game.lua",
               "return { id = 'g', main = 'main.lua', start = {}, screens = {} }");
    write_text(fixture, "main.lua", MAIN_SCRIPT);
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    fixture->config.script_seconds = 60;
    eval_in_new_runtime(fixture, "assert(writeSave(1))");
}

static int count_files(const test_fixture *fixture) {
    DIR *directory = opendir(get_fixture_path(fixture, "segue/g"));
    require(directory);
    int file_count = 0;
    for (struct dirent *entry; (entry = readdir(directory));) file_count += entry->d_name[0] != '.';
    closedir(directory);
    return file_count;
}

static void log_to_pipe(void *descriptor, segue_log_level, const char *message) {
    dprintf(*(int *)descriptor, "%s\n", message);
}

/* Returns the last generation that the child process reported as saved. */
static long kill_while_saving(test_fixture *fixture, long delay_nanoseconds) {
    int pipe_descriptors[2];
    require(pipe(pipe_descriptors) == 0);
    pid_t child_pid = fork();
    require(child_pid >= 0);
    if (child_pid == 0) {
        fixture->config.log = log_to_pipe;
        fixture->config.log_user = &pipe_descriptors[1];
        segue_eval(create_runtime(fixture),
                   "for generation = verifySave() + 1, math.huge do\n"
                   "  assert(writeSave(generation)) print(generation) end");
        _exit(1);
    }
    close(pipe_descriptors[1]);
    FILE *child_output = fdopen(pipe_descriptors[0], "r");
    char line[64];
    require(child_output && fgets(line, sizeof line, child_output));
    nanosleep(&(struct timespec){.tv_nsec = delay_nanoseconds}, nullptr);
    kill(child_pid, SIGKILL);
    int status;
    require(waitpid(child_pid, &status, 0) == child_pid && WIFSIGNALED(status));
    while (fgets(line, sizeof line, child_output)) {
    }
    fclose(child_output);
    return strtol(line, nullptr, 10);
}

static void preserves_a_save_on_sigkill_during_a_write(void **state) {
    test_fixture *fixture = *state;
    write_first_save(fixture);
    uint64_t seed = 4;
    int interrupted_write_count = 0;
    for (int iteration = 0; iteration < KILL_COUNT; iteration++) {
        long reported_generation =
            kill_while_saving(fixture, generate_random_below(&seed, 6000000));
        assert_in_range(eval_in_new_runtime(fixture, "verifySave()"), reported_generation,
                        reported_generation + 1);
        interrupted_write_count += count_files(fixture) > 2;
    }
    assert_true(interrupted_write_count > 0);
    eval_in_new_runtime(fixture, "assert(writeSave(1))");
    assert_int_equal(count_files(fixture), 2);
}

/* RLIMIT_FSIZE simulates a full disk: it fails a write after part of the data is written. */
static void preserves_the_previous_save_on_a_full_disk(void **state) {
    test_fixture *fixture = *state;
    write_first_save(fixture);
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit original_limit;
    getrlimit(RLIMIT_FSIZE, &original_limit);
    int failure_count = 0;
    for (rlim_t max_file_size = 0; max_file_size < 30000; max_file_size += 499) {
        long previous_generation = eval_in_new_runtime(fixture, "verifySave()");
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){max_file_size, original_limit.rlim_max});
        segue_runtime *runtime = create_runtime(fixture);
        segue_status status = segue_eval(runtime, "assert(writeSave(verifySave() + 1))");
        setrlimit(RLIMIT_FSIZE, &original_limit);
        if (status != SEGUE_OK) assert_contains(segue_last_error(runtime), "cannot write 's.save");
        segue_destroy(runtime);
        failure_count += status != SEGUE_OK;
        assert_int_equal(eval_in_new_runtime(fixture, "verifySave()"),
                         previous_generation + (status == SEGUE_OK));
        assert_in_range(count_files(fixture), 1, 2);
    }
    assert_in_range(failure_count, 10, 55);
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(preserves_a_save_on_sigkill_during_a_write),
                                       FIXTURE_TEST(preserves_the_previous_save_on_a_full_disk)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
