/* Communication between a host and its game: screen stack commands, messages, notices, host
 * functions and screens implemented in C. The conventions in segue/segue.h apply.
 *
 * The functions from segue_push to segue_send_message are host commands. A host command is queued
 * for the next tick and is recorded. During a replay it has no effect, because the recorded
 * commands run instead. It may be called between ticks, or from a notice callback, a host function
 * or a screen callback other than `draw`. Its segue_value arguments are copied; NULL means nil.
 * SEGUE_ERROR_CALL: the caller is a `draw`, log or store callback; a screen name, screen id, event
 * or transition is unknown; a value is invalid; or the queue is full. The game does not halt. */
#ifndef SEGUE_HOST_H
#define SEGUE_HOST_H

#include <segue/value.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Identifies one screen instance; 0 means no screen. Ids are never reused, so passing the id of an
 * unloaded screen fails with SEGUE_ERROR_CALL. */
typedef uint64_t segue_screen_id;

/* The next five functions correspond to those of segue.screens in Lua. `name` is a screen name.
 * `params` is a map for the new screen's `load`. `result` is passed to the `result` callback of the
 * exiting screen's opener. `transition` is a transition kind (a string), a map of transition
 * fields, or NULL for the default. */

/* Opens the screen `name` on top of the stack. */
SEGUE_API segue_status segue_push(segue_runtime *runtime, const char *name,
                                  const segue_value *params, const segue_value *transition);

/* Replaces the topmost screen or popup with the screen `name`. */
SEGUE_API segue_status segue_replace(segue_runtime *runtime, const char *name,
                                     const segue_value *params, const segue_value *transition);

/* Exits the topmost screen or popup, if there is one. */
SEGUE_API segue_status segue_pop(segue_runtime *runtime, const segue_value *result,
                                 const segue_value *transition);

/* Exits all screens above the topmost screen named `name`. */
SEGUE_API segue_status segue_pop_to(segue_runtime *runtime, const char *name,
                                    const segue_value *result, const segue_value *transition);

/* Exits all screens except persistent overlays, then opens the screen `name` unless it is NULL. */
SEGUE_API segue_status segue_reset(segue_runtime *runtime, const char *name,
                                   const segue_value *params, const segue_value *transition);

/* Follows the route for `event` from `screen`, like self.screen:emit in Lua. `payload` is the map
 * of params if the route opens a screen, and otherwise the result. */
SEGUE_API segue_status segue_emit(segue_runtime *runtime, segue_screen_id screen, const char *event,
                                  const segue_value *payload);

/* Exits `screen` and passes `result` to its opener, like self.screen:exit in Lua. */
SEGUE_API segue_status segue_exit(segue_runtime *runtime, segue_screen_id screen,
                                  const segue_value *result);

/* Removes `screen` and its overlays without a transition, like segue.screens.remove in Lua. */
SEGUE_API segue_status segue_remove(segue_runtime *runtime, segue_screen_id screen);

/* Sends the message `name` with `value` to the listener registered with segue.host.on, and then to
 * each screen's `message` callback. */
SEGUE_API segue_status segue_send_message(segue_runtime *runtime, const char *name,
                                          const segue_value *value);

/* Call these when the application enters the background and the foreground, respectively. They
 * synchronously call each screen's `suspend` or `resume`. segue_suspend also sends
 * SEGUE_EVENT_FOCUS_LOST and saves the resume state. While suspended, segue_advance runs no ticks
 * and the elapsed time is discarded. Both return the halting error if the game is halted.
 * SEGUE_ERROR_CALL: the runtime is already in the requested state, or the caller is a callback. */
SEGUE_API segue_status segue_suspend(segue_runtime *runtime);
SEGUE_API segue_status segue_resume(segue_runtime *runtime);

typedef enum segue_screen_state {
    SEGUE_TRANSITION_ON,  /* `position` is moving toward 0 */
    SEGUE_ACTIVE,         /* `position` is 0 */
    SEGUE_TRANSITION_OFF, /* `position` is moving toward 1 */
    SEGUE_HIDDEN          /* `position` is 1, and the screen is not drawn */
} segue_screen_state;

