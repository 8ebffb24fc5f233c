/* `segue test`: discovers, selects and runs a game's tests. */
#include "../allocation.h"
#include "../commands.h"
#include "../timing.h"
#include "pool.h"
#include "report.h"
#include "watch.h"

#include <SDL.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <segue/files.h>
#include <stdckdint.h>
#include <stdio.h>
#include <sys/stat.h>

static const char USAGE[] =
    "usage: segue test [GAME] [FILE...] [--filter TEXT] [--update] [--junit FILE] [--jobs N] "
    "[--shard I/N] [--watch] [--timeout SECONDS]\n"
    "\n"
    "Runs the tests in each FILE headless. The default is the game's tests/*_test.lua.\n"
    "\n"
    "  --filter TEXT      run only the tests whose name contains TEXT\n"
    "  --update           write the golden images that are missing or differ\n"
    "  --junit FILE       also write the results to FILE as JUnit XML\n"
    "  --jobs N           run N tests in parallel (default: the number of processors)\n"
    "  --shard I/N        run only shard I of N, where I is 1-based\n"
    "  --watch            rerun the tests whenever a game file changes\n"
    "  --timeout SECONDS  timeout for each test (default: 10)\n";

constexpr double DEFAULT_TIMEOUT_SECONDS = 10;
constexpr double MIN_TIMEOUT_SECONDS = 0.001;
constexpr double MAX_TIMEOUT_SECONDS = 86400;
constexpr double WATCH_INTERVAL_SECONDS = 0.1;

typedef struct test_suite {
    test_file *files;
    test_job *discovery_jobs, *test_jobs;
    int file_count, test_count;
    int match_count; /* tests that match the name filter, across all shards */
} test_suite;

static string_list find_test_files(const segue_files *game_files) {
    string_list names = {};
    for (const segue_file *file = segue_list_files(game_files); file && file->name; file++)
        if (fnmatch("tests/*_test.lua", file->name, FNM_PATHNAME) == 0)
            string_list_append(&names, file->name);
    return names;
}

typedef struct file_error {
    char message[PATH_MAX + 256];
} file_error;

static void store_file_error(void *user, segue_log_level, const char *message) {
    file_error *error = user;
    snprintf(error->message, sizeof error->message, "%s", message);
}

/* `error` receives the message of each later failure, so it must outlive the result. */
static segue_files *open_game_files(const char *game_path, file_error *error) {
    segue_config config = segue_default_config();
    config.game = game_path;
    config.log = store_file_error;
    config.log_user = error;
    segue_files *files;
    if (segue_open_files(&config, &files) != SEGUE_OK) fprintf(stderr, "%s\n", error->message);
    return files;
}

/* A `name` from the command line is resolved against the current directory first, then against the
 * game directory. */
static char *read_test_source(segue_files *game_files, const char *name, bool is_from_command_line,
                              size_t *size, file_error *error) {
    if (is_from_command_line && is_regular_file(name)) {
        char *source = SDL_LoadFile(name, size);
        if (!source)
            snprintf(error->message, sizeof error->message, "cannot read '%s': %s", name,
                     strerror(errno));
        return source;
    }
    segue_file file;
    if (segue_read_file(game_files, name, &file) != SEGUE_OK) return nullptr;
    *size = file.size;
    return memcpy(check_allocation(SDL_malloc(file.size + 1)), file.data, file.size + 1);
}

static void read_test_files(test_suite *suite, const char *game_path,
                            argument_list file_arguments) {
    file_error error = {};
    segue_files *game_files = open_game_files(game_path, &error);
    string_list names = file_arguments.count ? (string_list){} : find_test_files(game_files);
    for (int i = 0; i < file_arguments.count; i++)
        string_list_append(&names, file_arguments.values[i]);
    suite->file_count = names.count;
    suite->files = check_allocation(calloc((size_t)names.count + 1, sizeof *suite->files));
    suite->discovery_jobs =
        check_allocation(calloc((size_t)names.count + 1, sizeof *suite->discovery_jobs));
    for (int i = 0; i < names.count; i++) {
        test_file *file = &suite->files[i];
        file->name = names.items[i];
        file->source = read_test_source(game_files, file->name, file_arguments.count > 0,
                                        &file->source_size, &error);
        suite->discovery_jobs[i] = (test_job){file, DISCOVERY_INDEX, .is_finished = !file->source};
        if (!file->source) string_list_append(&suite->discovery_jobs[i].errors, error.message);
    }
    free(names.items);
    segue_close_files(game_files);
}

