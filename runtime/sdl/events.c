/* Translates SDL2 events to Segue input events (see segue/sdl.h). */
#include <segue/host.h>
#include <segue/input.h>
#include <segue/sdl.h>

#include <SDL.h>

/* Keys whose SDL name, in lower case and without spaces, differs from the Segue name. */
static const struct {
    SDL_Keycode key;
    const char *name;
} RENAMED_KEYS[] = {
    {SDLK_LSHIFT, "lshift"},
    {SDLK_RSHIFT, "rshift"},
    {SDLK_LCTRL, "lctrl"},
    {SDLK_RCTRL, "rctrl"},
    {SDLK_LALT, "lalt"},
    {SDLK_RALT, "ralt"},
    {SDLK_LGUI, "lgui"},
    {SDLK_RGUI, "rgui"},
    {SDLK_AC_BACK, "appback"},
    {SDLK_MODE, "mode"},
    {SDLK_NUMLOCKCLEAR, "numlock"},
};

constexpr int BUTTON_NAME_SIZE = 48;

static int find_button_code(const char *prefix, const char *sdl_name) {
    char name[BUTTON_NAME_SIZE];
    size_t length = SDL_strlcpy(name, prefix, sizeof name);
    if (!sdl_name) return -1;
    if (SDL_strncmp(sdl_name, "Keypad ", 7) == 0) {
        length = SDL_strlcat(name, "kp", sizeof name);
        sdl_name += 7;
    }
    for (; *sdl_name && length + 1 < sizeof name; sdl_name++)
        if (*sdl_name != ' ') name[length++] = (char)SDL_tolower((unsigned char)*sdl_name);
    name[length] = '\0';
    return segue_button_code(name);
}

/* Maps a key by its keycode. If the keycode is not a Latin letter or symbol, maps it by its
 * scancode (its position on a US keyboard), so that "key:w" also works with a Russian or Greek
 * layout. */
static int get_key_code(const SDL_Keysym *key) {
    for (size_t i = 0; i < SDL_arraysize(RENAMED_KEYS); i++)
        if (RENAMED_KEYS[i].key == key->sym) return find_button_code("key:", RENAMED_KEYS[i].name);
    int code = -1;
    if (key->sym > ' ' && key->sym < SDLK_DELETE)
        code = find_button_code("key:", (char[]){(char)key->sym, '\0'});
    if (key->sym == SDLK_ESCAPE || key->sym == SDLK_BACKSPACE || (key->sym & SDLK_SCANCODE_MASK))
        code = find_button_code("key:", SDL_GetKeyName(key->sym));
    return code >= 0 ? code : find_button_code("key:", SDL_GetScancodeName(key->scancode));
}

static int get_mouse_code(int button) {
    static const char *const NAMES[] = {nullptr, "left", "middle", "right", "x1", "x2"};
    return button <= SDL_BUTTON_X2 ? find_button_code("mouse:", NAMES[button]) : -1;
}

typedef struct event_target {
    segue_runtime *runtime;
    bool *captured;
} event_target;

static segue_status send_event(const event_target *target, const segue_event *event) {
    return segue_send(target->runtime, event, target->captured);
}

static segue_status send_button(const event_target *target, int code, bool is_down,
                                int64_t device) {
    if (code < 0) return SEGUE_OK;
    segue_event event = {is_down ? SEGUE_EVENT_BUTTON_DOWN : SEGUE_EVENT_BUTTON_UP, code,
                         .device = device};
    return send_event(target, &event);
}

static segue_status send_xy_event(const event_target *target, segue_event_type type, int64_t device,
                                  float x, float y) {
    return send_event(target, &(segue_event){.type = type, .device = device, .x = x, .y = y});
}

/* SDL synthesizes mouse events from touches, and optionally the reverse. Both are ignored, so that
 * each input is sent once. */
static segue_status send_mouse(const event_target *target, const SDL_Event *event,
                               SDL_FPoint density) {
    bool is_motion = event->type == SDL_MOUSEMOTION;
    if ((is_motion ? event->motion.which : event->button.which) == SDL_TOUCH_MOUSEID)
        return SEGUE_OK;
    float x = (float)(is_motion ? event->motion.x : event->button.x);
    float y = (float)(is_motion ? event->motion.y : event->button.y);
    segue_status status =
        send_xy_event(target, SEGUE_EVENT_MOUSE_MOVED, 0, x * density.x, y * density.y);
    if (is_motion || status != SEGUE_OK) return status;
    return send_button(target, get_mouse_code(event->button.button),
                       event->type == SDL_MOUSEBUTTONDOWN, 0);
}