/* A snapshot of the fields that Lua reads from self.screen. */
typedef struct segue_screen_info {
    const char *name; /* valid until segue_destroy */
    segue_screen_state state;
    double position; /* transition position, from 1 (fully off) to 0 (fully on) */
    /* Whether the screen has input focus, is covered by another screen, and is exiting. */
    bool focused, covered, exiting;
} segue_screen_info;

/* Returns the id of the screen at `index` (as in segue_screen_name), or 0 if it is out of range. */
SEGUE_API segue_screen_id segue_screen_at(const segue_runtime *runtime, int index);

/* Returns the id of the screen that has input focus, or 0 if there is none. */
SEGUE_API segue_screen_id segue_focused_screen(const segue_runtime *runtime);

/* Writes the state of `screen` to `*info`. It may be called from a callback.
 * SEGUE_ERROR_CALL: `screen` is not the id of a loaded screen. */
SEGUE_API segue_status segue_get_screen(segue_runtime *runtime, segue_screen_id screen,
                                        segue_screen_info *info);

typedef enum segue_notice_type {
    SEGUE_NOTICE_OPENED,  /* a screen was opened */
    SEGUE_NOTICE_FOCUSED, /* a screen gained input focus */
    SEGUE_NOTICE_BLURRED, /* a screen lost input focus */
    SEGUE_NOTICE_EXITING, /* a screen began to exit; `value` is its result */
    SEGUE_NOTICE_CLOSED,  /* a screen was unloaded */
    SEGUE_NOTICE_MESSAGE  /* a script called segue.host.send; `value` is the payload */
} segue_notice_type;

/* A notification from the game. Notices are queued, and passed to segue_config.notice in order at
 * the end of the tick or API call that produced them. */
typedef struct segue_notice {
    segue_notice_type type;
    const char *name;         /* the screen name or the message name */
    segue_screen_id screen;   /* the affected screen, or a message's sender (0 if not a screen) */
    const segue_value *value; /* never NULL; unserializable Lua values are converted to nil */
} segue_notice;

/* A host function, which scripts call synchronously as segue.host.NAME(...), outside `draw`. */
typedef struct segue_function {
    const char *name; /* the key in segue.host */
    /* Required. `arguments` is a SEGUE_LIST of the Lua arguments. A status other than SEGUE_OK
     * raises a Lua error in the calling script; set its message with segue_fail. */
    segue_status (*call)(segue_runtime *runtime, void *user, const segue_value *arguments);
    void *user;
} segue_function;

/* Appends a copy of `result` (NULL for nil) to the return values of the running host function.
 * SEGUE_ERROR_CALL: no host function is running.
 * SEGUE_ERROR_GAME: `result` is invalid. */
SEGUE_API segue_status segue_return(segue_runtime *runtime, const segue_value *result);

/* Sets the error message of the running host function or screen callback to a copy of `message`, or
 * to a generic message if it is NULL. Returns SEGUE_ERROR_GAME, for the callback to return. */
SEGUE_API segue_status segue_fail(segue_runtime *runtime, const char *message);

/* The context that is passed to each callback of a screen implemented in C. */
typedef struct segue_screen {
    segue_runtime *runtime;
    segue_screen_id id;
    void *user; /* segue_screen_class.user */
    /* Instance data of segue_screen_class.size bytes, aligned for any type and owned by Segue. It
     * is zeroed before `load` and valid until `unload` returns. */
    void *self;
} segue_screen;

/* Implements a screen that game.lua declares with `host = true`. Each callback may be NULL, and
 * corresponds to the Lua callback of the same name (see docs/screens.md). A status other than
 * SEGUE_OK halts the game; set its message with segue_fail. `params` and `value` are never NULL,
 * and unserializable Lua values in them are converted to nil. */