static const char *find_missing_file(const char *game_path, argument_list file_arguments) {
    file_error error = {};
    segue_files *game_files = file_arguments.count ? open_game_files(game_path, &error) : nullptr;
    const char *missing_path = nullptr;
    for (int i = 0; i < file_arguments.count; i++) {
        const char *path = file_arguments.values[i];
        if (!is_regular_file(path) && !segue_has_file(game_files, path)) missing_path = path;
    }
    segue_close_files(game_files);
    return missing_path;
}

static bool has_same_error(const test_job *failed_job, const test_job *previous_job) {
    return previous_job->errors.count > 0 &&
           strcmp(failed_job->errors.items[0], previous_job->errors.items[0]) == 0;
}

/* A file that fails to load counts as one failed test in every shard. A game that fails to start
 * causes the same error in each file, which counts only once. */
static void select_tests(test_suite *suite, const suite_options *options) {
    int capacity = suite->file_count + 1;
    for (int i = 0; i < suite->file_count; i++)
        if (ckd_add(&capacity, capacity, suite->discovery_jobs[i].test_names.count))
            exit_out_of_memory();
    suite->test_jobs = check_allocation(calloc((size_t)capacity, sizeof *suite->test_jobs));
    for (int i = 0; i < suite->file_count; i++) {
        const test_job *discovery = &suite->discovery_jobs[i];
        if (discovery->errors.count > 0 && (i == 0 || !has_same_error(discovery, discovery - 1))) {
            test_job *failed_job = &suite->test_jobs[suite->test_count++];
            *failed_job = (test_job){discovery->file, DISCOVERY_INDEX, .is_finished = true};
            string_list_append(&failed_job->errors, discovery->errors.items[0]);
        }
        for (int test_index = 0; test_index < discovery->test_names.count; test_index++) {
            const char *name = discovery->test_names.items[test_index];
            if (options->name_filter && !strstr(name, options->name_filter)) continue;
            if (suite->match_count++ % options->shard_count == options->shard_number - 1)
                suite->test_jobs[suite->test_count++] =
                    (test_job){discovery->file, test_index, .test_name = name};
        }
    }
}

static void free_suite(test_suite *suite) {
    for (int i = 0; i < suite->test_count; i++) free_job_results(&suite->test_jobs[i]);
    for (int i = 0; i < suite->file_count; i++) {
        free_job_results(&suite->discovery_jobs[i]);
        free(suite->files[i].name);
        SDL_free(suite->files[i].source);
    }
    free(suite->test_jobs);
    free(suite->discovery_jobs);
    free(suite->files);
}

