/* The C functions with which scripts/testing drives a runtime. */
#include "bindings/devtools/session.h"

#include "bindings/screens/screen.h"
#include "bindings/system/input.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/protect.h"
#include "bindings/vm/registry.h"
#include "runtime/image/golden.h"

#include <limits.h>

/* A halt does not raise an error here: the test reads the cause with t:errors(). */
static int raise_unless_halted(lua_State *L, bool ok) {
    const segue_runtime *runtime = seg_get_runtime(L);
    seg_raise_unless(
        L, ok || (runtime->error_state.is_halted && runtime->env.status != SEGUE_ERROR_CALL));
    return 0;
}

static int step_ticks(lua_State *L) {
    return raise_unless_halted(
        L, seg_runtime_step(seg_get_runtime(L),
                            seg_check_integer_in_range(L, 1, "ticks", 0, INT_MAX)));
}

static int advance_time(lua_State *L) {
    return raise_unless_halted(L, seg_runtime_advance(seg_get_runtime(L), luaL_checknumber(L, 1)));
}

static int get_status(lua_State *L) {
    const segue_runtime *runtime = seg_get_runtime(L);
    lua_pushinteger(L, (lua_Integer)runtime->flow.tick);
    lua_pushboolean(L, seg_flow_is_busy(&runtime->flow) && !runtime->error_state.is_halted);
    lua_pushboolean(L, runtime->flow.should_quit);
    lua_pushnumber(L, runtime->clock.step_seconds);
    return 4;
}

static int send_event(lua_State *L) {
    segue_event event = {.type = (segue_event_type)seg_check_option(L, 1, -1, SEG_EVENT_KEYWORDS)};
    if (event.type <= SEGUE_EVENT_BUTTON_UP) event.code = segue_button_code(luaL_checkstring(L, 2));
    if (event.type == SEGUE_EVENT_PAD_AXIS) event.code = seg_check_option(L, 2, -1, SEG_AXIS_NAMES);
    if (event.type == SEGUE_EVENT_TEXT)
        strncat(event.text, seg_check_name(L, 2), sizeof event.text - 1);
    event.device = luaL_optinteger(L, 3, 1);
    event.x = seg_check_optional_float(L, 4, 0);
    event.y = seg_check_optional_float(L, 5, 0);
    seg_raise_unless(L, seg_input_enqueue_event(&seg_get_runtime(L)->input, &event));
    return 0;
}

static int get_screen_self(lua_State *L) {
    const seg_flow *flow = &seg_get_runtime(L)->flow;
    const seg_screen_definition *definition =
        seg_catalog_find_screen(&flow->catalog, seg_check_name(L, 1));
    if (!definition) seg_raise_last_error(L);
    const seg_screen *matching_screen = nullptr;
    for (size_t i = 0; i < flow->screens.count; i++) {
        const seg_screen *screen = flow->screens.items[i];
        if (screen->definition == definition &&
            (!matching_screen || matching_screen->is_exiting || !screen->is_exiting))
            matching_screen = screen;
    }
    if (matching_screen)
        seg_push_screen_self(L, matching_screen);
    else
        lua_pushnil(L);
    return 1;
}

typedef struct text_observation {
    segue_runtime *runtime;
    seg_script_ref list;
    const char *bytes;
    size_t length;
    seg_rect bounds;
} text_observation;

static int append_drawn_text(lua_State *L) {
    const text_observation *observation = lua_touserdata(L, 1);
    seg_push_value(L, observation->list);
    lua_createtable(L, 0, 3);
    lua_pushlstring(L, observation->bytes, observation->length);
    lua_setfield(L, -2, "text");
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    seg_rect visible_bounds = seg_box_to_rect(
        seg_box_intersect(seg_affine_map_to_box(&SEG_AFFINE_IDENTITY, observation->bounds),
                          observation->runtime->painter.list.clip));
    if (visible_bounds.width == 0) return 0;
    seg_push_point(L, seg_affine_apply_inverse(&observation->runtime->viewport.to_unrotated,
                                               visible_bounds.x + visible_bounds.width / 2,
                                               visible_bounds.y + visible_bounds.height / 2));
    lua_setfield(L, -3, "y");
    lua_setfield(L, -2, "x");
    return 0;
}

static bool observe_text(void *user, const char *bytes, size_t length, seg_rect bounds) {
    text_observation *observation = user;
    *observation =
        (text_observation){observation->runtime, observation->list, bytes, length, bounds};
    return seg_call_protected(observation->runtime, append_drawn_text, observation);
}

static int draw_frame(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_raise_unless(L, seg_runtime_require_idle(runtime));
    lua_newtable(L);
    text_observation observation = {.runtime = runtime, .list = seg_ref_value(L, -1)};
    runtime->painter.text_observer = observe_text;
    runtime->painter.text_observer_user = &observation;
    (void)seg_runtime_compose_frame(runtime, &runtime->viewport); /* fails only if not idle */
    runtime->painter.text_observer = nullptr;
    seg_unref_value(runtime, observation.list);
    lua_pushinteger(L, (lua_Integer)seg_draw_list_count_draw_calls(&runtime->painter.list));
    return 2;
}

static int delay_loads(lua_State *L) {
    seg_get_runtime(L)->load_delay_ticks = seg_check_integer_in_range(L, 1, "ticks", 0, INT_MAX);
    return 0;
}