typedef struct segue_screen_class {
    const char *name; /* the screen name in game.lua */
    void *user;
    size_t size; /* the size of segue_screen.self in bytes */
    /* Called when the screen is opened with `params`, and when it is closed. `params` is a
     * SEGUE_MAP, or a SEGUE_LIST if its table is a sequence. Without params, it is an empty
     * SEGUE_LIST, or SEGUE_NIL for a start screen. */
    segue_status (*load)(const segue_screen *screen, const segue_value *params);
    segue_status (*unload)(const segue_screen *screen);
    /* Called when the screen gains and loses input focus. */
    segue_status (*focus)(const segue_screen *screen);
    segue_status (*blur)(const segue_screen *screen);
    /* Receives the result `value` of the exiting screen named `from`. */
    segue_status (*result)(const segue_screen *screen, const segue_value *value, const char *from);
    /* Receives the `name` and `value` that were passed to segue_send_message. */
    segue_status (*message)(const segue_screen *screen, const char *name, const segue_value *value);
    /* Called in each tick in which the screen receives input. */
    segue_status (*handle_input)(const segue_screen *screen);
    /* Called in each tick that the update policy allows. `step` is the tick duration in seconds. */
    segue_status (*update)(const segue_screen *screen, double step);
    /* Called in each frame while visible. `alpha` is the tick interpolation factor, 0 to 1. */
    segue_status (*draw)(const segue_screen *screen, double alpha);
    /* Called after the window size or insets change. `width` and `height` are in logical units. */
    segue_status (*resize)(const segue_screen *screen, int width, int height);
    /* Called in the tick after segue_low_memory. */
    segue_status (*low_memory)(const segue_screen *screen);
} segue_screen_class;

/* Input queries. `screen` is the argument of the running screen callback. They return false outside
 * that screen's callbacks, and in a tick in which it receives no input. */

/* Return whether `name` was pressed in this tick, is down, or was released in this tick. `name` is
 * an input action or a button such as "key:space". An unknown or NULL `name` halts the game. */
SEGUE_API bool segue_pressed(const segue_screen *screen, const char *name);
SEGUE_API bool segue_held(const segue_screen *screen, const char *name);
SEGUE_API bool segue_released(const segue_screen *screen, const char *name);

/* Returns whether a tap or click ended in this tick, and if so writes its position in logical units
 * to `*x` and `*y`. `x` and `y` may be NULL. */
SEGUE_API bool segue_tapped(const segue_screen *screen, float *x, float *y);

/* Immediately consumes input, so that screens below `screen` do not receive it. `name` is an input
 * action, a button, "pointer", "text" or "wheel". It is recorded like a host command.
 * SEGUE_ERROR_CALL: `name` is unknown, or the caller is not a screen callback or is `draw`. */
SEGUE_API segue_status segue_consume(const segue_screen *screen, const char *name);

/* Drawing functions. `screen` is the argument of the running `draw` callback. `x` and `y` are the
 * top-left corner; positions and sizes are in logical units. The screen retains each asset that it
 * draws until it is unloaded.
 * SEGUE_ERROR_CALL: the caller is not a `draw` callback.
 * SEGUE_ERROR_GAME: an asset cannot be loaded, or the frame exceeds a limit in docs/limits.md. */

/* Sets the color of subsequent drawing. `red`, `green`, `blue` and `alpha` are clamped to the
 * range 0 to 1. */
SEGUE_API segue_status segue_set_color(const segue_screen *screen, float red, float green,
                                       float blue, float alpha);

/* Fills a rectangle of `width` x `height`, with its top left corner at `x`, `y`, in the current
 * color. */
SEGUE_API segue_status segue_fill_rectangle(const segue_screen *screen, float x, float y,
                                            float width, float height);

/* Draws a texture at its logical size. `name_or_path` is an asset name or a game file path.
 * SEGUE_ERROR_GAME: `name_or_path` is NULL. */
SEGUE_API segue_status segue_draw_texture(const segue_screen *screen, const char *name_or_path,
                                          float x, float y);

/* Draws `text` without wrapping. `font` is an asset name, a game file path, or NULL for the
 * built-in font. `size` is the font size (1 to 1024), or 0 for the font's default size.
 * SEGUE_ERROR_GAME: `size` is out of range. */
SEGUE_API segue_status segue_draw_text(const segue_screen *screen, const char *text,
                                       const char *font, float size, float x, float y);

/* Returns the game's Lua 5.4 state, which is valid until segue_destroy. The host must link the same
 * Lua library, and must not change the state's allocator, extra space or hook. Operations on the
 * state are not recorded. */
SEGUE_API struct lua_State *segue_lua_state(const segue_runtime *runtime);

#ifdef __cplusplus
}
#endif
#endif
