/* Tests of saves on disk, and of game files and saves in a host's segue_store. */
#include "support.h"

#include <segue/replay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GAME_SOURCE[] =
    "return { id = 'g', start = 'a', screens = { a = { script = 'a.lua' } } }";
static const char COUNTER_SCRIPT[] =
    "return { load = function(self) self.runs = (segue.save.read('s') or { runs = 0 }).runs + 1\n"
    "  print(self.runs, segue.save.write('s', { runs = self.runs },\n"
    "    { overwrite = segue.state.shouldOverwrite })) end }";

static const char *run_game(test_fixture *fixture, const char *setup_source) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    if (setup_source) segue_eval(runtime, setup_source);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    segue_destroy(runtime);
    return fixture->log;
}

static void set_up_disk_store(test_fixture *fixture) {
    write_text(fixture, "game.lua", GAME_SOURCE);
    write_text(fixture, "a.lua", COUNTER_SCRIPT);
    setenv("XDG_DATA_HOME", fixture->directory, 1);
}

static void assert_save_contents(test_fixture *fixture, const char *expected) {
    size_t size;
    char *bytes = read_file(get_fixture_path(fixture, "segue/g/s.save"), &size);
    assert_string_equal(bytes, expected);
    free(bytes);
}

static void reports_and_preserves_a_corrupt_or_newer_save(void **state) {
    test_fixture *fixture = *state;
    set_up_disk_store(fixture);
    assert_string_equal(run_game(fixture, nullptr), "1\ttrue\tnil\n");
    assert_string_equal(run_game(fixture, nullptr), "2\ttrue\tnil\n");
    static const char CORRUPT_SAVE[] = "segue save 1 0123456789abcdef\n{runs=9}\n";
    write_text(fixture, "segue/g/s.save", CORRUPT_SAVE);
    assert_contains(
        run_game(fixture, nullptr),
        "a.lua:1: save file 's.save' is corrupt (checksum mismatch); the previous save was read");
    assert_contains(
        fixture->log,
        "2\tfalse\tsave file 's.save' is corrupt (checksum mismatch); pass { overwrite = true }");
    assert_save_contents(fixture, CORRUPT_SAVE);
    write_text(fixture, "segue/g/s.save", "segue save 2\nnew");
    assert_contains(run_game(fixture, nullptr),
                    "1\tfalse\tsave file 's.save' has format version 2");
    assert_save_contents(fixture, "segue save 2\nnew");
    assert_contains(run_game(fixture, "segue.state.shouldOverwrite = true"), "1\ttrue");
}

static void replays_recorded_saves_without_writing(void **state) {
    test_fixture *fixture = *state;
    set_up_disk_store(fixture);
    run_game(fixture, nullptr);
    segue_config config = fixture->config;
    config.record = SEGUE_RECORD_CHECKED;
    segue_runtime *recorded_runtime;
    segue_recording recording;
    require(segue_create(&config, &recorded_runtime) == SEGUE_OK &&
            segue_step(recorded_runtime, 1) == SEGUE_OK);
    require(segue_get_recording(recorded_runtime, true, &recording) == SEGUE_OK);
    run_game(fixture, nullptr);
    fixture->config.replay = &(segue_replay){"run.rec", recording.text, recording.size};
    assert_string_equal(run_game(fixture, nullptr), "2\ttrue\tnil\n");
    fixture->config.replay = nullptr;
    assert_string_equal(run_game(fixture, nullptr), "4\ttrue\tnil\n");
    segue_destroy(recorded_runtime);
}

typedef struct mock_store {
    char paths[4][32], contents[4][256];
    const char *write_error;
} mock_store;

static int find_file_index(const mock_store *store, const char *path) {
    int i = 0;
    while (i < 3 && store->paths[i][0] && strcmp(store->paths[i], path) != 0) i++;
    return i;
}

static int64_t get_mock_file_size(void *user, const char *path) {
    const mock_store *store = user;
    int i = find_file_index(store, path);
    return store->paths[i][0] ? (int64_t)strlen(store->contents[i]) : -1;
}

static const char *read_mock_file(void *user, const char *path, void *bytes, size_t size) {
    const mock_store *store = user;
    memcpy(bytes, store->contents[find_file_index(store, path)], size);
    return nullptr;
}

static const char *write_mock_file(void *user, const char *path, const void *bytes, size_t size) {
    mock_store *store = user;
    if (store->write_error) return store->write_error;
    int i = find_file_index(store, path);
    snprintf(store->paths[i], sizeof store->paths[i], "%s", path);
    snprintf(store->contents[i], sizeof store->contents[i], "%.*s", (int)size, (const char *)bytes);
    return nullptr;
}

static void uses_host_stores_for_files_and_saves(void **state) {
    test_fixture *fixture = *state;
    mock_store game_store = {}, save_store = {};
    write_mock_file(&game_store, "game.lua", GAME_SOURCE, strlen(GAME_SOURCE));
    write_mock_file(&game_store, "a.lua", COUNTER_SCRIPT, strlen(COUNTER_SCRIPT));
    fixture->config.game = nullptr;
    fixture->config.files = &(segue_store){&game_store, get_mock_file_size, read_mock_file};
    fixture->config.saves =
        &(segue_store){&save_store, get_mock_file_size, read_mock_file, write_mock_file};
    run_game(fixture, nullptr);
    assert_string_equal(run_game(fixture, nullptr), "2\ttrue\tnil\n");
    assert_contains(save_store.contents[0], "\n{runs=2}\n");
    save_store.write_error = "the device is full";
    assert_contains(run_game(fixture, nullptr),
                    "3\tfalse\tcannot write 's.save': the device is full");
    assert_contains(save_store.contents[0], "\n{runs=2}\n");
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reports_and_preserves_a_corrupt_or_newer_save),
        FIXTURE_TEST(replays_recorded_saves_without_writing),
        FIXTURE_TEST(uses_host_stores_for_files_and_saves),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
