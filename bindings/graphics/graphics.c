#include "bindings/graphics/graphics.h"

#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"
#include "runtime/draw/mesh_draw.h"

void seg_apply_transform_arguments(lua_State *L, int index, seg_affine *transform) {
    int argument_count = lua_gettop(L) - index + 1;
    float angle = seg_check_optional_float(L, index, 0);
    float sx = argument_count > 1 ? seg_check_optional_float(L, index + 1, 1) : 1;
    float sy = argument_count > 2 ? seg_check_optional_float(L, index + 2, sx) : sx;
    float origin_and_shear[4] = {}; /* origin x and y, then shear x and y */
    for (int i = 0; i < 4 && i + 3 < argument_count; i++)
        origin_and_shear[i] = seg_check_optional_float(L, index + 3 + i, 0);
    float cosine = angle == 0 ? 1 : cosf(angle), sine = angle == 0 ? 0 : sinf(angle);
    float kx = origin_and_shear[2], ky = origin_and_shear[3];
    seg_affine local_transform = {cosine * sx - sine * sy * ky,
                                  sine * sx + cosine * sy * ky,
                                  cosine * sx * kx - sine * sy,
                                  sine * sx * kx + cosine * sy,
                                  0,
                                  0};
    local_transform.x =
        -origin_and_shear[0] * local_transform.a - origin_and_shear[1] * local_transform.c;
    local_transform.y =
        -origin_and_shear[0] * local_transform.b - origin_and_shear[1] * local_transform.d;
    *transform = seg_affine_compose(transform, &local_transform);
}

static int set_color(lua_State *L) {
    float color[4];
    seg_check_color(L, 1, color);
    seg_painter_set_color(seg_get_painter(L), color);
    return 0;
}

static int get_color(lua_State *L) {
    for (int i = 0; i < 4; i++) seg_push_number(L, seg_get_painter(L)->style.color[i]);
    return 4;
}

static int set_line_width(lua_State *L) {
    float width = seg_check_float(L, 1);
    luaL_argcheck(L, width >= 0, 1,
                  lua_pushfstring(L, "`width` must be non-negative, got %s", lua_tostring(L, 1)));
    seg_get_painter(L)->style.line_width = width;
    return 0;
}

static int get_line_width(lua_State *L) {
    seg_push_number(L, seg_get_painter(L)->style.line_width);
    return 1;
}

static const char *const LINE_STYLES[] = {"smooth", "rough", nullptr};
static const char *const ALPHA_MODES[] = {"alphamultiply", "premultiplied", nullptr};

static int set_line_style(lua_State *L) {
    seg_get_painter(L)->style.is_aliased = seg_check_option(L, 1, -1, LINE_STYLES);
    return 0;
}

static int get_line_style(lua_State *L) {
    lua_pushstring(L, LINE_STYLES[seg_get_painter(L)->style.is_aliased]);
    return 1;
}

static int set_blend_mode(lua_State *L) {
    seg_painter *painter = seg_get_painter(L);
    seg_blend_mode blend = (seg_blend_mode)seg_check_option(L, 1, -1, SEG_BLEND_NAMES);
    bool is_premultiplied = seg_check_option(L, 2, 0, ALPHA_MODES);
    seg_painter_set_blend(painter, blend);
    if (is_premultiplied != painter->style.is_premultiplied)
        seg_painter_set_premultiplied(painter, is_premultiplied);
    return 0;
}

static int get_blend_mode(lua_State *L) {
    const seg_draw_style *style = &seg_get_painter(L)->style;
    lua_pushstring(L, SEG_BLEND_NAMES[style->blend]);
    lua_pushstring(L, ALPHA_MODES[style->is_premultiplied]);
    return 2;
}

static int clear_render_target(lua_State *L) {
    float color[4] = {};
    if (lua_gettop(L) > 0) seg_check_color(L, 1, color);
    seg_raise_unless(L, seg_painter_clear(seg_check_drawing(L), seg_premultiply_color(color)));
    seg_painter_invalidate_depth(seg_get_painter(L));
    return 0;
}

static int push_state(lua_State *L) {
    static const char *const STACK_TYPES[] = {"transform", "all", nullptr};
    bool includes_style = lua_gettop(L) > 0 && seg_check_option(L, 1, 0, STACK_TYPES) == 1;
    seg_raise_unless(L, seg_painter_push_state(seg_get_painter(L), includes_style));
    return 0;
}

static int pop_state(lua_State *L) {
    seg_raise_unless(L, seg_painter_pop_state(seg_get_painter(L)));
    return 0;
}

static int reset_transform(lua_State *L) {
    seg_painter *painter = seg_get_painter(L);
    painter->transform = painter->base_transform;
    return 0;
}

