#include "runtime/image/image.h"

#include "runtime/base/memory.h"
#include "runtime/image/exif.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

/* For some formats, stb_image reads zeros past the end of the data. The callbacks detect that. */
typedef struct memory_reader {
    seg_bytes bytes;
    size_t offset;
    bool has_read_past_end;
} memory_reader;

static int read_bytes(void *user, char *destination, int requested_size) {
    memory_reader *reader = user;
    size_t remaining_size = reader->bytes.size - reader->offset,
           size = remaining_size < (size_t)requested_size ? remaining_size : (size_t)requested_size;
    reader->has_read_past_end |= remaining_size == 0 && requested_size > 0;
    memcpy(destination, reader->bytes.data + reader->offset, size);
    reader->offset += size;
    return (int)size;
}

static void skip_bytes(void *user, int count) {
    memory_reader *reader = user;
    size_t remaining_size = reader->bytes.size - reader->offset;
    reader->offset += remaining_size < (size_t)count ? remaining_size : (size_t)count;
}

static int is_at_end(void *user) {
    const memory_reader *reader = user;
    return reader->offset == reader->bytes.size;
}

static bool fail_decoding(seg_env *env, const char *path, const char *cause) {
    return seg_fail(
        env,
        "cannot decode '%s' as a PNG, JPEG, BMP, TGA or GIF image (maximum dimension %d "
        "pixels): %s",
        path, SEG_MAX_IMAGE_DIMENSION, cause ? cause : "the file is corrupt");
}

static bool check_size(seg_env *env, const char *path, int width, int height) {
    if (width > SEG_MAX_IMAGE_DIMENSION || height > SEG_MAX_IMAGE_DIMENSION)
        return seg_fail(env,
                        "image '%s' of %d x %d pixels exceeds the limit of %d pixels per dimension",
                        path, width, height, SEG_MAX_IMAGE_DIMENSION);
    return (int64_t)width * height <= SEG_MAX_IMAGE_PIXELS ||
           seg_fail(env, "image '%s' of %d x %d pixels exceeds the limit of %d pixels in total",
                    path, width, height, SEG_MAX_IMAGE_PIXELS);
}

/* Sets the size of `image` after EXIF orientation. A BMP file may declare a negative height. */
static bool read_dimensions(const seg_bytes *file, seg_image *image) {
    int width, height;
    if (!stbi_info_from_memory((const stbi_uc *)file->data, (int)file->size, &width, &height,
                               nullptr) ||
        height == INT32_MIN)
        return false;
    bool swaps_axes = seg_exif_get_orientation(file).swaps_axes;
    image->width = swaps_axes ? abs(height) : width;
    image->height = swaps_axes ? width : abs(height);
    return true;
}

static void premultiply_and_orient(const seg_image *stored, seg_orientation orientation,
                                   seg_image *oriented) {
    ptrdiff_t row_stride = (ptrdiff_t)oriented->width * 4,
              x_stride = orientation.swaps_axes ? row_stride : 4,
              y_stride = orientation.swaps_axes ? 4 : row_stride;
    ptrdiff_t first_offset = orientation.mirrors_x ? x_stride * (stored->width - 1) : 0;
    if (orientation.mirrors_x) x_stride = -x_stride;
    const uint8_t *source = stored->pixels;
    for (int y = 0; y < stored->height; y++) {
        uint8_t *target_row = oriented->pixels + first_offset +
                              y_stride * (orientation.mirrors_y ? stored->height - 1 - y : y);
        for (int x = 0; x < stored->width; x++, source += 4) {
            uint8_t *target = target_row + x_stride * x;
            unsigned alpha = source[3];
            memcpy(target, source, 4);
            for (size_t channel = 0; alpha < 255 && channel < 3; channel++)
                target[channel] = (uint8_t)((source[channel] * alpha + 127) / 255);
        }
    }
}

/* Decodes even if read_dimensions fails, because only the decoder reports the cause. */
static bool decode_pixels(seg_env *env, const char *path, const seg_bytes *file,
                          seg_image *stored) {
    static const stbi_io_callbacks CALLBACKS = {read_bytes, skip_bytes, is_at_end};
    if (read_dimensions(file, stored) && !check_size(env, path, stored->width, stored->height))
        return false;
    memory_reader reader = {*file};
    stored->pixels =
        stbi_load_from_callbacks(&CALLBACKS, &reader, &stored->width, &stored->height, nullptr, 4);
    if (reader.has_read_past_end) return fail_decoding(env, path, "the file is truncated");
    if (!stored->pixels) return fail_decoding(env, path, stbi_failure_reason());
    return (stored->width > 0 && stored->height > 0) ||
           fail_decoding(env, path, "the width or height is 0");
}

static bool load_image(const seg_files *files, const char *path, bool ignores_alpha,
                       seg_image *image) {
    seg_bytes file;
    if (!seg_files_read(files, path, &file)) return false;
    seg_image stored = {};
    seg_orientation orientation = seg_exif_get_orientation(&file);
    bool is_decoded = decode_pixels(files->env, path, &file, &stored);
    seg_free(files->env, file.data);
    *image = orientation.swaps_axes ? (seg_image){stored.height, stored.width}
                                    : (seg_image){stored.width, stored.height};
    if (is_decoded)
        image->pixels = seg_alloc_raw(files->env, (size_t)stored.width * (size_t)stored.height * 4);
    size_t opaque_pixel_count =
        is_decoded && ignores_alpha ? (size_t)stored.width * (size_t)stored.height : 0;
    for (size_t i = 0; i < opaque_pixel_count; i++) stored.pixels[4 * i + 3] = 0xFF;
    if (is_decoded && image->pixels) premultiply_and_orient(&stored, orientation, image);
    stbi_image_free(stored.pixels);
    return image->pixels != nullptr;
}

bool seg_image_load(const seg_files *files, const char *path, seg_image *image) {
    return load_image(files, path, false, image);
}

bool seg_image_load_opaque(const seg_files *files, const char *path, seg_image *image) {
    return load_image(files, path, true, image);
}

bool seg_image_read_size(const seg_files *files, const char *path, seg_image *image) {
    seg_bytes file;
    if (!seg_files_read(files, path, &file)) return false;
    bool has_dimensions = read_dimensions(&file, image);
    seg_free(files->env, file.data);
    return has_dimensions ? check_size(files->env, path, image->width, image->height)
                          : fail_decoding(files->env, path, stbi_failure_reason());
}

typedef struct write_context {
    seg_files *files;
    const char *path;
    bool is_written;
} write_context;

/* stb_image_write passes the entire PNG in a single call. */
static void write_bytes(void *user, void *bytes, int size) {
    write_context *context = user;
    context->is_written = seg_files_write(context->files, context->path, bytes, (size_t)size);
}

bool seg_image_save(seg_files *files, const char *path, const seg_image *image) {
    write_context context = {files, path, false};
    if (!stbi_write_png_to_func(write_bytes, &context, image->width, image->height, 4,
                                image->pixels, 0))
        return seg_fail_with_status(files->env, SEGUE_ERROR_MEMORY,
                                    "out of memory while encoding '%s'", path);
    return context.is_written;
}
