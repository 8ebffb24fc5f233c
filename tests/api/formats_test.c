/* Tests backward compatibility with version 1 saves and recordings. See
 * tests/fixtures/first-formats/README.md. */
#include "support.h"

#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define FIXTURE_DIRECTORY SOURCE_DIR "/tests/fixtures/first-formats"

/* Uses a copy of the save `file_name`, because a run writes to its saves. */
static segue_runtime *create_runtime_with_save(test_fixture *fixture, const char *file_name) {
    char relative_path[128], source_path[1024];
    snprintf(relative_path, sizeof relative_path, "segue/fixture/%s", file_name);
    snprintf(source_path, sizeof source_path, FIXTURE_DIRECTORY "/saves/%s", relative_path);
    size_t size;
    char *bytes = read_file(source_path, &size);
    mkdir(get_fixture_path(fixture, "segue"), 0700);
    mkdir(get_fixture_path(fixture, "segue/fixture"), 0700);
    write_bytes(fixture, relative_path, bytes, size);
    free(bytes);
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    fixture->config.game = FIXTURE_DIRECTORY "/game";
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static void reads_a_version_1_save(void **state) {
    segue_runtime *runtime = create_runtime_with_save(*state, "progress.save");
    static const char ASSERTIONS[] =
        "local save = assert(segue.save.read('progress'))\n"
        "assert(save[1] == 10 and save[2] == 20 and save[5] == 50)\n"
        "assert(save[1.5] == 'half' and save[true] == false)\n"
        "assert(save.name == 'Zoë \"Z\"\\n\\0\\255' and save.best == 0.1 and save.tiny == 5e-324)\n"
        "assert(math.type(save.level) == 'integer' and math.type(save.whole) == 'float')\n"
        "assert(save.least == math.mininteger and save.far == -math.huge)\n"
        "assert(save.none ~= save.none)\n"
        "assert(save.bag == save.held and save.bag[1] == 'sword' and save.bag.count == 2)";
    if (segue_eval(runtime, ASSERTIONS) != SEGUE_OK) fail_msg("%s", segue_last_error(runtime));
    segue_destroy(runtime);
}

static void restores_a_version_1_resume_state(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime_with_save(fixture, "segue-resume.save");
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    assert_string_equal(fixture->log, "load\tnil\t2\t165\nload\ttrue\t2\t165\n");
    segue_destroy(runtime);
}

static void replays_a_version_1_recording(void **state) {
    test_fixture *fixture = *state;
    segue_replay replay = {"run.rec"};
    char *text = read_file(FIXTURE_DIRECTORY "/run.rec", &replay.size);
    replay.text = text;
    fixture->config.game = FIXTURE_DIRECTORY "/game";
    fixture->config.replay = &replay;
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    if (segue_step(runtime, 1000) != SEGUE_OK) fail_msg("%s", fixture->log);
    assert_int_equal(segue_get_replay_progress(runtime).ticks, 140);
    assert_int_equal(segue_get_replay_progress(runtime).checks, 4);
    assert_contains(fixture->log, "greet\thello\t2\té \"\t3\t30\n");
    segue_destroy(runtime);
    free(text);
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(reads_a_version_1_save),
                                       FIXTURE_TEST(restores_a_version_1_resume_state),
                                       FIXTURE_TEST(replays_a_version_1_recording)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
