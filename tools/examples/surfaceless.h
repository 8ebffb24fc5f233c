/* An OpenGL ES context from bare EGL, with no window system. */
#ifndef EXAMPLES_SURFACELESS_H
#define EXAMPLES_SURFACELESS_H

#include <stdbool.h>

/* Creates a context with a `width` x `height` framebuffer and makes it current, after destroying
 * this thread's current context. */
bool surfaceless_create_context(int width, int height);

/* A segue_gl_loader_fn. */
void *surfaceless_load_gl_function(void *user, const char *name);

#endif
