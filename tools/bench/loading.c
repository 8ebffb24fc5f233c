/* Opens a screen whose assets are 200 MB of decoded textures, and measures the engine's time per
 * frame at 60 Hz. */
#include "surfaceless.h"
#include "timing.h"

#include <GLES2/gl2.h>
#include <segue/segue.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int WIDTH = 1280;
constexpr int HEIGHT = 720;
constexpr int WARMUP_FRAMES = 30;
constexpr int FRAMES_AFTER_LOAD = 30;

static void exit_on_error(segue_runtime *runtime, segue_status status) {
    if (status == SEGUE_OK) return;
    fprintf(stderr, "%s\n", segue_last_error(runtime));
    exit(EXIT_FAILURE);
}

typedef union {
    void *address;
    PFNGLTEXIMAGE2DPROC tex_image;
    PFNGLDRAWELEMENTSPROC draw_elements;
} gl_function;

static gl_function driver_tex_image;
static double allocation_seconds;

/* A software rasterizer clears a new texture's memory synchronously, in a single call. */
static void time_tex_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                           GLsizei height, GLint border, GLenum format, GLenum type,
                           const void *pixels) {
    double start_time = get_monotonic_seconds();
    driver_tex_image.tex_image(target, level, internal_format, width, height, border, format, type,
                               pixels);
    if (!pixels) allocation_seconds += get_monotonic_seconds() - start_time;
}

/* A software rasterizer would add draw time, which is normally the GPU's, to the frame time. */
static void skip_draw(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static void *load_gl_function(void *user, const char *name) {
    if (strcmp(name, "glDrawElements") == 0)
        return (gl_function){.draw_elements = skip_draw}.address;
    if (strcmp(name, "glTexImage2D") != 0) return surfaceless_load_gl_function(user, name);
    driver_tex_image.address = surfaceless_load_gl_function(user, name);
    return (gl_function){.tex_image = time_tex_image}.address;
}

static double time_frame(segue_runtime *runtime) {
    allocation_seconds = 0;
    double start_time = get_monotonic_seconds();
    exit_on_error(runtime, segue_advance(runtime, 1.0 / 60));
    exit_on_error(runtime, segue_render(runtime, WIDTH, HEIGHT));
    double engine_seconds = get_monotonic_seconds() - start_time - allocation_seconds;
    glFinish();
    if (get_monotonic_seconds() - start_time < 1.0 / 60)
        sleep_seconds(1.0 / 60 - (get_monotonic_seconds() - start_time));
    return engine_seconds;
}

static bool is_bottom_screen(segue_runtime *runtime, const char *name) {
    return strcmp(segue_screen_name(runtime, 0), name) == 0;
}

int main(int argc, char **argv) {
    segue_config config = segue_default_config();
    config.game = argc > 1 ? argv[1] : ".";
    config.gl_loader = load_gl_function;
    segue_runtime *runtime;
    if (!surfaceless_create_context(WIDTH, HEIGHT) || segue_create(&config, &runtime) != SEGUE_OK)
        return EXIT_FAILURE;
    for (int i = 0; i < WARMUP_FRAMES; i++) time_frame(runtime);

    exit_on_error(runtime, segue_eval(runtime, "segue.screens.replace('level')"));
    double start_time = get_monotonic_seconds(), max_engine_seconds = 0, max_allocation_seconds = 0;
    int frame_count = 0, slow_frame_count = 0;
    for (int frames_since_load = 0; frames_since_load < FRAMES_AFTER_LOAD;
         frame_count++, frames_since_load += is_bottom_screen(runtime, "level")) {
        double engine_seconds = time_frame(runtime);
        slow_frame_count += engine_seconds > 0.008;
        if (engine_seconds > max_engine_seconds) max_engine_seconds = engine_seconds;
        if (allocation_seconds > max_allocation_seconds)
            max_allocation_seconds = allocation_seconds;
    }
    exit_on_error(
        runtime,
        segue_eval(runtime, "print(('%.0f MB'):format(segue.assets.stats().bytes / 1e6))"));
    printf("loaded in %.1f s; the slowest of %d frames took %.1f ms, and %d took over 8 ms\n",
           get_monotonic_seconds() - start_time - FRAMES_AFTER_LOAD / 60.0, frame_count,
           1000 * max_engine_seconds, slow_frame_count);
    printf("in addition, the driver took up to %.1f ms per frame to allocate empty textures\n",
           1000 * max_allocation_seconds);
    segue_destroy(runtime);
    return EXIT_SUCCESS;
}
