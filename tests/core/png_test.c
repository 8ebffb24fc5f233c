/* Compares the PNG decoder with libpng, on Willem van Schaik's PngSuite and on generated files. */
#include "runtime/image/image.h"
#include "support.h"

#include <glob.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_matches_libpng(const char *name, char *bytes, size_t size) {
    seg_env env;
    segue_config config = segue_default_config();
    seg_env_init(&env, &config);
    seg_files files = {.env = &env};
    seg_image image;
    require(seg_files_write_to_memory(&files, "image.png", bytes, size));
    if (!seg_image_load(&files, "image.png", &image)) fail_msg("%s: %s", name, env.error);
    seg_files_close(&files);

    FILE *stream = fmemopen(bytes, size, "rb");
    png_struct *png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB,
                 nullptr);
    assert_int_equal(image.width, png_get_image_width(png, info));
    assert_int_equal(image.height, png_get_image_height(png, info));
    size_t channel_count = png_get_channels(png, info);
    const uint8_t *actual = image.pixels;
    for (int y = 0; y < image.height; y++) {
        const uint8_t *expected = png_get_rows(png, info)[y];
        for (int x = 0; x < image.width; x++, actual += 4, expected += channel_count) {
            int alpha = channel_count == 4 ? expected[3] : 255;
            for (int channel = 0; channel < 4; channel++)
                if (actual[channel] !=
                    (channel < 3 ? (expected[channel] * alpha + 127) / 255 : alpha))
                    fail_msg("%s differs in channel %d of pixel %d, %d", name, channel, x, y);
        }
    }
    png_destroy_read_struct(&png, &info, nullptr);
    fclose(stream);
    seg_free(&env, image.pixels);
}

static void decodes_pngsuite_like_libpng(void **) {
    glob_t paths;
    require(glob(PNGSUITE_DIR "/*.png", 0, nullptr, &paths) == 0);
    require(paths.gl_pathc >= 30);
    for (size_t i = 0, size; i < paths.gl_pathc; i++) {
        char *bytes = read_file(paths.gl_pathv[i], &size);
        assert_matches_libpng(paths.gl_pathv[i], bytes, size);
        free(bytes);
    }
    globfree(&paths);
}

/* Writes a PNG with a random size, interlacing, filter, transparency and pixels to `stream`. */
static void write_random_png(FILE *stream, int color_type, int bit_depth, uint64_t *seed) {
    constexpr int MAX_DIMENSION = 40;
    constexpr int MAX_PIXEL_SIZE = 8;
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_uint_32 width = 1 + generate_random_below(seed, MAX_DIMENSION),
                height = 1 + generate_random_below(seed, MAX_DIMENSION);
    png_set_IHDR(png, info, width, height, bit_depth, color_type,
                 generate_random_below(seed, PNG_INTERLACE_LAST), PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT,
                   PNG_FILTER_NONE << generate_random_below(seed, PNG_FILTER_VALUE_LAST));

    static uint8_t pixels[MAX_DIMENSION][MAX_DIMENSION * MAX_PIXEL_SIZE];
    uint8_t *rows[MAX_DIMENSION];
    for (int y = 0; y < MAX_DIMENSION; y++) {
        rows[y] = pixels[y];
        for (size_t i = 0; i < sizeof pixels[y]; i++)
            pixels[y][i] = (uint8_t)generate_random_below(seed, 256);
    }
    int palette_size = color_type == PNG_COLOR_TYPE_PALETTE ? 1 << bit_depth : 0;
    if (palette_size > 0) png_set_PLTE(png, info, (const png_color *)pixels, palette_size);
    if (!(color_type & PNG_COLOR_MASK_ALPHA) && generate_random_below(seed, 2)) {
        /* Black is the transparent color, and at least the first pixel has it. */
        memset(pixels[0], 0, MAX_PIXEL_SIZE);
        png_set_tRNS(png, info, pixels[1], palette_size, &(png_color_16){});
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
}

static void decodes_every_pixel_format_like_libpng(void **) {
    static const struct {
        int color_type, min_bit_depth, max_bit_depth;
    } FORMATS[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                   {PNG_COLOR_TYPE_PALETTE, 1, 8},
                   {PNG_COLOR_TYPE_RGB, 8, 16},
                   {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                   {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    uint64_t seed = 1;
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(FORMATS); i++) {
        for (int bit_depth = FORMATS[i].min_bit_depth; bit_depth <= FORMATS[i].max_bit_depth;
             bit_depth *= 2) {
            for (int iteration = 0; iteration < 40; iteration++) {
                char name[80], *bytes;
                size_t size;
                snprintf(name, sizeof name, "color type %d, bit depth %d, iteration %d",
                         FORMATS[i].color_type, bit_depth, iteration);
                FILE *stream = open_memstream(&bytes, &size);
                write_random_png(stream, FORMATS[i].color_type, bit_depth, &seed);
                fclose(stream);
                assert_matches_libpng(name, bytes, size);
                free(bytes);
            }
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decodes_pngsuite_like_libpng),
        cmocka_unit_test(decodes_every_pixel_format_like_libpng),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
