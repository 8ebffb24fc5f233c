/* Segue's C API: creating a runtime, running ticks, rendering, audio and the window.
 *
 * These conventions apply to every segue/ header, unless a comment states an exception.
 *
 * Pointers: arguments must not be NULL. The caller retains ownership of its arguments, which need
 * to stay valid only during the call. Segue owns the pointers that it returns or passes to a
 * callback, and a callback's arguments are valid only until it returns. `user` pointers are passed
 * through unchanged and may be NULL. Strings are NUL-terminated unless they have a length
 * field, and text is UTF-8.
 *
 * Errors: a function that returns segue_status fails with SEGUE_ERROR_CALL for a NULL or
 * out-of-range argument, and with SEGUE_ERROR_MEMORY if an allocation fails. Comments list the
 * other failures, and the arguments that are clamped, are not validated or give another status. A
 * getter returns 0, false or NULL if `runtime` is NULL.
 *
 * Halting: an error in a screen during a tick or a frame is logged once and halts the game. No
 * further ticks run until a reload or a restart (segue/reload.h). The halting error is the status
 * and message of that first failure; its status is usually SEGUE_ERROR_GAME.
 *
 * Threads: runtimes share no state. Use each from one thread at a time, except in segue_read_audio.
 *
 * Reentrancy: inside a log, store, notice, host function or screen callback, a function that takes
 * that runtime and returns segue_status fails with SEGUE_ERROR_CALL. The exceptions are segue_send,
 * segue_read_audio and the functions of segue/host.h, which states its own rules. */
#ifndef SEGUE_SEGUE_H
#define SEGUE_SEGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define SEGUE_API __attribute__((visibility("default")))
#else
#define SEGUE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* An opaque handle to one running game. */
typedef struct segue_runtime segue_runtime;

/* After any status other than SEGUE_OK, segue_last_error returns the error message. */
typedef enum segue_status {
    SEGUE_OK,
    SEGUE_ERROR_CALL,    /* an invalid argument, or a call that is invalid in the current state */
    SEGUE_ERROR_GAME,    /* an error in a script, in game.lua or in another game file */
    SEGUE_ERROR_MEMORY,  /* an allocation failed */
    SEGUE_ERROR_GRAPHICS /* OpenGL ES is unavailable, or a GL operation failed */
} segue_status;

typedef enum segue_log_level {
    SEGUE_LOG_PRINT, /* output of a script's `print` */
    SEGUE_LOG_TRACE, /* a screen stack change, if segue_config.trace is set */
    SEGUE_LOG_WARNING,
    SEGUE_LOG_ERROR
} segue_log_level;

/* Receives one log `message` and its `level`. `message` has no trailing newline. */
typedef void (*segue_log_fn)(void *user, segue_log_level level, const char *message);

/* Resizes `block` to `size` bytes, like realloc: `block` is NULL for a new allocation, and the
 * result is NULL on failure. If `size` is 0, it must free `block` and return NULL. */
typedef void *(*segue_allocate_fn)(void *user, void *block, size_t size);

/* Returns the address of the OpenGL ES function `name`, or NULL if it is unavailable. It is not
 * called until the first frame is rendered. */
typedef void *(*segue_gl_loader_fn)(void *user, const char *name);

/* A virtual file system that the host implements, used instead of a directory. `path` is relative,
 * uses forward slashes and contains no "..". `read` and `write` return NULL on success, or an error
 * message, which Segue copies and does not free. */
typedef struct segue_store {
    void *user;
    /* Required. Returns the file's size in bytes, or -1 if the file does not exist. */
    int64_t (*size)(void *user, const char *path);
    /* Required. Copies the file into `bytes`. `size` is the result of the `size` callback. */
    const char *(*read)(void *user, const char *path, void *bytes, size_t size);
    /* Atomically creates or replaces a save file with the `size` bytes at `bytes`. NULL makes the
     * store read-only. */
    const char *(*write)(void *user, const char *path, const void *bytes, size_t size);
    /* Returns a number that changes whenever the file does, for segue_watch. If NULL, only changes
     * of size are detected. */
    uint64_t (*version)(void *user, const char *path);
} segue_store;