static int get_pixel(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_viewport viewport =
        lua_toboolean(L, 3) ? runtime->viewport : seg_runtime_get_logical_viewport(runtime);
    seg_point position = seg_check_point(L, 1);
    if (!(position.x >= 0 && position.y >= 0 && position.x < (float)viewport.pixel_width &&
          position.y < (float)viewport.pixel_height))
        seg_raise_unless(L, seg_fail(&runtime->env,
                                     "pixel (%g, %g) is outside the frame of %d x %d", position.x,
                                     position.y, viewport.pixel_width, viewport.pixel_height));
    uint8_t rgba[SEG_BYTES_PER_PIXEL];
    seg_pixel_box area = {(int)position.x, (int)position.y, (int)position.x + 1,
                          (int)position.y + 1};
    seg_raise_unless(L, seg_runtime_capture_frame(runtime, &viewport, area, rgba));
    for (int i = 0; i < SEG_BYTES_PER_PIXEL; i++) lua_pushnumber(L, rgba[i] / 255.0);
    return SEG_BYTES_PER_PIXEL;
}

static int compare_screenshot(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    const seg_test_session *session = runtime->vm->test_session;
    seg_golden_comparison golden = {
        .name = seg_check_name(L, 1),
        .tolerance = seg_round(seg_check_float(L, 2) * 255),
        .max_differing_pixels = (size_t)seg_check_integer_in_range(L, 3, "pixels", 0, INT_MAX),
        .should_update = session->setup->update};
    seg_viewport viewport =
        lua_toboolean(L, 4) ? runtime->viewport : seg_runtime_get_logical_viewport(runtime);
    seg_image image = {viewport.pixel_width, viewport.pixel_height, nullptr};
    image.pixels =
        lua_newuserdatauv(L, (size_t)image.width * (size_t)image.height * SEG_BYTES_PER_PIXEL, 0);
    /* The black frame of a halted game must never become a golden image. */
    seg_raise_unless(
        L,
        seg_runtime_capture_frame(runtime, &viewport,
                                  (seg_pixel_box){0, 0, image.width, image.height}, image.pixels) &&
            (!runtime->error_state.is_halted ||
             seg_fail(&runtime->env, "cannot take a screenshot: the game has halted")) &&
            seg_golden_check(&runtime->files, &golden, &image));
    if (golden.written_path.text[0])
        seg_report_test_event(session, SEGUE_TEST_WROTE, golden.written_path.text);
    return 0;
}

/* A failed reload does not raise an error here: the test reads the cause with t:errors(). */
static int edit_file(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    size_t size;
    const char *raw_path = seg_check_name(L, 1), *bytes = luaL_checklstring(L, 2, &size);
    seg_path path;
    seg_raise_unless(L, seg_runtime_require_idle(runtime) &&
                            seg_path_normalize(&runtime->env, raw_path, &path) &&
                            seg_files_write_to_memory(&runtime->files, path.text, bytes, size));
    (void)seg_reloader_reload_file(runtime, path.text);
    return 0;
}

static int resize_window(lua_State *L) {
    int width = seg_check_integer_in_range(L, 1, "width", 1, SEG_MAX_FRAMEBUFFER_DIMENSION);
    seg_raise_unless(L, seg_runtime_resize(seg_get_runtime(L), width,
                                           seg_check_integer_in_range(
                                               L, 2, "height", 1, SEG_MAX_FRAMEBUFFER_DIMENSION)));
    return 0;
}

static int set_insets(lua_State *L) {
    static const char *const EDGE_NAMES[] = {"left", "top", "right", "bottom"};
    int insets[4];
    for (int i = 0; i < 4; i++)
        insets[i] =
            seg_check_integer_in_range(L, i + 1, EDGE_NAMES[i], 0, SEG_MAX_FRAMEBUFFER_DIMENSION);
    seg_raise_unless(L, segue_set_insets(seg_get_runtime(L), insets[0], insets[1], insets[2],
                                         insets[3]) == SEGUE_OK);
    return 0;
}

static int signal_low_memory(lua_State *L) {
    seg_raise_unless(L, segue_low_memory(seg_get_runtime(L)) == SEGUE_OK);
    return 0;
}

static int close_screens(lua_State *L) {
    seg_raise_unless(L, seg_runtime_require_idle(seg_get_runtime(L)));
    seg_runtime_close_screens(seg_get_runtime(L));
    return 0;
}

int seg_drain_names(lua_State *L, seg_string_list *names) {
    lua_newtable(L);
    for (size_t i = 0; i < names->count; i++) {
        lua_pushstring(L, names->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    seg_string_list_release(&seg_get_runtime(L)->env, names);
    return 1;
}

static int drain_errors(lua_State *L) {
    return seg_drain_names(L, &seg_get_runtime(L)->error_state.collected_errors);
}
static int drain_sounds(lua_State *L) {
    return seg_drain_names(L, &seg_get_runtime(L)->mixer.started_paths);
}

static int get_music(lua_State *L) {
    const seg_mixer *mixer = &seg_get_runtime(L)->mixer;
    const seg_voice *voice = seg_mixer_find_voice(mixer, mixer->music_voice_id);
    lua_pushstring(L, voice ? voice->asset->path : nullptr);
    return 1;
}

void seg_open_driver(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"step", step_ticks},
                                         {"advance", advance_time},
                                         {"getStatus", get_status},
                                         {"sendEvent", send_event},
                                         {"getScreenSelf", get_screen_self},
                                         {"draw", draw_frame},
                                         {"getPixel", get_pixel},
                                         {"delayLoads", delay_loads},
                                         {"compareScreenshot", compare_screenshot},
                                         {"editFile", edit_file},
                                         {"resize", resize_window},
                                         {"setInsets", set_insets},
                                         {"signalLowMemory", signal_low_memory},
                                         {"closeScreens", close_screens},
                                         {"drainErrors", drain_errors},
                                         {"drainSounds", drain_sounds},
                                         {"getMusic", get_music},
                                         {nullptr, nullptr}};
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    seg_add_functions(L, "driver", FUNCTIONS);
    seg_add_functions(L, "driver", SEG_SESSION_FUNCTIONS);
    lua_pop(L, 1);
}
