#include "bindings/graphics/models.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/graphics.h"
#include "bindings/graphics/matrices.h"
#include "bindings/values/asset_handle.h"
#include "bindings/vm/errors.h"

static const seg_asset *check_loaded_asset(lua_State *L, seg_asset_kind kind) {
    seg_asset *asset = seg_check_asset(L, 1, kind);
    seg_ensure_asset_loaded(L, asset);
    return asset;
}

bool seg_try_draw_model(lua_State *L, seg_painter *painter) {
    if (!seg_test_object(L, 1, &SEG_ASSET_HANDLE_TYPES[SEG_ASSET_MODEL])) return false;
    seg_affine transform = seg_read_mesh_transform(L, painter);
    seg_raise_unless(
        L, seg_paint_model(painter, &check_loaded_asset(L, SEG_ASSET_MODEL)->model, &transform));
    return true;
}

static int request_model(lua_State *L) {
    return seg_push_requested_asset(
        L, &(seg_asset_source){.kind = SEG_ASSET_MODEL, .path = seg_check_name(L, 1)});
}

static int get_bounds(lua_State *L) {
    const seg_model *model = &check_loaded_asset(L, SEG_ASSET_MODEL)->model;
    seg_push_vector(L, model->bounds_min);
    return 3 + seg_push_vector(L, model->bounds_max);
}

static int get_triangle_count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_loaded_asset(L, SEG_ASSET_MODEL)->model.triangle_count);
    return 1;
}

static int request_volume(lua_State *L) {
    seg_asset_source source = {.kind = SEG_ASSET_VOLUME, .path = seg_check_name(L, 1)};
    if (!lua_isnoneornil(L, 2))
        source.size = (float)seg_check_integer_in_range(L, 2, "depth", 1, SEG_MAX_IMAGE_DIMENSION);
    return seg_push_requested_asset(L, &source);
}

static int get_dimensions(lua_State *L) {
    const seg_volume *volume = &check_loaded_asset(L, SEG_ASSET_VOLUME)->volume;
    lua_pushinteger(L, volume->width);
    lua_pushinteger(L, volume->height);
    lua_pushinteger(L, volume->depth);
    return 3;
}

static int get_dimension(lua_State *L, int axis_number) {
    lua_pop(L, get_dimensions(L) - axis_number);
    return 1;
}

static int get_width(lua_State *L) { return get_dimension(L, 1); }
static int get_height(lua_State *L) { return get_dimension(L, 2); }
static int get_depth(lua_State *L) { return get_dimension(L, 3); }

void seg_open_models(lua_State *L) {
    static const luaL_Reg ASSET_FUNCTIONS[] = {
        {"model", request_model}, {"volume", request_volume}, {nullptr, nullptr}};
    static const luaL_Reg MODEL_METHODS[] = {
        {"getBounds", get_bounds}, {"getTriangleCount", get_triangle_count}, {nullptr, nullptr}};
    static const luaL_Reg VOLUME_METHODS[] = {{"getWidth", get_width},
                                              {"getHeight", get_height},
                                              {"getDepth", get_depth},
                                              {"getDimensions", get_dimensions},
                                              {nullptr, nullptr}};
    seg_add_functions(L, "assets", ASSET_FUNCTIONS);
    seg_define_handle_type(L, SEG_ASSET_MODEL, MODEL_METHODS);
    seg_define_handle_type(L, SEG_ASSET_VOLUME, VOLUME_METHODS);
}
