#include "runtime/gles2/api.h"

#include <string.h>

typedef struct gl_function {
    const char *name;
    size_t offset;
} gl_function;

#define SEG_GL_ROW(upper, name) {"gl" #name, offsetof(seg_gl, name)},
static const gl_function FUNCTIONS[] = {SEG_GL_FUNCTIONS(SEG_GL_ROW){nullptr}};
static const gl_function ES3_FUNCTIONS[] = {SEG_GL_ES3_FUNCTIONS(SEG_GL_ROW){nullptr}};

/* Returns the name of the first function that `loader` does not provide, or NULL. */
static const char *load_functions(seg_gl *gl, const gl_function *functions,
                                  segue_gl_loader_fn loader, void *loader_user) {
    for (; functions->name; functions++) {
        void *function = loader(loader_user, functions->name);
        if (!function) return functions->name;
        memcpy((char *)gl + functions->offset, &function, sizeof function);
    }
    return nullptr;
}

bool seg_gl_load_functions(seg_env *env, seg_gl *gl, segue_gl_loader_fn loader, void *loader_user) {
    static const char VERSION_PREFIX[] = "OpenGL ES ";
    if (!loader)
        return seg_fail_with_status(
            env, SEGUE_ERROR_CALL,
            "rendering requires `config.gl_loader` to be set, or `config.headless` to be true");
    const char *missing_name = load_functions(gl, FUNCTIONS, loader, loader_user);
    if (missing_name)
        return seg_fail_with_status(
            env, SEGUE_ERROR_GRAPHICS,
            "OpenGL ES 2.0 is not available: the loader returned NULL for %s", missing_name);
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version)
        return seg_fail_with_status(env, SEGUE_ERROR_GRAPHICS,
                                    "no GL context is current on this thread");
    if (strncmp(version, VERSION_PREFIX, sizeof VERSION_PREFIX - 1) != 0)
        return seg_fail_with_status(env, SEGUE_ERROR_GRAPHICS,
                                    "expected an OpenGL ES 2.0 or later context, got OpenGL %s",
                                    version);
    gl->is_es3 = version[sizeof VERSION_PREFIX - 1] >= '3' &&
                 !load_functions(gl, ES3_FUNCTIONS, loader, loader_user);
    return true;
}
