/* An example host without SDL or a window. It opens the pause menu over its 3D scene, adds a screen
 * implemented in C, and writes a screenshot.
 * Usage: egl-host content/examples/pause screenshot.ppm */
#include "cube.h"
#include "surfaceless.h"

#include <GLES2/gl2.h>
#include <segue/host.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 400 };

static segue_status update_clock(const segue_screen *screen, double dt) {
    *(double *)screen->self += dt;
    return SEGUE_OK;
}

static segue_status draw_clock(const segue_screen *screen, double alpha) {
    (void)alpha;
    char text[64];
    snprintf(text, sizeof text, "Drawn in C, after %.1f seconds", *(const double *)screen->self);
    segue_set_color(screen, 1, 0.8F, 0.4F, 1);
    return segue_draw_text(screen, text, NULL, 14, 12, HEIGHT - 28);
}

static bool write_screenshot(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--) {
        unsigned char row[WIDTH][4];
        glReadPixels(0, y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        for (int x = 0; x < WIDTH; x++) fwrite(row[x], 1, 3, file);
    }
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    if (argc != 3 || !surfaceless_create_context(WIDTH, HEIGHT)) {
        fputs("usage: egl-host GAME OUTPUT.ppm (requires the surfaceless EGL platform)\n", stderr);
        return 2;
    }
    cube_init();

    const segue_screen_class screen_classes[] = {
        {"clock", .size = sizeof(double), .update = update_clock, .draw = draw_clock}, {NULL}};
    segue_config config = segue_default_config();
    config.game = argv[1];
    config.embedded = true;
    config.gl_loader = surfaceless_load_gl_function;
    config.screens = screen_classes;
    segue_runtime *runtime;
    if (segue_create(&config, &runtime) != SEGUE_OK) return 1;

    segue_status status = segue_push(runtime, "pause", NULL, NULL);
    if (status == SEGUE_OK) status = segue_push(runtime, "clock", NULL, NULL);
    for (int frame_index = 0; status == SEGUE_OK && frame_index < 30; frame_index++) {
        status = segue_advance(runtime, 1.0 / 60);
        cube_draw((float)frame_index / 50, WIDTH, HEIGHT);
        if (status == SEGUE_OK) status = segue_render(runtime, WIDTH, HEIGHT);
    }
    if (status != SEGUE_OK) fprintf(stderr, "%s\n", segue_last_error(runtime));
    segue_destroy(runtime);
    return status != SEGUE_OK || !write_screenshot(argv[2]);
}
