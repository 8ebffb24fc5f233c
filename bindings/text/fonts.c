/* The Font type, and the text functions of segue.graphics. */
#include "bindings/text/fonts.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/graphics.h"
#include "bindings/values/asset_handle.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"

static seg_font *get_loaded_font(lua_State *L, seg_asset *asset) {
    if (asset) {
        if (!asset->is_loaded) seg_ensure_asset_loaded(L, asset);
        return &asset->font;
    }
    seg_font *font = seg_assets_get_default_font(&seg_get_runtime(L)->assets);
    if (!font) seg_raise_last_error(L);
    return font;
}

seg_font *seg_check_font(lua_State *L) {
    return get_loaded_font(L, seg_check_asset(L, 1, SEG_ASSET_FONT));
}

/* An optional font argument after the text overrides the current font. */
static int draw_text(lua_State *L, bool is_wrapped) {
    seg_painter *painter = seg_check_drawing(L);
    seg_text text = seg_check_text(L, 1);
    int argument_count = lua_gettop(L), argument_index = 2;
    seg_asset *font = lua_isuserdata(L, argument_index)
                          ? seg_check_asset(L, argument_index++, SEG_ASSET_FONT)
                          : painter->style.font;
    float x = seg_check_optional_float(L, argument_index++, 0),
          y = seg_check_optional_float(L, argument_index++, 0);
    if (is_wrapped) {
        seg_check_wrapping(L, argument_index, &text);
        argument_index += 2;
    }
    seg_affine transform =
        seg_read_draw_transform(L, painter, x, y, argument_index, argument_count);
    seg_raise_unless(L, seg_paint_text(painter, &seg_get_runtime(L)->text_cache,
                                       get_loaded_font(L, font), &text, &transform));
    return 0;
}

static int print_text(lua_State *L) { return draw_text(L, false); }
static int print_wrapped_text(lua_State *L) { return draw_text(L, true); }

static int set_font(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_asset *font = lua_isnone(L, 1) ? nullptr : seg_check_asset(L, 1, SEG_ASSET_FONT);
    if (font) seg_assets_pin(&runtime->assets, font);
    runtime->painter.style.font = font;
    return 0;
}

static int get_font(lua_State *L) {
    seg_asset *font = seg_get_painter(L)->style.font;
    if (!font)
        return seg_push_requested_asset(L, &(seg_asset_source){.kind = SEG_ASSET_FONT, .path = ""});
    seg_push_asset(L, font);
    return 1;
}

/* Without a name argument, requests the built-in font. */
static int request_font(lua_State *L) {
    int size_index = lua_type(L, 1) == LUA_TNUMBER ? 1 : 2;
    bool has_name = size_index == 2 && !lua_isnoneornil(L, 1);
    seg_asset_source request = {.kind = SEG_ASSET_FONT,
                                .path = has_name ? seg_check_name(L, 1) : ""};
    request.size = seg_check_optional_float(L, size_index, 0);
    if (request.size == 0 && !lua_isnoneornil(L, size_index))
        luaL_argerror(L, size_index,
                      lua_pushfstring(L, "font `size` must be 1 to %d, got 0", SEG_MAX_FONT_SIZE));
    return seg_push_requested_asset(L, &request);
}

static int get_height(lua_State *L) {
    lua_pushinteger(L, seg_check_font(L)->height);
    return 1;
}

static int get_ascent(lua_State *L) {
    lua_pushinteger(L, seg_check_font(L)->ascent);
    return 1;
}

static int get_descent(lua_State *L) {
    lua_pushinteger(L, seg_check_font(L)->descent);
    return 1;
}

static int get_line_height(lua_State *L) {
    seg_push_number(L, seg_check_font(L)->line_height);
    return 1;
}

static int set_line_height(lua_State *L) {
    seg_font *font = seg_check_font(L);
    float factor = seg_check_float(L, 2);
    if (!isfinite(factor))
        luaL_argerror(L, 2,
                      lua_pushfstring(L, "line height must be finite, got %f", (lua_Number)factor));
    font->line_height = factor;
    seg_asset_mark_customized(seg_check_asset(L, 1, SEG_ASSET_FONT));
    return 0;
}

static int set_tabular_digits(lua_State *L) {
    seg_font *font = seg_check_font(L);
    luaL_checktype(L, 2, LUA_TBOOLEAN);
    font->has_tabular_digits = lua_toboolean(L, 2);
    seg_asset_mark_customized(seg_check_asset(L, 1, SEG_ASSET_FONT));
    return 0;
}

void seg_open_fonts(lua_State *L) {
    static const luaL_Reg ASSETS[] = {{"font", request_font}, {nullptr, nullptr}};
    static const luaL_Reg GRAPHICS[] = {{"print", print_text},     {"printf", print_wrapped_text},
                                        {"setFont", set_font},     {"getFont", get_font},
                                        {"newFont", request_font}, {nullptr, nullptr}};
    static const luaL_Reg METHODS[] = {{"getWidth", seg_font_get_width},
                                       {"getWrap", seg_font_get_wrap},
                                       {"getCaret", seg_font_get_caret},
                                       {"getIndex", seg_font_get_index},
                                       {"getSelection", seg_font_get_selection},
                                       {"setFallbacks", seg_font_set_fallbacks},
                                       {"hasGlyphs", seg_font_has_glyphs},
                                       {"getHeight", get_height},
                                       {"getAscent", get_ascent},
                                       {"getBaseline", get_ascent},
                                       {"getDescent", get_descent},
                                       {"getLineHeight", get_line_height},
                                       {"setLineHeight", set_line_height},
                                       {"setTabularDigits", set_tabular_digits},
                                       {nullptr, nullptr}};
    seg_add_functions(L, "assets", ASSETS);
    seg_add_functions(L, "graphics", GRAPHICS);
    seg_define_handle_type(L, SEG_ASSET_FONT, METHODS);
}
