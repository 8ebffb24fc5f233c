/* The C functions that scripts/tools/remote_driver.lua needs in addition to the test driver. */
#include "bindings/devtools/tool_context.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "runtime/image/image.h"

static void add_triggered_routes(lua_State *L, const seg_map *routes) {
    SEG_MAP_EACH (seg_route, route, routes) {
        if (!route->was_triggered) continue;
        lua_pushboolean(L, true);
        lua_setfield(L, -2, seg_map_get_key(route));
    }
}

static void add_screen_coverage(lua_State *L, const seg_screen_definition *definition) {
    if (!definition || !definition->was_opened) return;
    lua_newtable(L);
    add_triggered_routes(L, &definition->spec.routes);
    lua_setfield(L, -2, seg_map_get_key(definition));
}

static int get_coverage(lua_State *L) {
    const seg_catalog *catalog = &seg_get_runtime(L)->flow.catalog;
    lua_settop(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    add_triggered_routes(L, &catalog->global_routes);
    lua_setfield(L, -2, "");
    if (lua_isnil(L, 1)) {
        SEG_MAP_EACH (seg_screen_definition, definition, &catalog->definitions)
            add_screen_coverage(L, definition);
        return 1;
    }
    for (int i = 1; lua_rawgeti(L, 1, i) == LUA_TSTRING; i++) {
        const seg_screen_definition *definition =
            seg_map_find_name(&catalog->definitions, lua_tostring(L, -1));
        lua_pop(L, 1);
        add_screen_coverage(L, definition);
    }
    lua_pop(L, 1);
    return 1;
}

static int get_visible_screens(lua_State *L) {
    const seg_flow *flow = &seg_get_runtime(L)->flow;
    lua_newtable(L);
    for (size_t i = flow->screens.count; i-- > 0;) {
        const seg_screen *screen = flow->screens.items[i];
        if (screen->is_exiting || screen->is_covered) continue;
        lua_pushstring(L, seg_screen_get_name(screen));
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    const seg_screen *focused_screen = seg_flow_find_focused_screen(flow);
    lua_pushstring(L, focused_screen ? seg_screen_get_name(focused_screen) : nullptr);
    return 2;
}

static int get_running_screen(lua_State *L) {
    const seg_screen *screen = seg_get_runtime(L)->flow.running_screen;
    if (!screen) return 0;
    lua_pushstring(L, seg_screen_get_name(screen));
    seg_push_source_location(L);
    return 2;
}

static int get_timeout_seconds(lua_State *L) {
    lua_pushnumber(L, seg_get_runtime(L)->vm->guard.exceeded_seconds);
    return 1;
}

/* Captures the screen stack from the bottom up to the topmost screen called `name`. */
static bool capture_up_to_screen(segue_runtime *runtime, const char *name,
                                 const seg_viewport *viewport, const seg_image *image) {
    size_t total_count = runtime->flow.screens.count, *drawn_count = &runtime->flow.screens.count;
    while (*drawn_count > 0 &&
           strcmp(seg_screen_get_name(runtime->flow.screens.items[*drawn_count - 1]), name) != 0)
        --*drawn_count;
    bool ok = seg_runtime_capture_frame(
        runtime, viewport, (seg_pixel_box){0, 0, image->width, image->height}, image->pixels);
    *drawn_count = total_count;
    return ok;
}

static int capture_screenshot(lua_State *L) {
    static const char FILE_NAME[] = "screenshot.png";
    segue_runtime *runtime = seg_get_runtime(L);
    seg_view_settings view = {runtime->viewport.width, runtime->viewport.height, SEG_SCALE_STRETCH};
    float scale = seg_check_float(L, 1) / fmaxf((float)view.width, (float)view.height);
    seg_image image = {(int)ceilf((float)view.width * scale),
                       (int)ceilf((float)view.height * scale)};
    size_t size = (size_t)image.width * (size_t)image.height * SEG_BYTES_PER_PIXEL;
    image.pixels = lua_newuserdatauv(L, size, 0);
    seg_viewport viewport = seg_viewport_compute(&view, image.width, image.height);
    seg_raise_unless(L, capture_up_to_screen(runtime, seg_check_name(L, 2), &viewport, &image));
    for (size_t i = 3; i < size; i += SEG_BYTES_PER_PIXEL) image.pixels[i] = UINT8_MAX;
    /* The saves of a tool's game runtime exist only in memory. */
    seg_raise_unless(L, seg_image_save(&runtime->saves, FILE_NAME, &image) &&
                            seg_try_push_file(L, &runtime->saves, FILE_NAME));
    lua_pushinteger(L, image.width);
    lua_pushinteger(L, image.height);
    return 3;
}

void seg_open_probe(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"getCoverage", get_coverage},
                                         {"getVisibleScreens", get_visible_screens},
                                         {"getRunningScreen", get_running_screen},
                                         {"captureScreenshot", capture_screenshot},
                                         {"getTimeoutSeconds", get_timeout_seconds},
                                         {nullptr, nullptr}};
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    seg_add_functions(L, "probe", FUNCTIONS);
    lua_pop(L, 1);
}
