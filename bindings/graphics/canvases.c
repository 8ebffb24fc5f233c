#include "bindings/graphics/canvases.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/gc_pressure.h"
#include "bindings/values/asset_handle.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"
#include "runtime/assets/canvas.h"
#include "runtime/assets/kinds.h"

static float check_canvas_dimension(lua_State *L, int index, const char *name, int default_size) {
    float size = floorf(seg_check_optional_float(L, index, (float)default_size));
    luaL_argcheck(L, size >= 1 && size <= SEG_MAX_CANVAS_DIMENSION, index,
                  lua_pushfstring(L, "`%s` must be 1 to %d, got %s", name, SEG_MAX_CANVAS_DIMENSION,
                                  lua_isnoneornil(L, index) ? "nil" : lua_tostring(L, index)));
    return size;
}

static int new_canvas(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_point size = {check_canvas_dimension(L, 1, "width", runtime->viewport.width), 0};
    size.y = check_canvas_dimension(L, 2, "height", runtime->viewport.height);
    float density = runtime->viewport.density;
    if (!lua_isnoneornil(L, 3)) {
        lua_pushvalue(L, 3);
        seg_call_built_in(L, "game.graphics", "checkCanvasSettings", 1, 0);
        density = (float)seg_get_number_field(L, 3, "dpiscale", density);
    }
    double byte_count =
        fmin((double)size.x * size.y * density * density * SEG_BYTES_PER_PIXEL, 4e9);
    seg_add_gc_pressure(L, (size_t)byte_count, &runtime->assets.canvas_bytes, SEG_MAX_CANVAS_BYTES);
    seg_asset *canvas = seg_canvas_new(&runtime->assets, size, density);
    if (!canvas) seg_raise_last_error(L);
    seg_push_asset(L, canvas);
    return 1;
}

static seg_asset *check_canvas(lua_State *L, int index) {
    seg_asset *asset = seg_check_asset(L, index, SEG_ASSET_TEXTURE);
    luaL_argcheck(L, seg_is_canvas(asset), index, "expected a canvas, got an image");
    return asset;
}

static void set_render_target(lua_State *L, seg_asset *canvas) {
    if (!canvas) {
        seg_painter_set_canvas(seg_get_painter(L), nullptr, nullptr);
        return;
    }
    seg_ensure_asset_loaded(L, canvas);
    seg_assets_pin(&seg_get_runtime(L)->assets, canvas);
    seg_draw_target target = seg_canvas_get_draw_target(canvas);
    seg_painter_set_canvas(seg_get_painter(L), &target, canvas);
}

/* Also accepts LÖVE's `{ canvas, depth = true }`. `depth` is ignored, because a canvas allocates
 * its depth buffer on demand. */
static int set_canvas(lua_State *L) {
    luaL_argcheck(L, lua_isnoneornil(L, 2), 2,
                  lua_pushfstring(L,
                                  "expected one canvas, got %d arguments; OpenGL ES 2.0 does not "
                                  "support multiple render targets",
                                  lua_gettop(L)));
    if (lua_istable(L, 1)) {
        lua_rawgeti(L, 1, 1);
        lua_replace(L, 1);
    }
    set_render_target(L, lua_isnoneornil(L, 1) ? nullptr : check_canvas(L, 1));
    return 0;
}

static int get_canvas(lua_State *L) {
    seg_asset *canvas = seg_get_painter(L)->style.canvas;
    if (canvas)
        seg_push_asset(L, canvas);
    else
        lua_pushnil(L);
    return 1;
}

int seg_canvas_render_to(lua_State *L) {
    seg_asset *canvas = check_canvas(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    get_canvas(L);
    lua_insert(L, 2);
    set_render_target(L, canvas);
    lua_call(L, lua_gettop(L) - 3, 0);
    set_render_target(L, seg_test_asset(L, 2));
    return 0;
}

/* The result depends on GPU state, so game logic must not be able to read it. */
int seg_canvas_is_blank(lua_State *L) {
    const seg_asset *canvas = check_canvas(L, 1);
    if (!seg_get_runtime(L)->is_composing)
        return luaL_error(L, "isBlank can be called only inside draw");
    lua_pushboolean(L, !canvas->is_loaded || !canvas->texture.dedicated_surface->has_contents);
    return 1;
}

int seg_canvas_release(lua_State *L) {
    seg_asset *canvas = check_canvas(L, 1);
    lua_pushboolean(L, canvas->is_loaded);
    seg_asset_unload(&seg_get_runtime(L)->assets, canvas);
    return 1;
}

void seg_open_canvases(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"newCanvas", new_canvas},
                                         {"setCanvas", set_canvas},
                                         {"getCanvas", get_canvas},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "graphics", FUNCTIONS);
}
