/* Tests image decoding. All files in tests/fixtures/images encode the same reference image. */
#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/image/image.h"
#include "support.h"

#include <glob.h>
#include <stdlib.h>

static seg_env env;

static bool load_image(const char *path, const char *bytes, size_t size, seg_image *image) {
    seg_files files = {.env = &env};
    seg_image header = {};
    require(seg_files_write_to_memory(&files, path, bytes, size));
    bool has_size = seg_image_read_size(&files, path, &header),
         is_loaded = seg_image_load(&files, path, image);
    seg_files_close(&files);
    if (is_loaded && has_size)
        require(header.width == image->width && header.height == image->height);
    if (!is_loaded) assert_contains(env.error, path);
    return is_loaded;
}

static void check_matching_files(const char *pattern,
                                 void (*check_file)(const char *path, char *bytes, size_t size)) {
    segue_config config = segue_default_config();
    seg_env_init(&env, &config);
    glob_t paths;
    require(glob(pattern, 0, nullptr, &paths) == 0);
    for (size_t i = 0, size; i < paths.gl_pathc; i++) {
        char *bytes = read_file(paths.gl_pathv[i], &size);
        check_file(paths.gl_pathv[i], bytes, size);
        free(bytes);
    }
    globfree(&paths);
}

constexpr char FIXTURE_PATTERN[] = SOURCE_DIR "/tests/fixtures/images/*";

static void assert_matches_reference_image(const char *path, seg_image *image) {
    static const uint8_t QUADRANT_COLORS[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 255}},
                                                     {{0, 0, 255, 255}, {255, 255, 255, 255}}};
    if (image->width != 32 || image->height != 16)
        fail_msg("%s: expected 32 x 16 pixels, got %d x %d", path, image->width, image->height);
    for (int i = 0; i < 32 * 16 * 4; i++)
        if (abs(image->pixels[i] - QUADRANT_COLORS[i / (32 * 8 * 4)][i / (16 * 4) % 2][i % 4]) > 4)
            fail_msg("%s differs at byte %d", path, i);
    seg_free(&env, image->pixels);
}

static void check_complete_file(const char *path, char *bytes, size_t size) {
    seg_image image;
    require(load_image(path, bytes, size, &image));
    assert_matches_reference_image(path, &image);
}

static void decodes_every_format_to_the_same_oriented_image(void **) {
    check_matching_files(FIXTURE_PATTERN, check_complete_file);
}

/* Only a trailer may be missing from a file that is accepted. */
static void check_truncated_file(const char *path, char *bytes, size_t size) {
    seg_image image;
    for (size_t length = 0; length <= size; length++) {
        bool is_loaded = load_image(path, bytes, length, &image);
        if (length == size && !is_loaded) fail_msg("%s was rejected: %s", path, env.error);
        if (length < size / 2 && is_loaded) fail_msg("%s was accepted at %zu bytes", path, length);
        if (is_loaded) assert_matches_reference_image(path, &image);
    }
}

static void rejects_a_truncated_file_or_decodes_it_completely(void **) {
    check_matching_files(FIXTURE_PATTERN, check_truncated_file);
}

/* The result does not depend on the order of the pixels. */
static uint64_t hash_pixel_multiset(const seg_image *image) {
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        sum += seg_hash_bytes(0, image->pixels + 4 * i, 4);
    return sum;
}

/* The EXIF segment is metadata, so corrupting it must not cause the file to be rejected or change
 * its pixel values. Only the orientation may change. */
static void check_corrupted_exif(const char *path, char *bytes, size_t size) {
    constexpr int MARKER_OFFSET = 20;
    constexpr int PAYLOAD_OFFSET = MARKER_OFFSET + 4;
    const uint8_t *marker = (const uint8_t *)bytes + MARKER_OFFSET;
    assert_memory_equal(marker, "\xFF\xE1", 2);
    int payload_size = (marker[2] << 8 | marker[3]) - 2;
    seg_image original;
    require(load_image(path, bytes, size, &original));
    uint64_t seed = 2;
    for (int iteration = 0; iteration < 300; iteration++) {
        char *byte = bytes + PAYLOAD_OFFSET + generate_random_below(&seed, payload_size),
             original_byte = *byte;
        *byte = (char)generate_random_below(&seed, 256);
        seg_image image;
        require(load_image(path, bytes, size, &image));
        assert_int_equal(image.width * image.height, 32 * 16);
        assert_int_equal(hash_pixel_multiset(&image), hash_pixel_multiset(&original));
        seg_free(&env, image.pixels);
        *byte = original_byte;
    }
    seg_free(&env, original.pixels);
}

static void tolerates_corrupted_exif_data(void **) {
    check_matching_files(SOURCE_DIR "/tests/fixtures/images/exif-orientation-*",
                         check_corrupted_exif);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_every_format_to_the_same_oriented_image),
        cmocka_unit_test(rejects_a_truncated_file_or_decodes_it_completely),
        cmocka_unit_test(tolerates_corrupted_exif_data),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