/* Receives one `notice` (see segue/host.h) from `runtime`. */
struct segue_notice;
typedef void (*segue_notice_fn)(void *user, segue_runtime *runtime,
                                const struct segue_notice *notice);

/* The contents of a recording (see segue/replay.h). */
typedef enum segue_record {
    SEGUE_RECORD_NOTHING,
    SEGUE_RECORD_INPUT,  /* all external inputs, which are sufficient for a replay */
    SEGUE_RECORD_CHECKED /* the inputs, and state hashes that a replay verifies */
} segue_record;

/* Permission flags for scripts. Each one voids the sandbox's guarantees (see docs/sandbox.md). */
typedef enum segue_grant {
    SEGUE_GRANT_IO = 1,     /* Lua's `io` library */
    SEGUE_GRANT_OS = 2,     /* Lua's `os` library */
    SEGUE_GRANT_DEBUG = 4,  /* Lua's `debug` library */
    SEGUE_GRANT_NATIVE = 8, /* `package`, `dofile`, `loadfile`, and binary chunks in `load` */
    SEGUE_GRANT_LINKS = 16  /* following symlinks that point outside the game directory */
} segue_grant;

/* Selects the thread that decodes the assets in a screen's `assets` list. */
typedef enum segue_loading {
    /* A worker thread during segue_advance, unless the config sets `headless`, `files` or a custom
     * `allocate`. In all other cases, the same as SEGUE_LOAD_AT_ONCE. */
    SEGUE_LOAD_AS_SAFE,
    SEGUE_LOAD_ON_WORKER, /* always a worker thread: `allocate` and `files` must be thread-safe */
    SEGUE_LOAD_AT_ONCE    /* the calling thread, synchronously, in the tick that opens the screen */
} segue_loading;

/* The settings of a runtime; initialize with segue_default_config. Every pointer may be NULL, but
 * either `game` or `files` is required. segue_create copies `game`, `start`, `locale` and `replay`.
 * All other pointers, and the data that they reference, must stay valid until segue_destroy. */
typedef struct segue_config {
    const char *game;  /* path of the directory that contains game.lua, or of a zip archive of it */
    const char *start; /* name of the first screen; NULL uses `start` from game.lua */
    bool headless;     /* segue_render draws nothing, and `gl_loader` is not required */
    bool embedded;     /* draws no default background or letterbox; an empty stack does not quit */
    bool trace;        /* logs each screen stack change at SEGUE_LOG_TRACE */
    bool reload;       /* tracks each file's definitions, which enables segue/reload.h */
    bool fresh;        /* opens the game's `start` screens even if saved resume state exists */
    segue_loading loading;
    uint64_t seed; /* the seed of math.random */
    /* The framebuffer size in pixels, each 1 to 16384. If both are 0, the game's window size. */
    int width, height;
    const char *locale;                /* system language tag, such as "pt-BR"; NULL means "en" */
    segue_record record;               /* the data to record for segue_get_recording */
    const struct segue_replay *replay; /* the recording to replay (see segue/replay.h) */
    const segue_store *files;          /* the game's files; overrides `game` */
    const segue_store *saves;          /* save files; NULL uses the user's data directory */
    unsigned grants;                   /* bitwise OR of segue_grant flags */
    /* Limits. 0 selects the default, and INFINITY or SIZE_MAX disables the limit. A timeout must
     * not be negative or NaN. */
    double script_seconds; /* timeout of one script callback; default 1.5 */
    /* Timeout of a screen's `load`, of `main` and of a reload; default max(20, script_seconds). */
    double load_seconds;
    size_t script_memory; /* maximum size of the Lua heap in bytes; default 512 MiB */
    size_t total_memory;  /* maximum bytes obtained from `allocate`; default 3 GiB */
    /* Host functions and screen classes (see segue/host.h). Each array is terminated by an element
     * whose `name` is NULL. */
    const struct segue_function *functions;
    const struct segue_screen_class *screens;
    segue_notice_fn notice; /* NULL discards notices */
    void *notice_user;
    segue_allocate_fn allocate; /* NULL uses realloc and free */
    void *allocate_user;
    segue_log_fn log; /* NULL discards log messages */
    void *log_user;
    segue_gl_loader_fn gl_loader; /* required for rendering, unless `headless` is set */
    void *gl_loader_user;
} segue_config;

