/* Tests concurrent reads and the file listing of a zip archive. */
#include "runtime/files/files.h"
#include "support.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <zip.h>

constexpr int FILE_COUNT = 24;
constexpr int MAX_FILE_SIZE = 300000;
constexpr int THREAD_COUNT = 3;

typedef struct test_archive {
    seg_files files;
    char contents[FILE_COUNT][MAX_FILE_SIZE];
    size_t sizes[FILE_COUNT];
} test_archive;

static const char *format_file_name(int index, char name[32]) {
    snprintf(name, 32, index ? "data/%02d" : "game.lua", index);
    return name;
}

static test_archive *write_zip(const char *path) {
    test_archive *archive = calloc(1, sizeof *archive);
    zip_t *zip = zip_open(path, ZIP_CREATE, nullptr);
    require(archive && zip);
    uint64_t seed = 1;
    for (int i = 0; i < FILE_COUNT; i++) {
        archive->sizes[i] =
            i < 3 ? (size_t)i << 16 : (size_t)generate_random_below(&seed, MAX_FILE_SIZE);
        for (size_t offset = 0; offset < archive->sizes[i]; offset++)
            archive->contents[i][offset] = (char)generate_random_below(&seed, 1 + 10 * i);
        zip_source_t *source = zip_source_buffer(zip, archive->contents[i], archive->sizes[i], 0);
        require(zip_file_add(zip, format_file_name(i, (char[32]){}), source, 0) == i);
        zip_set_file_compression(zip, (zip_uint64_t)i, i % 2 ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 1);
    }
    require(zip_close(zip) == 0);
    return archive;
}

/* Returns `argument`, a test_archive, if every file has the expected contents, or else NULL. */
static void *verify_all_files(void *argument) {
    const test_archive *archive = argument;
    seg_env env;
    seg_env_init(&env, &(segue_config){});
    seg_files files = archive->files;
    files.env = &env;
    bool ok = true;
    for (int i = 0; i < FILE_COUNT; i++) {
        seg_bytes bytes = {};
        ok &= seg_files_read(&files, format_file_name(i, (char[32]){}), &bytes) &&
              bytes.size == archive->sizes[i] && bytes.data[bytes.size] == '\0' &&
              memcmp(bytes.data, archive->contents[i], bytes.size) == 0;
        seg_free(&env, bytes.data);
    }
    return ok ? argument : nullptr;
}

static void reads_one_archive_from_concurrent_threads(void **state) {
    test_fixture *fixture = *state;
    seg_env env;
    seg_env_init(&env, &fixture->config);
    test_archive *archive = write_zip(get_fixture_path(fixture, "game.zip"));
    archive->files.env = &env;
    assert_true(seg_files_open(&archive->files, get_fixture_path(fixture, "game.zip")));
    pthread_t threads[THREAD_COUNT];
    void *results[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++)
        require(!pthread_create(&threads[i], nullptr, verify_all_files, archive));
    for (int i = 0; i < THREAD_COUNT; i++) require(!pthread_join(threads[i], &results[i]));
    for (int i = 0; i < THREAD_COUNT; i++) assert_ptr_equal(results[i], archive);
    seg_files_close(&archive->files);
    free(archive);
}

static void reports_each_allocation_failure_while_listing_files(void **state) {
    test_fixture *fixture = *state;
    free(write_zip(get_fixture_path(fixture, "game.zip")));
    segue_config config = fixture->config;
    config.game = get_fixture_path(fixture, "game.zip");
    segue_files *files = nullptr;
    for (long allocation_index = 1; !files; allocation_index++) {
        fixture->failing_allocation = fixture->allocation_count + allocation_index;
        segue_status status = segue_open_files(&config, &files);
        assert_int_equal(status, files ? SEGUE_OK : SEGUE_ERROR_MEMORY);
    }
    const segue_file *entries = segue_list_files(files);
    assert_string_equal(entries[0].name, "data/01");
    assert_int_equal(entries[0].size, 1 << 16);
    assert_string_equal(entries[FILE_COUNT - 1].name, "game.lua");
    assert_null(entries[FILE_COUNT].name);
    segue_close_files(files);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reads_one_archive_from_concurrent_threads),
        FIXTURE_TEST(reports_each_allocation_failure_while_listing_files)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
