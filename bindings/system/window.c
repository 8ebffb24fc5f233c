#include "bindings/system/window.h"

#include "bindings/vm/arguments.h"

const char *const SEG_SCALE_MODE_NAMES[] = {"fit", "fill", "expand", "integer", "stretch", nullptr};

static int get_fullscreen(lua_State *L) {
    lua_pushboolean(L, seg_get_runtime(L)->is_fullscreen);
    return 1;
}

static int set_fullscreen(lua_State *L) {
    luaL_checktype(L, 1, LUA_TBOOLEAN);
    seg_get_runtime(L)->is_fullscreen = lua_toboolean(L, 1);
    return 0;
}

static seg_view_settings *get_writable_view_settings(lua_State *L, const char *function_name) {
    segue_runtime *runtime = seg_get_runtime(L);
    if (runtime->painter.can_draw)
        luaL_error(L, "%s cannot be called inside draw; call it in update", function_name);
    return &runtime->view_settings;
}

static int get_rotation(lua_State *L) {
    lua_pushinteger(L, seg_get_runtime(L)->view_settings.rotation);
    return 1;
}

static int set_rotation(lua_State *L) {
    int degrees = seg_check_integer_in_range(L, 1, "degrees", 0, 270);
    luaL_argcheck(L, degrees % 90 == 0, 1,
                  lua_pushfstring(L, "`degrees` must be 0, 90, 180 or 270, got %d", degrees));
    get_writable_view_settings(L, "window.setRotation")->rotation = degrees;
    seg_runtime_update_viewport(seg_get_runtime(L));
    return 0;
}

static int get_scale(lua_State *L) {
    lua_pushstring(L, SEG_SCALE_MODE_NAMES[seg_get_runtime(L)->view_settings.scale_mode]);
    return 1;
}

static int set_scale(lua_State *L) {
    seg_scale_mode mode = (seg_scale_mode)seg_check_option(L, 1, -1, SEG_SCALE_MODE_NAMES);
    get_writable_view_settings(L, "window.setScale")->scale_mode = mode;
    seg_runtime_update_viewport(seg_get_runtime(L));
    return 0;
}

static int get_density(lua_State *L) {
    seg_push_number(L, seg_get_runtime(L)->viewport.density);
    return 1;
}

static int get_visible_area(lua_State *L) {
    return seg_push_rect(L, seg_viewport_get_visible_area(&seg_get_runtime(L)->viewport));
}

static int get_safe_area(lua_State *L) {
    const segue_runtime *runtime = seg_get_runtime(L);
    return seg_push_rect(L, seg_viewport_get_safe_area(&runtime->viewport, runtime->insets));
}

void seg_open_window(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"getFullscreen", get_fullscreen}, {"setFullscreen", set_fullscreen},
        {"getRotation", get_rotation},     {"setRotation", set_rotation},
        {"getScale", get_scale},           {"setScale", set_scale},
        {"getDensity", get_density},       {"getVisibleArea", get_visible_area},
        {"getSafeArea", get_safe_area},    {nullptr, nullptr}};
    seg_add_functions(L, "window", FUNCTIONS);
}
