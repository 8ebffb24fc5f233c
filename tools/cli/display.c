#include "display.h"

#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static bool report_sdl_error(gl_display *display, const char *message) {
    fprintf(stderr, "segue: %s: %s\n", message, SDL_GetError());
    display->has_error = true;
    return false;
}

static bool create_window(gl_display *display, const segue_window *settings, Uint32 flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    display->window =
        SDL_CreateWindow(settings->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         settings->width, settings->height, flags | SDL_WINDOW_OPENGL);
    if (!display->window) return report_sdl_error(display, "cannot create an OpenGL ES 2.0 window");
    display->context = SDL_GL_CreateContext(display->window);
    return display->context || report_sdl_error(display, "cannot create an OpenGL ES 2.0 context");
}

/* Without a display server, SDL silently falls back to a headless video driver. */
static bool is_headless_fallback(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *requested_driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    bool is_headless = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    return is_headless && !(requested_driver && requested_driver[0]);
}

/* A software GL driver frees megabytes after each frame. By default glibc returns that memory to
 * the kernel, which causes page faults in the next frame. These values are the maximums of glibc's
 * dynamic thresholds. */
static void raise_malloc_thresholds(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

bool display_open(gl_display *display, const segue_window *settings, bool use_vsync) {
    raise_malloc_thresholds();
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_headless_fallback()) {
        fputs("segue: cannot create a window: no display is available; set DISPLAY or "
              "WAYLAND_DISPLAY, or use `segue test`, which runs headless\n",
              stderr);
        return false;
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        fprintf(stderr, "segue: cannot initialize gamepad support: %s\n", SDL_GetError());
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (settings->fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    if (!create_window(display, settings, flags)) return false;
    SDL_GL_SetSwapInterval(use_vsync);
    return true;
}

void *display_load_gl_function(void *user, const char *name) {
    const gl_display *display = user;
    return display->context ? SDL_GL_GetProcAddress(name) : nullptr;
}

void *display_load_offscreen_gl_function(void *user, const char *name) {
    gl_display *display = user;
    if (!display->context && !display->has_error) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        if (SDL_Init(SDL_INIT_VIDEO) != 0)
            report_sdl_error(display, "cannot initialize the offscreen video driver");
        else
            create_window(display, &(segue_window){.title = "", .width = 1, .height = 1},
                          SDL_WINDOW_HIDDEN);
    }
    return display_load_gl_function(display, name);
}
