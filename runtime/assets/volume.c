#include "runtime/assets/volume.h"

#include "runtime/base/memory.h"
#include "runtime/image/image.h"

/* Returns the number of slice columns, or 0 if the image cannot be divided into slices. Infers
 * `*depth` if it is 0. */
static int compute_slice_columns(int width, int height, int *depth) {
    int max_dimension = width > height ? width : height,
        min_dimension = width + height - max_dimension;
    if (!*depth && width == height) {
        int cube_size = (int)lround(cbrt((double)width * height)), column_count = width / cube_size;
        *depth = cube_size;
        return column_count * cube_size == width && column_count * column_count == cube_size
                   ? column_count
                   : 0;
    }
    if (!*depth && max_dimension % min_dimension == 0) *depth = max_dimension / min_dimension;
    if (!*depth || max_dimension % *depth != 0) return 0;
    return width >= height ? *depth : 1;
}

bool seg_volume_load(const seg_files *files, const char *path, seg_volume *volume) {
    seg_image image;
    if (!seg_image_load(files, path, &image)) return false;
    int depth = volume->requested_depth,
        column_count = compute_slice_columns(image.width, image.height, &depth);
    if (!column_count) {
        seg_free(files->env, image.pixels);
        if (volume->requested_depth)
            return seg_fail(files->env,
                            "'%s' is %d x %d pixels; the volume's `depth` must divide the larger "
                            "dimension, got %d",
                            path, image.width, image.height, volume->requested_depth);
        return seg_fail(files->env,
                        "'%s' is %d x %d pixels, which is not a row or column of square slices; "
                        "set the volume's `depth` to a divisor of the larger dimension",
                        path, image.width, image.height);
    }
    seg_surface *surface =
        seg_surface_new(files->env, image.width, image.height, image.pixels, path);
    if (!surface) return false;
    surface->retains_pixels = true;
    *volume = (seg_volume){volume->requested_depth,
                           volume->filter,
                           image.width / column_count,
                           image.height / (depth / column_count),
                           depth,
                           column_count,
                           surface};
    return true;
}
