#include "surfaceless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

bool surfaceless_create_context(int width, int height) {
    static const EGLint CONFIG_ATTRIBUTES[] = {EGL_SURFACE_TYPE,
                                               EGL_PBUFFER_BIT,
                                               EGL_RENDERABLE_TYPE,
                                               EGL_OPENGL_ES2_BIT,
                                               EGL_RED_SIZE,
                                               8,
                                               EGL_ALPHA_SIZE,
                                               8,
                                               EGL_DEPTH_SIZE,
                                               16,
                                               EGL_NONE};
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    EGLConfig config;
    EGLint config_count = 0;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, CONFIG_ATTRIBUTES, &config, 1, &config_count) ||
        config_count == 0)
        return false;
    EGLSurface surface = eglCreatePbufferSurface(
        display, config, (EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE});
    if (eglGetCurrentContext()) {
        eglDestroySurface(display, eglGetCurrentSurface(EGL_DRAW));
        eglDestroyContext(display, eglGetCurrentContext());
    }
    return context && eglMakeCurrent(display, surface, surface, context);
}

void *surfaceless_load_gl_function(void *user, const char *name) {
    (void)user;
    void (*function)(void) = eglGetProcAddress(name);
    void *address;
    memcpy(&address, &function, sizeof address);
    return address;
}
