#include "support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

void fail_requirement(const char *condition, const char *file, int line) {
    print_error("requirement failed: %s\n", condition);
    _fail(file, line);
    abort();
}

void check_contains(const char *text, const char *substring, const char *file, int line) {
    if (text && strstr(text, substring)) return;
    print_error("\"%s\" not found in \"%s\"\n", substring, text ? text : "(null)");
    _fail(file, line);
}

static void *allocate_counted(void *user, void *block, size_t size) {
    test_fixture *fixture = user;
    if (size == 0) {
        fixture->live_block_count -= block != nullptr;
        free(block);
        return nullptr;
    }
    fixture->allocation_count++;
    if (fixture->allocation_count == fixture->failing_allocation ||
        (fixture->is_failure_persistent && fixture->allocation_count > fixture->failing_allocation))
        return nullptr;
    fixture->live_block_count += block == nullptr;
    return realloc(block, size);
}

static void append_log(void *user, segue_log_level level, const char *message) {
    (void)level;
    test_fixture *fixture = user;
    size_t log_length = strlen(fixture->log);
    snprintf(fixture->log + log_length, sizeof fixture->log - log_length, "%s\n", message);
}

int set_up_fixture(void **state) {
    test_fixture *fixture = *state = calloc(1, sizeof *fixture);
    if (!fixture) return -1;
    const char *temp_directory = getenv("TMPDIR");
    snprintf(fixture->directory, sizeof fixture->directory, "%s/segue-test-XXXXXX",
             temp_directory ? temp_directory : "/tmp");
    fixture->config = (segue_config){.game = fixture->directory,
                                     .headless = true,
                                     .allocate = allocate_counted,
                                     .allocate_user = fixture,
                                     .log = append_log,
                                     .log_user = fixture};
    return mkdtemp(fixture->directory) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

int tear_down_fixture(void **state) {
    test_fixture *fixture = *state;
    long leaked_block_count = fixture->live_block_count;
    nftw(fixture->directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(fixture);
    assert_int_equal(leaked_block_count, 0);
    return 0;
}

const char *get_fixture_path(const test_fixture *fixture, const char *name) {
    static char path[512];
    snprintf(path, sizeof path, "%s/%s", fixture->directory, name);
    return path;
}

void write_bytes(const test_fixture *fixture, const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(get_fixture_path(fixture, name), "wb");
    require(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const test_fixture *fixture, const char *name, const char *text) {
    write_bytes(fixture, name, text, strlen(text));
}

void write_image(const test_fixture *fixture, const char *name, int width, int height,
                 uint32_t color) {
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = malloc(size);
    require(pixels);
    for (size_t i = 0; i < size; i++) pixels[i] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    const char *path = get_fixture_path(fixture, name);
    int is_written;
    if (strstr(name, ".bmp"))
        is_written = stbi_write_bmp(path, width, height, 4, pixels);
    else if (strstr(name, ".tga"))
        is_written = stbi_write_tga(path, width, height, 4, pixels);
    else if (strstr(name, ".jpg"))
        is_written = stbi_write_jpg(path, width, height, 4, pixels, 90);
    else
        is_written = stbi_write_png(path, width, height, 4, pixels, 0);
    free(pixels);
    assert_true(is_written);
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    require(file);
    require(fseek(file, 0, SEEK_END) == 0);
    long length = ftell(file);
    require(length >= 0 && fseek(file, 0, SEEK_SET) == 0);
    *size = (size_t)length;
    char *bytes = calloc(1, *size + 1);
    require(bytes);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    fclose(file);
    return bytes;
}

long sweep_allocation_failures(test_fixture *fixture, segue_status (*run)(test_fixture *),
                               long first_allocation, long last_allocation) {
    long failure_count = 0;
    for (fixture->failing_allocation = first_allocation;
         fixture->failing_allocation <= last_allocation; fixture->failing_allocation++) {
        fixture->allocation_count = 0;
        segue_status status = run(fixture);
        if (status != SEGUE_OK && status != SEGUE_ERROR_MEMORY)
            fail_msg("allocation %ld: %s", fixture->failing_allocation, fixture->log);
        failure_count += status != SEGUE_OK;
        assert_int_equal(fixture->live_block_count, 0);
    }
    return failure_count;
}

int generate_random_below(uint64_t *seed, int bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)bound);
}
