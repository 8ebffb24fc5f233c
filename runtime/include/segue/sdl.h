/* Optional SDL2 event adapter. It is a separate library, segue-sdl, so that other hosts need not
 * link SDL. The conventions in segue/segue.h apply. */
#ifndef SEGUE_SDL_H
#define SEGUE_SDL_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

union SDL_Event;

/* Forwards `event` to segue_send, segue_low_memory, segue_suspend or segue_resume, and returns that
 * function's status. Other event types are ignored and return SEGUE_OK. `window_width` and
 * `window_height` (> 0) are the result of SDL_GetWindowSize, which differs from the size in pixels
 * on a high-DPI display. `captured` is as in segue_send, and may be NULL. */
SEGUE_API segue_status segue_sdl_send(segue_runtime *runtime, const union SDL_Event *event,
                                      int window_width, int window_height, bool *captured);

/* Opens the SDL game controller on SDL_CONTROLLERDEVICEADDED and closes it on
 * SDL_CONTROLLERDEVICEREMOVED, for a host that does not manage controllers itself. Ignores other
 * event types, a NULL `event` and SDL errors. */
SEGUE_API void segue_sdl_track_gamepads(const union SDL_Event *event);

#ifdef __cplusplus
}
#endif
#endif
