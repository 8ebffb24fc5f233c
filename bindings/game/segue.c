#include "bindings/game/segue.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/canvases.h"
#include "bindings/graphics/graphics.h"
#include "bindings/graphics/matrices.h"
#include "bindings/graphics/meshes.h"
#include "bindings/graphics/models.h"
#include "bindings/graphics/shaders.h"
#include "bindings/graphics/shapes.h"
#include "bindings/graphics/state_3d.h"
#include "bindings/graphics/textures.h"
#include "bindings/scene/animations.h"
#include "bindings/scene/nodes.h"
#include "bindings/screens/host_calls.h"
#include "bindings/screens/screen.h"
#include "bindings/screens/screens.h"
#include "bindings/screens/widgets.h"
#include "bindings/system/audio.h"
#include "bindings/system/input.h"
#include "bindings/system/save.h"
#include "bindings/system/window.h"
#include "bindings/text/fonts.h"
#include "bindings/text/locale.h"
#include "bindings/text/text.h"

static int pause_game(lua_State *L) {
    seg_get_runtime(L)->flow.is_paused = true;
    return 0;
}

static int resume_game(lua_State *L) {
    seg_get_runtime(L)->flow.is_paused = false;
    return 0;
}

static int is_paused(lua_State *L) {
    lua_pushboolean(L, seg_get_runtime(L)->flow.is_paused);
    return 1;
}

static int quit_game(lua_State *L) {
    seg_get_runtime(L)->flow.should_quit = true;
    return 0;
}

static int get_tick(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)seg_get_runtime(L)->flow.tick);
    return 1;
}

static int get_time(lua_State *L) {
    const segue_runtime *runtime = seg_get_runtime(L);
    lua_pushnumber(L, (double)runtime->flow.tick * runtime->clock.step_seconds);
    return 1;
}

void seg_open_segue(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"pause", pause_game},   {"resume", resume_game},
                                         {"isPaused", is_paused}, {"quit", quit_game},
                                         {"getTick", get_tick},   {"getTime", get_time},
                                         {nullptr, nullptr}};
    luaL_newlib(L, FUNCTIONS);
    lua_newtable(L);
    lua_setfield(L, -2, "state");
    lua_pushstring(L, segue_version());
    lua_setfield(L, -2, "version");
    seg_open_assets(L);
    seg_open_audio(L);
    seg_open_canvases(L);
    seg_open_locale(L);
    seg_open_text(L);
    seg_open_fonts(L);
    seg_open_graphics(L);
    seg_open_host(L);
    seg_open_input(L);
    seg_open_matrices(L);
    seg_open_meshes(L);
    seg_open_models(L);
    seg_open_save(L);
    seg_open_screen_handle(L);
    seg_open_screens(L);
    seg_open_animation(L);
    seg_open_scene(L);
    seg_open_shaders(L);
    seg_open_shapes(L);
    seg_open_state_3d(L);
    seg_open_textures(L);
    seg_open_ui(L);
    seg_open_window(L);
    lua_pushvalue(L, -1);
    seg_set_slot(L, SEG_SLOT_SEGUE);
    lua_setglobal(L, "segue");
}