/* The window settings that the game requests, and the current framebuffer size. */
typedef struct segue_window {
    const char *title;             /* never NULL; valid until the next reload or segue_destroy */
    int width, height;             /* `window` from game.lua, or else the rotated logical size */
    bool fullscreen;               /* scripts can change it in any tick */
    int pixel_width, pixel_height; /* the framebuffer size in pixels, as last set by the host */
} segue_window;

/* Returns the library version, such as "0.1.0", as a static string. */
SEGUE_API const char *segue_version(void);

/* Returns a config in which `game` is ".", `allocate` uses realloc and free, and `log` writes
 * SEGUE_LOG_PRINT messages to stdout and all others to stderr. The other fields are zero. */
SEGUE_API segue_config segue_default_config(void);

/* Creates a runtime from `config`: loads game.lua, runs its `main` script and queues the first
 * screens. Stores the runtime in `*runtime`; the caller frees it with segue_destroy. On failure,
 * `*runtime` is NULL and the error message goes to `config->log`, unless an argument is NULL.
 * `loading`, `record` and `grants` are not validated: an unknown `loading` acts as
 * SEGUE_LOAD_AT_ONCE, an unknown `record` as SEGUE_RECORD_INPUT, and unknown `grants` are ignored.
 * SEGUE_ERROR_CALL: both `game` and `files` are NULL; a required field of a store or of `replay` is
 * NULL; `width`, `height` or a timeout is out of range; or `start` is an unknown screen.
 * SEGUE_ERROR_GAME: the game is missing or invalid; `main` fails; the recording is invalid; an
 * element of `functions` has a NULL `call`; an element of `screens` names a screen that is unknown
 * or has a script; or a memory limit is exceeded.
 * SEGUE_ERROR_MEMORY: also if `script_memory` is too small to create the Lua state. */
SEGUE_API segue_status segue_create(const segue_config *config, segue_runtime **runtime);

/* Saves the resume state (if game.lua sets `resume`), unloads the screens from top to bottom and
 * frees `runtime`, which may be NULL. If the runtime has rendered, its GL context must be current,
 * unless segue_context_lost was called since. Fails only inside a callback. */
SEGUE_API segue_status segue_destroy(segue_runtime *runtime);

/* Returns the message of the most recent failure. It is valid until the next call on `runtime`, and
 * is never NULL, even if `runtime` is. */
SEGUE_API const char *segue_last_error(const segue_runtime *runtime);

/* Runs the Lua code `source` in the game's global environment.
 * SEGUE_ERROR_GAME: `source` has a syntax error or raises an error. The game does not halt.
 * SEGUE_ERROR_CALL: a replay is in progress. */
SEGUE_API segue_status segue_eval(segue_runtime *runtime, const char *source);

/* Aborts the running script, and every later script, with the error message `reason`, which must
 * stay valid until segue_destroy. Intended for a signal handler on the runtime's thread. Does
 * nothing if either argument is NULL. */
SEGUE_API void segue_interrupt(segue_runtime *runtime, const char *reason);

/* Adds `seconds` of real time (finite and >= 0) to the clock, and runs the ticks that have elapsed.
 * It runs at most 0.25 s of ticks (or one tick, if that is longer) and discards the excess. It
 * stops early if the game quits or a replay ends. Returns the halting error if halted. */
SEGUE_API segue_status segue_advance(segue_runtime *runtime, double seconds);

/* Runs `ticks` ticks (>= 0), regardless of real time. Stops early and fails like segue_advance. */
SEGUE_API segue_status segue_step(segue_runtime *runtime, int ticks);

