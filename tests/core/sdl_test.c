/* Tests the translation of SDL events to Segue events. */
#include "fixture.h"

#include <SDL.h>
#include <segue/sdl.h>

static const segue_event *translate_event(segue_runtime *runtime, SDL_Event event) {
    runtime->input.queue.count = runtime->input.new_event_count = 0;
    assert_int_equal(segue_sdl_send(runtime, &event, 1000, 600, nullptr), SEGUE_OK);
    return runtime->input.queue.count ? runtime->input.queue.items : nullptr;
}

static const char *get_key_name(segue_runtime *runtime, SDL_Keycode keycode,
                                SDL_Scancode scancode) {
    const segue_event *event = translate_event(
        runtime,
        (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.scancode = scancode, .sym = keycode}}});
    return event ? seg_get_button_name(event->code) : "none";
}

static void names_keys_by_keycode_then_by_scancode(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    assert_string_equal(get_key_name(runtime, SDLK_z, SDL_SCANCODE_W), "key:z");
    assert_string_equal(get_key_name(runtime, 0x446, SDL_SCANCODE_W), "key:w");
    assert_string_equal(get_key_name(runtime, SDLK_ESCAPE, SDL_SCANCODE_CAPSLOCK), "key:escape");
    assert_string_equal(get_key_name(runtime, SDLK_KP_ENTER, SDL_SCANCODE_KP_ENTER), "key:kpenter");
    assert_string_equal(get_key_name(runtime, SDLK_EJECT, SDL_SCANCODE_EJECT), "none");
    seg_runtime_free(runtime);
}

static void maps_an_sdl_key_to_every_key_button(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    bool is_mapped[SEG_BUTTON_COUNT] = {};
    for (int i = 1; i < SDL_NUM_SCANCODES; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): unassigned codes too */
        SDL_Scancode scancode = (SDL_Scancode)i;
        int code_from_scancode =
            segue_button_code(get_key_name(runtime, SDL_SCANCODE_TO_KEYCODE(i), scancode));
        int code_from_keycode = segue_button_code(get_key_name(runtime, i, SDL_SCANCODE_UNKNOWN));
        if (code_from_scancode >= 0) is_mapped[code_from_scancode] = true;
        if (code_from_keycode >= 0) is_mapped[code_from_keycode] = true;
    }
    for (int code = SEG_FIRST_KEY; code < SEG_BUTTON_COUNT; code++)
        if (!is_mapped[code]) fail_msg("no SDL key maps to %s", seg_get_button_name(code));
    seg_runtime_free(runtime);
}

static void maps_the_pointer_on_a_letterboxed_high_dpi_display(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    assert_int_equal(segue_resize(runtime, 2000, 1200), SEGUE_OK);
    const segue_event *event =
        translate_event(runtime, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 110, .y = 20}});
    require(event);
    assert_near(event->x, 10);
    assert_near(event->y, 20);
    event =
        translate_event(runtime, (SDL_Event){.tfinger = {SDL_FINGERDOWN, .touchId = 3,
                                                         .fingerId = 5, .x = 0.5F, .y = 0.25F}});
    require(event);
    assert_int_equal(event->type, SEGUE_EVENT_TOUCH_BEGAN);
    assert_near(event->x, 400);
    assert_near(event->y, 150);
    assert_null(translate_event(
        runtime,
        (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}}));
    seg_runtime_free(runtime);
}

static void pump_events(segue_runtime *runtime) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        segue_sdl_track_gamepads(&event);
        assert_int_equal(segue_sdl_send(runtime, &event, 800, 600, nullptr), SEGUE_OK);
    }
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
}

static void tracks_gamepad_connection_input_and_disconnection(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    const seg_input *input = &runtime->input;
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    pump_events(runtime);
    int device_index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    pump_events(runtime);
    uint8_t pad_mask = input->added_pad_mask;
    assert_int_not_equal(pad_mask, 0);

    SDL_Joystick *joystick =
        SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device_index));
    assert_int_equal(SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_A, 1), 0);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pump_events(runtime);
    assert_int_equal(input->buttons[segue_button_code("pad:a")].pressed_mask, pad_mask);
    assert_int_equal(input->buttons[segue_button_code("pad:lefty-")].held_mask, pad_mask);

    SDL_JoystickDetachVirtual(device_index);
    pump_events(runtime);
    assert_int_equal(input->removed_pad_mask, pad_mask);
    assert_int_equal(input->buttons[segue_button_code("pad:a")].held_mask, 0);
    SDL_Quit();
    seg_runtime_free(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(names_keys_by_keycode_then_by_scancode),
        FIXTURE_TEST(maps_an_sdl_key_to_every_key_button),
        FIXTURE_TEST(maps_the_pointer_on_a_letterboxed_high_dpi_display),
        FIXTURE_TEST(tracks_gamepad_connection_input_and_disconnection),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