static int run_suite(const suite_options *options, argument_list file_arguments) {
    test_suite suite = {};
    read_test_files(&suite, options->game_path, file_arguments);
    bool ok = run_jobs(suite.discovery_jobs, suite.file_count, options, nullptr);
    select_tests(&suite, options);
    ok &= run_jobs(suite.test_jobs, suite.test_count, options, print_job_result);
    if (!ok) puts("a test worker process exited abnormally at shutdown, after its last test");

    int failure_count = count_failed_jobs(suite.test_jobs, suite.test_count);
    if (suite.match_count + failure_count == 0) {
        if (options->name_filter)
            printf("no test name matches --filter '%s'\n", options->name_filter);
        else
            puts("no tests found; declare them in tests/*_test.lua");
    }
    if (!options->name_filter && options->shard_count == 1)
        print_coverage_gaps(suite.test_jobs, suite.test_count);
    if (options->junit_path)
        ok &= write_junit_report(options->junit_path, suite.test_jobs, suite.test_count);
    printf("%d passed, %d failed\n", suite.test_count - failure_count, failure_count);
    fflush(stdout);
    ok &= suite.match_count > 0 && failure_count == 0;
    free_suite(&suite);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static uint64_t hash_suite_files(const suite_options *options, argument_list file_arguments) {
    uint64_t hash = hash_file_metadata(options->game_path, options->junit_path);
    for (int i = 0; i < file_arguments.count; i++)
        hash += hash_file_metadata(file_arguments.values[i], nullptr);
    return hash;
}

/* Changes are debounced, because an editor may save in several steps: the suite reruns only after
 * the hash has been constant for WATCH_INTERVAL_SECONDS. */
[[noreturn]] static void watch_suite(const suite_options *options, argument_list file_arguments) {
    for (uint64_t hash = hash_suite_files(options, file_arguments);;) {
        run_suite(options, file_arguments);
        fputs("watching for changes; press Ctrl+C to exit\n", stderr);
        for (uint64_t tested_hash = hash, previous_hash = hash;
             hash == tested_hash || hash != previous_hash;) {
            sleep_seconds(WATCH_INTERVAL_SECONDS);
            previous_hash = hash;
            hash = hash_suite_files(options, file_arguments);
        }
    }
}

int execute_test_command(argument_list arguments) {
    suite_options options = {.game_path = ".",
                             .shard_number = 1,
                             .shard_count = 1,
                             .timeout_seconds = DEFAULT_TIMEOUT_SECONDS};
    const char *jobs_text = nullptr, *shard_text = nullptr, *timeout_text = nullptr;
    bool should_watch = false;
    const option_spec option_specs[] = {{"--filter", .value = &options.name_filter},
                                        {"--update", .flag = &options.should_update_goldens},
                                        {"--junit", .value = &options.junit_path},
                                        {"--jobs", .value = &jobs_text},
                                        {"--shard", .value = &shard_text},
                                        {"--watch", .flag = &should_watch},
                                        {"--timeout", .value = &timeout_text},
                                        {}};
    int exit_status;
    if (!parse_options(&arguments, option_specs, USAGE, &exit_status)) return exit_status;
    double worker_count = SDL_min(SDL_GetCPUCount(), MAX_WORKERS);
    if (jobs_text && !parse_integer(jobs_text, 1, MAX_WORKERS, &worker_count))
        return report_usage_error(USAGE, "--jobs must be an integer from 1 to %d, got '%s'",
                                  MAX_WORKERS, jobs_text);
    options.worker_count = (int)worker_count;
    if (timeout_text && !parse_number(timeout_text, MIN_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS,
                                      &options.timeout_seconds))
        return report_usage_error(USAGE, "--timeout must be %g to %g seconds, got '%s'",
                                  MIN_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, timeout_text);
    if (shard_text && (!parse_integer_pair(shard_text, '/', INT_MAX, &options.shard_number,
                                           &options.shard_count) ||
                       options.shard_number > options.shard_count))
        return report_usage_error(
            USAGE, "--shard must be I/N with I from 1 to N, such as 2/3, got '%s'", shard_text);

    struct stat info;
    if (arguments.count > 0 && (fnmatch("*.lua", arguments.values[0], 0) != 0 ||
                                (stat(arguments.values[0], &info) == 0 && S_ISDIR(info.st_mode)))) {
        options.game_path = *arguments.values++;
        arguments.count--;
    }
    if (!validate_game_path(USAGE, options.game_path)) return EXIT_USAGE;
    const char *missing_path = find_missing_file(options.game_path, arguments);
    if (missing_path) return report_usage_error(USAGE, "test file '%s' not found", missing_path);
    if (should_watch) watch_suite(&options, arguments);
    return run_suite(&options, arguments);
}