/* Calls segue_resize with `width` and `height`, draws a frame into the bound framebuffer, and
 * restores the GL state. If the game is halted, it still draws, and returns the halting error.
 * SEGUE_ERROR_CALL: the config has neither `gl_loader` nor `headless`.
 * SEGUE_ERROR_GRAPHICS: no OpenGL ES 2.0 or later context is current, or a GL operation failed. */
SEGUE_API segue_status segue_render(segue_runtime *runtime, int width, int height);

/* Like segue_render, but clears `texture` to transparent and draws into it. `texture` is the
 * nonzero GL name of a host-owned 2D RGBA texture of `width` x `height` pixels. The result has
 * premultiplied alpha and is stored bottom row first.
 * SEGUE_ERROR_GRAPHICS: `texture` cannot be used as a render target. */
SEGUE_API segue_status segue_render_to_texture(segue_runtime *runtime, unsigned texture, int width,
                                               int height);

/* Calls segue_resize with `width` and `height`, and sets `*changed` to whether the next
 * segue_render would differ from the previous one (always false if `headless` is set). It runs the
 * screens' `draw` callbacks but makes no GL calls. Returns the halting error if halted. */
SEGUE_API segue_status segue_frame_changed(segue_runtime *runtime, int width, int height,
                                           bool *changed);

/* Discards all GL object names without deleting the objects; call it after a GL context loss. The
 * next render recreates the objects in the current context. Canvas contents are lost. */
SEGUE_API segue_status segue_context_lost(segue_runtime *runtime);

/* Mixes the next `frames` audio frames at `rate` Hz (4000 to 384000) into `samples`, which must
 * have capacity for 2 * `frames` floats. Samples are interleaved stereo, left first, from -1 to 1.
 * A suspended or halted game produces silence. One audio thread may call this function concurrently
 * with all others except segue_destroy and segue_restart. */
SEGUE_API segue_status segue_read_audio(segue_runtime *runtime, float *samples, size_t frames,
                                        int rate);

/* Returns whether any sound is playing, so that a host can open its audio device lazily. */
SEGUE_API bool segue_has_audio(const segue_runtime *runtime);

/* Sets the framebuffer size, which also determines how pointer coordinates are mapped. `width` and
 * `height` are in pixels, 1 to 16384. Has no effect during a replay. */
SEGUE_API segue_status segue_resize(segue_runtime *runtime, int width, int height);

/* Sets the safe area insets: the number of pixels (0 to 16384) that are obscured, for example by a
 * display notch, at the `left`, `top`, `right` and `bottom` edges of the framebuffer. Widgets are
 * laid out inside the safe area. After a change, the next tick calls each screen's `resize`. Has no
 * effect during a replay. */
SEGUE_API segue_status segue_set_insets(segue_runtime *runtime, int left, int top, int right,
                                        int bottom);

/* Reports memory pressure: the next tick calls each screen's `lowMemory` and clears the caches. Has
 * no effect during a replay. */
SEGUE_API segue_status segue_low_memory(segue_runtime *runtime);

/* Returns true if the game has quit, or if `runtime` is NULL. */
SEGUE_API bool segue_should_quit(const segue_runtime *runtime);

/* Returns the number of screens on the stack, excluding exiting screens. */
SEGUE_API int segue_screen_count(const segue_runtime *runtime);

/* Returns the name of the screen at `index`, from 0 (bottom) to segue_screen_count() - 1, or NULL
 * if `index` is out of range. The name is valid until segue_destroy. */
SEGUE_API const char *segue_screen_name(const segue_runtime *runtime, int index);

/* Returns the current window settings. If `runtime` is NULL, `title` is "" and the rest is zero. */
SEGUE_API segue_window segue_get_window(const segue_runtime *runtime);

/* Notifies the game that the window entered (`fullscreen` is true) or left fullscreen mode. Has no
 * effect during a replay. */
SEGUE_API segue_status segue_set_fullscreen(segue_runtime *runtime, bool fullscreen);

#ifdef __cplusplus
}
#endif
#endif