static int translate_coordinates(lua_State *L) {
    seg_point offset = seg_check_point(L, 1);
    seg_painter_apply_transform(seg_get_painter(L), (seg_affine){1, 0, 0, 1, offset.x, offset.y});
    return 0;
}

static int rotate_coordinates(lua_State *L) {
    float angle = seg_check_float(L, 1), cosine = cosf(angle), sine = sinf(angle);
    seg_painter_apply_transform(seg_get_painter(L),
                                (seg_affine){cosine, sine, -sine, cosine, 0, 0});
    return 0;
}

static int scale_coordinates(lua_State *L) {
    float x = seg_check_optional_float(L, 1, 1), y = seg_check_optional_float(L, 2, x);
    seg_painter_apply_transform(seg_get_painter(L), (seg_affine){x, 0, 0, y, 0, 0});
    return 0;
}

static int shear_coordinates(lua_State *L) {
    seg_point factors = seg_check_point(L, 1);
    seg_painter_apply_transform(seg_get_painter(L), (seg_affine){1, factors.y, factors.x, 1, 0, 0});
    return 0;
}

static int convert_point(lua_State *L, const seg_affine *source_transform,
                         const seg_affine *target_transform) {
    seg_point point = seg_check_point(L, 1),
              pixel = seg_affine_apply(source_transform, point.x, point.y);
    return seg_push_point(L, seg_affine_apply_inverse(target_transform, pixel.x, pixel.y));
}

static int transform_point(lua_State *L) {
    return convert_point(L, &seg_get_painter(L)->transform, &seg_get_painter(L)->base_transform);
}

static int inverse_transform_point(lua_State *L) {
    return convert_point(L, &seg_get_painter(L)->base_transform, &seg_get_painter(L)->transform);
}

static seg_rect check_scissor(lua_State *L) {
    seg_rect rect = seg_check_rect(L, 1);
    luaL_argcheck(L, rect.width >= 0, 3,
                  lua_pushfstring(L, "`width` must be non-negative, got %s", lua_tostring(L, 3)));
    luaL_argcheck(L, rect.height >= 0, 4,
                  lua_pushfstring(L, "`height` must be non-negative, got %s", lua_tostring(L, 4)));
    return rect;
}

static int set_scissor(lua_State *L) {
    bool is_disabled = lua_isnoneornil(L, 1);
    seg_rect rect = is_disabled ? (seg_rect){} : check_scissor(L);
    seg_painter_set_scissor(seg_get_painter(L), is_disabled ? nullptr : &rect);
    return 0;
}

static int intersect_scissor(lua_State *L) {
    seg_painter *painter = seg_get_painter(L);
    seg_rect rect = check_scissor(L),
             current_scissor = painter->style.has_scissor ? painter->style.scissor : rect;
    float x = fmaxf(rect.x, current_scissor.x), y = fmaxf(rect.y, current_scissor.y);
    seg_rect intersection = {
        x, y, fmaxf(0, fminf(rect.x + rect.width, current_scissor.x + current_scissor.width) - x),
        fmaxf(0, fminf(rect.y + rect.height, current_scissor.y + current_scissor.height) - y)};
    seg_painter_set_scissor(painter, &intersection);
    return 0;
}

static int get_scissor(lua_State *L) {
    const seg_draw_style *style = &seg_get_painter(L)->style;
    return style->has_scissor ? seg_push_rect(L, style->scissor) : 0;
}

static int get_width(lua_State *L) {
    lua_pushinteger(L, seg_get_runtime(L)->viewport.width);
    return 1;
}

static int get_height(lua_State *L) {
    lua_pushinteger(L, seg_get_runtime(L)->viewport.height);
    return 1;
}

static int get_dimensions(lua_State *L) {
    get_width(L);
    return 1 + get_height(L);
}

void seg_open_graphics(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"setColor", set_color},
                                         {"getColor", get_color},
                                         {"setLineWidth", set_line_width},
                                         {"getLineWidth", get_line_width},
                                         {"setLineStyle", set_line_style},
                                         {"getLineStyle", get_line_style},
                                         {"setBlendMode", set_blend_mode},
                                         {"getBlendMode", get_blend_mode},
                                         {"clear", clear_render_target},
                                         {"push", push_state},
                                         {"pop", pop_state},
                                         {"origin", reset_transform},
                                         {"translate", translate_coordinates},
                                         {"rotate", rotate_coordinates},
                                         {"scale", scale_coordinates},
                                         {"shear", shear_coordinates},
                                         {"transformPoint", transform_point},
                                         {"inverseTransformPoint", inverse_transform_point},
                                         {"setScissor", set_scissor},
                                         {"intersectScissor", intersect_scissor},
                                         {"getScissor", get_scissor},
                                         {"getWidth", get_width},
                                         {"getHeight", get_height},
                                         {"getDimensions", get_dimensions},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "graphics", FUNCTIONS);
}
