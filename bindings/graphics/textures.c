#include "bindings/graphics/textures.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/canvases.h"
#include "bindings/graphics/graphics.h"
#include "bindings/graphics/meshes.h"
#include "bindings/graphics/models.h"
#include "bindings/values/asset_handle.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"

typedef struct quad_object {
    const seg_userdata_type *type;
    seg_texture_slice slice;
} quad_object;

static const seg_userdata_type QUAD = {"Quad", sizeof(quad_object)};

static seg_texture *check_texture(lua_State *L, int index) {
    return &seg_check_asset(L, index, SEG_ASSET_TEXTURE)->texture;
}

static const seg_surface_region *resolve_region(lua_State *L, seg_asset *asset,
                                                seg_texture_slice *slice) {
    seg_ensure_asset_loaded(L, asset);
    const seg_surface_region *region =
        slice ? seg_texture_resolve_slice_region(&asset->texture, slice)
              : seg_texture_resolve_region(&asset->texture);
    if (!region) seg_raise_last_error(L);
    return region;
}

static int draw_object(lua_State *L) {
    seg_painter *painter = seg_check_drawing(L);
    const seg_asset_handle *handle =
        seg_test_object(L, 1, &SEG_ASSET_HANDLE_TYPES[SEG_ASSET_TEXTURE]);
    if (!handle) {
        if (seg_try_draw_mesh(L, painter) || seg_try_draw_model(L, painter)) return 0;
        seg_raise_type_error(L, 1, "Texture, Mesh or Model");
    }
    seg_asset *asset = handle->asset;
    const seg_texture *texture = &asset->texture;
    int argument_count = lua_gettop(L), has_x, x_index = 2;
    float x = (float)lua_tonumberx(L, x_index, &has_x);
    seg_texture_slice *slice = nullptr;
    if (!has_x) {
        if (lua_isuserdata(L, x_index))
            slice = &((quad_object *)seg_check_object(L, x_index++, &QUAD))->slice;
        x = seg_check_optional_float(L, x_index, 0);
    }
    seg_affine transform = seg_read_draw_transform(
        L, painter, x, seg_check_optional_float(L, x_index + 1, 0), x_index + 2, argument_count);

    const seg_surface_region *region = slice ? &slice->region : &texture->full_region;
    seg_surface_region standalone_region;
    if (painter->style.program) {
        seg_ensure_asset_loaded(L, asset);
        seg_raise_unless(
            L, seg_texture_resolve_dedicated_region(&asset->texture, slice, &standalone_region));
        region = &standalone_region;
    } else if (region->generation != painter->atlas.generation ||
               (slice && slice->texture_id != texture->id)) {
        region = resolve_region(L, asset, slice);
    }
    seg_point size = slice ? (seg_point){slice->rect.width, slice->rect.height} : texture->size;
    seg_raise_unless(L, seg_paint_region(painter, region, texture->filter, size, &transform));
    return 0;
}

static int request_texture(lua_State *L) {
    return seg_push_requested_asset(
        L, &(seg_asset_source){.kind = SEG_ASSET_TEXTURE, .path = seg_check_name(L, 1)});
}

static int get_width(lua_State *L) {
    seg_push_number(L, check_texture(L, 1)->size.x);
    return 1;
}

static int get_height(lua_State *L) {
    seg_push_number(L, check_texture(L, 1)->size.y);
    return 1;
}

static int get_dimensions(lua_State *L) { return seg_push_point(L, check_texture(L, 1)->size); }

static const seg_texture *check_loaded_texture(lua_State *L) {
    seg_ensure_asset_loaded(L, seg_check_asset(L, 1, SEG_ASSET_TEXTURE));
    seg_texture *texture = check_texture(L, 1);
    const segue_runtime *runtime = seg_get_runtime(L);
    /* Outside draw, the result must not depend on whether a frame has been rendered. */
    seg_raise_unless(L, seg_texture_update_density(texture, runtime->is_composing
                                                                ? texture->atlas->density
                                                                : runtime->assets.density));
    return texture;
}

static int get_pixel_width(lua_State *L) {
    lua_pushinteger(L, check_loaded_texture(L)->image.width);
    return 1;
}

static int get_pixel_height(lua_State *L) {
    lua_pushinteger(L, check_loaded_texture(L)->image.height);
    return 1;
}

static int get_pixel_dimensions(lua_State *L) {
    get_pixel_width(L);
    return 1 + get_pixel_height(L);
}

static int get_dpi_scale(lua_State *L) {
    const seg_texture *texture = check_loaded_texture(L);
    bool is_canvas = seg_check_asset(L, 1, SEG_ASSET_TEXTURE)->is_generated;
    seg_push_number(L,
                    is_canvas ? (double)texture->image.width / texture->size.x : texture->density);
    return 1;
}

