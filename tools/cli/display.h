/* An SDL window with an OpenGL ES 2.0 context. Each function prints the cause of a failure.
 * Neither is destroyed before the process exits: unloading a GL driver is slow, and Mesa leaks
 * memory when it is unloaded. */
#ifndef SEGUE_CLI_DISPLAY_H
#define SEGUE_CLI_DISPLAY_H

#include <SDL.h>
#include <segue/segue.h>

typedef struct gl_display {
    SDL_Window *window;
    SDL_GLContext context;
    bool has_error;
} gl_display;

/* Fails if no display server is available. */
[[nodiscard]] bool display_open(gl_display *display, const segue_window *settings, bool use_vsync);

/* A segue_gl_loader_fn. `user` is an open gl_display. */
[[nodiscard]] void *display_load_gl_function(void *user, const char *name);

/* A segue_gl_loader_fn. `user` is a zero-initialized gl_display, in which the first call creates an
 * offscreen context. */
[[nodiscard]] void *display_load_offscreen_gl_function(void *user, const char *name);

#endif
