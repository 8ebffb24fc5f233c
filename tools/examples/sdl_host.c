/* An example SDL2 host that owns the window, the main loop and a 3D scene. Segue draws a HUD and a
 * pause menu over the scene.
 * Usage: sdl-host content/examples/pause */
#include "cube.h"

#include <SDL.h>
#include <segue/host.h>
#include <segue/sdl.h>

typedef struct app_state {
    float angle, angular_velocity;
    bool should_close;
} app_state;

static void *load_gl_function(void *user, const char *name) {
    (void)user;
    return SDL_GL_GetProcAddress(name);
}

/* Implements segue.host.reverse(). */
static segue_status reverse_rotation(segue_runtime *runtime, void *user,
                                     const segue_value *arguments) {
    (void)arguments;
    app_state *app = user;
    app->angular_velocity = -app->angular_velocity;
    segue_value direction = segue_string(app->angular_velocity > 0 ? "right" : "left");
    return segue_return(runtime, &direction);
}

static void on_notice(void *user, segue_runtime *runtime, const segue_notice *notice) {
    (void)runtime;
    bool is_quit_message =
        notice->type == SEGUE_NOTICE_MESSAGE && SDL_strcmp(notice->name, "quit") == 0;
    ((app_state *)user)->should_close |= is_quit_message;
}

/* The host handles only the events that Segue does not capture. */
static void handle_event(app_state *app, segue_runtime *runtime, SDL_Window *window,
                         const SDL_Event *event) {
    int width, height;
    bool is_captured;
    SDL_GetWindowSize(window, &width, &height);
    segue_sdl_send(runtime, event, width, height, &is_captured);
    app->should_close |= event->type == SDL_QUIT;
    if (is_captured) return;
    if (event->type == SDL_MOUSEBUTTONDOWN) app->angle = 0;
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE)
        segue_push(runtime, "pause", NULL, NULL);
}

static segue_status run_main_loop(app_state *app, segue_runtime *runtime, SDL_Window *window) {
    segue_status status = SEGUE_OK;
    for (Uint64 previous_counter = SDL_GetPerformanceCounter();
         status == SEGUE_OK && !app->should_close;) {
        for (SDL_Event event; SDL_PollEvent(&event);) handle_event(app, runtime, window, &event);
        Uint64 current_counter = SDL_GetPerformanceCounter();
        double elapsed_seconds =
            (double)(current_counter - previous_counter) / (double)SDL_GetPerformanceFrequency();
        previous_counter = current_counter;
        status = segue_advance(runtime, elapsed_seconds);
        if (!segue_focused_screen(runtime))
            app->angle += app->angular_velocity * (float)elapsed_seconds;

        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        cube_draw(app->angle, width, height);
        if (status == SEGUE_OK) status = segue_render(runtime, width, height);
        SDL_GL_SwapWindow(window);
    }
    return status;
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window =
        SDL_CreateWindow("SDL host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 400,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    cube_init();

    app_state app = {.angular_velocity = 1};
    const segue_function functions[] = {{"reverse", reverse_rotation, &app}, {NULL}};
    segue_config config = segue_default_config();
    config.game = argc > 1 ? argv[1] : "content/examples/pause";
    config.embedded = true;
    config.trace = argc > 2 && SDL_strcmp(argv[2], "--trace") == 0;
    config.gl_loader = load_gl_function;
    config.functions = functions;
    config.notice = on_notice;
    config.notice_user = &app;
    segue_runtime *runtime;
    if (segue_create(&config, &runtime) != SEGUE_OK) return 1;
    segue_status status = run_main_loop(&app, runtime, window);
    if (status != SEGUE_OK) SDL_Log("%s", segue_last_error(runtime));
    segue_destroy(runtime);
    return status != SEGUE_OK;
}