/* A texture has one filter for both minification and magnification. The magnification argument
 * takes precedence, because its effect is the more visible. */
static int set_filter(lua_State *L) {
    seg_texture *texture = check_texture(L, 1);
    texture->filter = (seg_filter)seg_check_option(
        L, 3, seg_check_option(L, 2, -1, SEG_FILTER_NAMES), SEG_FILTER_NAMES);
    seg_asset_mark_customized(seg_check_asset(L, 1, SEG_ASSET_TEXTURE));
    return 0;
}

static int get_filter(lua_State *L) {
    lua_pushstring(L, SEG_FILTER_NAMES[check_texture(L, 1)->filter]);
    lua_pushvalue(L, -1);
    return 2;
}

static const char *const WRAP_MODES[] = {"clamp", "repeat", "mirroredrepeat", nullptr};

static int set_wrap(lua_State *L) {
    seg_asset *asset = seg_check_asset(L, 1, SEG_ASSET_TEXTURE);
    int wrap_x = seg_check_option(L, 2, -1, WRAP_MODES),
        wrap_y = seg_check_option(L, 3, wrap_x, WRAP_MODES);
    seg_texture_set_wrap(&asset->texture, (seg_wrap_mode)wrap_x, (seg_wrap_mode)wrap_y);
    seg_asset_mark_customized(asset);
    return 0;
}

static int get_wrap(lua_State *L) {
    for (int i = 0; i < 2; i++) lua_pushstring(L, WRAP_MODES[check_texture(L, 1)->wrap[i]]);
    return 2;
}

static seg_point check_sheet_size(lua_State *L, int index) {
    seg_point size =
        lua_isuserdata(L, index) ? check_texture(L, index)->size : seg_check_point(L, index);
    luaL_argcheck(L, size.x > 0 && size.y > 0, index,
                  lua_pushfstring(L, "the texture size must be positive, got %f x %f",
                                  (lua_Number)size.x, (lua_Number)size.y));
    return size;
}

static int new_quad(lua_State *L) {
    seg_texture_slice slice = {.rect = seg_check_rect(L, 1)};
    slice.sheet_size = check_sheet_size(L, 5);
    ((quad_object *)seg_new_object(L, &QUAD, 0))->slice = slice;
    return 1;
}

static seg_texture_slice *check_slice(lua_State *L) {
    return &((quad_object *)seg_check_object(L, 1, &QUAD))->slice;
}

static int get_viewport(lua_State *L) { return seg_push_rect(L, check_slice(L)->rect); }

static int set_viewport(lua_State *L) {
    seg_texture_slice *slice = check_slice(L);
    seg_rect rect = seg_check_rect(L, 2);
    *slice = (seg_texture_slice){.rect = rect,
                                 .sheet_size = lua_isnoneornil(L, 6) ? slice->sheet_size
                                                                     : check_sheet_size(L, 6)};
    return 0;
}

static int get_texture_dimensions(lua_State *L) {
    return seg_push_point(L, check_slice(L)->sheet_size);
}

void seg_open_textures(lua_State *L) {
    static const luaL_Reg ASSET_FUNCTIONS[] = {{"texture", request_texture}, {nullptr, nullptr}};
    static const luaL_Reg GRAPHICS_FUNCTIONS[] = {{"draw", draw_object},
                                                  {"newImage", request_texture},
                                                  {"newQuad", new_quad},
                                                  {nullptr, nullptr}};
    static const luaL_Reg TEXTURE_METHODS[] = {{"getWidth", get_width},
                                               {"getHeight", get_height},
                                               {"getDimensions", get_dimensions},
                                               {"getPixelWidth", get_pixel_width},
                                               {"getPixelHeight", get_pixel_height},
                                               {"getPixelDimensions", get_pixel_dimensions},
                                               {"getDPIScale", get_dpi_scale},
                                               {"setFilter", set_filter},
                                               {"getFilter", get_filter},
                                               {"setWrap", set_wrap},
                                               {"getWrap", get_wrap},
                                               {"renderTo", seg_canvas_render_to},
                                               {"isBlank", seg_canvas_is_blank},
                                               {"release", seg_canvas_release},
                                               {nullptr, nullptr}};
    static const luaL_Reg QUAD_METHODS[] = {{"getViewport", get_viewport},
                                            {"setViewport", set_viewport},
                                            {"getTextureDimensions", get_texture_dimensions},
                                            {nullptr, nullptr}};
    seg_add_functions(L, "assets", ASSET_FUNCTIONS);
    seg_add_functions(L, "graphics", GRAPHICS_FUNCTIONS);
    seg_define_handle_type(L, SEG_ASSET_TEXTURE, TEXTURE_METHODS);
    seg_define_type(L, &QUAD, QUAD_METHODS, nullptr);
}
