#include "runtime/image/golden.h"

#include "runtime/base/geometry.h"
#include "runtime/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GOLDEN_DIRECTORY[] = "tests/golden/";

typedef struct golden_paths {
    seg_path golden, actual, difference;
} golden_paths;

static bool build_golden_path(seg_env *env, const char *name, const char *suffix, seg_path *path) {
    char raw_path[2 * SEG_PATH_SIZE];
    snprintf(raw_path, sizeof raw_path, "%s%s%s", GOLDEN_DIRECTORY, name, suffix);
    return (seg_path_normalize(env, raw_path, path) &&
            strncmp(path->text, GOLDEN_DIRECTORY, sizeof GOLDEN_DIRECTORY - 1) == 0 && name[0]) ||
           seg_fail(env, "golden image name '%.100s' must be a non-empty path inside %s", name,
                    GOLDEN_DIRECTORY);
}

static size_t get_byte_size(const seg_image *image) {
    return (size_t)image->width * (size_t)image->height * 4;
}

/* Converts `expected` to dim grayscale, with the differing pixels in magenta. Returns their
 * count. */
static size_t mark_differences(seg_image *expected, const seg_image *actual, int tolerance,
                               seg_pixel_box *bounds) {
    size_t differing_count = 0;
    *bounds = (seg_pixel_box){actual->width, actual->height, 0, 0};
    for (size_t i = 0; i < get_byte_size(actual); i += 4) {
        uint8_t *pixel = expected->pixels + i;
        bool differs = false;
        for (size_t channel = 0; channel < 3; channel++)
            differs |= abs(pixel[channel] - actual->pixels[i + channel]) > tolerance;
        uint8_t gray = (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 9);
        memcpy(pixel, differs ? (uint8_t[]){255, 0, 255, 255} : (uint8_t[]){gray, gray, gray, 255},
               4);
        if (!differs) continue;
        int x = (int)(i / 4 % (size_t)actual->width), y = (int)(i / 4 / (size_t)actual->width);
        if (differing_count++ == 0) bounds->top = y;
        if (x < bounds->left) bounds->left = x;
        if (x > bounds->right) bounds->right = x;
        bounds->bottom = y;
    }
    return differing_count;
}

static bool compare_images(seg_files *files, const seg_golden_comparison *comparison,
                           const golden_paths *paths, const seg_image *actual) {
    seg_env *env = files->env;
    seg_image expected;
    if (!seg_files_contains(files, paths->golden.text))
        return seg_fail(env, "golden image %s not found", paths->golden.text);
    if (!seg_image_load(files, paths->golden.text, &expected)) return false;
    seg_pixel_box bounds;
    bool is_same_size = expected.width == actual->width && expected.height == actual->height;
    size_t differing_count =
        is_same_size ? mark_differences(&expected, actual, comparison->tolerance, &bounds) : 0;
    if (!is_same_size)
        seg_fail(env, "golden image %s is %d x %d, but the screenshot is %d x %d",
                 paths->golden.text, expected.width, expected.height, actual->width,
                 actual->height);
    else if (differing_count > comparison->max_differing_pixels &&
             (comparison->should_update ||
              seg_image_save(files, paths->difference.text, &expected)))
        seg_fail(
            env,
            "%zu pixels differ from %s in the region (%d, %d) to (%d, %d); see the diff image %s",
            differing_count, paths->golden.text, bounds.left, bounds.top, bounds.right,
            bounds.bottom, paths->difference.text);
    seg_free(env, expected.pixels);
    return is_same_size && differing_count <= comparison->max_differing_pixels;
}

bool seg_golden_check(seg_files *files, seg_golden_comparison *comparison, seg_image *actual) {
    seg_env *env = files->env;
    golden_paths paths;
    if (!build_golden_path(env, comparison->name, ".png", &paths.golden) ||
        !build_golden_path(env, comparison->name, ".actual.png", &paths.actual) ||
        !build_golden_path(env, comparison->name, ".diff.png", &paths.difference))
        return false;
    for (size_t i = 3; i < get_byte_size(actual); i += 4) actual->pixels[i] = 255;
    seg_files_remove(files, paths.actual.text);
    seg_files_remove(files, paths.difference.text);
    if (compare_images(files, comparison, &paths, actual)) return true;
    if (comparison->should_update) {
        comparison->written_path = paths.golden;
        return seg_image_save(files, paths.golden.text, actual);
    }
    return seg_image_save(files, paths.actual.text, actual) &&
           seg_fail(env, "%s; inspect %s and, if it is correct, run `segue test --update`",
                    env->error, paths.actual.text);
}