static segue_status send_finger(const event_target *target, const SDL_TouchFingerEvent *finger,
                                SDL_FPoint pixel_size) {
    /* SDL_GetTouchDeviceType crashes if the video subsystem is not initialized. */
    SDL_TouchDeviceType device_type = SDL_WasInit(SDL_INIT_VIDEO)
                                          ? SDL_GetTouchDeviceType(finger->touchId)
                                          : SDL_TOUCH_DEVICE_DIRECT;
    bool is_trackpad = device_type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE ||
                       device_type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
    if (finger->touchId == SDL_MOUSE_TOUCHID || is_trackpad) return SEGUE_OK;
    segue_event_type type =
        finger->type == SDL_FINGERDOWN ? SEGUE_EVENT_TOUCH_BEGAN : SEGUE_EVENT_TOUCH_MOVED;
    if (finger->type == SDL_FINGERUP) type = SEGUE_EVENT_TOUCH_ENDED;
    return send_xy_event(target, type, finger->fingerId, finger->x * pixel_size.x,
                         finger->y * pixel_size.y);
}

static segue_status send_pad(const event_target *target, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        return send_xy_event(target, SEGUE_EVENT_PAD_ADDED,
                             SDL_JoystickGetDeviceInstanceID(event->cdevice.which), 0, 0);
    case SDL_CONTROLLERDEVICEREMOVED:
        return send_xy_event(target, SEGUE_EVENT_PAD_REMOVED, event->cdevice.which, 0, 0);
    case SDL_CONTROLLERAXISMOTION:
        /* SDL axis indices equal the segue_axis values. */
        return send_event(
            target, &(segue_event){SEGUE_EVENT_PAD_AXIS, event->caxis.axis, event->caxis.which,
                                   .x = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX});
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return send_button(
            target,
            find_button_code("pad:", SDL_GameControllerGetStringForButton(event->cbutton.button)),
            event->type == SDL_CONTROLLERBUTTONDOWN, event->cbutton.which);
    default: return SEGUE_OK;
    }
}

static segue_status send_key(const event_target *target, const SDL_KeyboardEvent *key) {
    int code = get_key_code(&key->keysym);
    if (code >= 0 && key->repeat)
        return send_event(target, &(segue_event){.type = SEGUE_EVENT_BUTTON_REPEAT, .code = code});
    return send_button(target, code, key->type == SDL_KEYDOWN, 0);
}

segue_status segue_sdl_send(segue_runtime *runtime, const SDL_Event *event, int window_width,
                            int window_height, bool *captured) {
    if (captured) *captured = false;
    if (!runtime || !event) {
        segue_fail(runtime, "segue_sdl_send: `event` must not be NULL");
        return SEGUE_ERROR_CALL;
    }
    if (window_width <= 0 || window_height <= 0) {
        char message[160];
        SDL_snprintf(
            message, sizeof message,
            "segue_sdl_send: `window_width` and `window_height` must be positive, got %d x %d",
            window_width, window_height);
        segue_fail(runtime, message);
        return SEGUE_ERROR_CALL;
    }
    const event_target *target = &(event_target){runtime, captured};
    segue_window window = segue_get_window(runtime);
    SDL_FPoint pixel_size = {(float)window.pixel_width, (float)window.pixel_height};
    segue_event text_event = {};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return send_key(target, &event->key);
    case SDL_TEXTINPUT:
        text_event.type = SEGUE_EVENT_TEXT;
        SDL_strlcpy(text_event.text, event->text.text, sizeof text_event.text);
        return send_event(target, &text_event);
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return send_mouse(
            target, event,
            (SDL_FPoint){pixel_size.x / (float)window_width, pixel_size.y / (float)window_height});
    case SDL_MOUSEWHEEL:
        return send_xy_event(target, SEGUE_EVENT_WHEEL, 0, event->wheel.preciseX,
                             event->wheel.preciseY);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return send_finger(target, &event->tfinger, pixel_size);
    case SDL_WINDOWEVENT:
        if (event->window.event != SDL_WINDOWEVENT_FOCUS_LOST) return SEGUE_OK;
        return send_xy_event(target, SEGUE_EVENT_FOCUS_LOST, 0, 0, 0);
    case SDL_APP_LOWMEMORY: return segue_low_memory(runtime);
    case SDL_APP_WILLENTERBACKGROUND: return segue_suspend(runtime);
    case SDL_APP_DIDENTERFOREGROUND: return segue_resume(runtime);
    default: return send_pad(target, event);
    }
}

void segue_sdl_track_gamepads(const SDL_Event *event) {
    if (!event) return;
    /* SDL tracks the handle, and a gamepad that cannot be opened sends no input. */
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        (void)SDL_GameControllerOpen(event->cdevice.which);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
}
