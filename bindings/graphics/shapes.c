#include "bindings/graphics/shapes.h"

#include "runtime/draw/shapes.h"

#include "bindings/graphics/graphics.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"

static seg_shape_mode check_mode(lua_State *L) {
    static const char *const MODES[] = {"fill", "line", nullptr};
    return (seg_shape_mode)seg_check_option(L, 1, -1, MODES);
}

static int check_segment_count(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return 0;
    float segment_count = seg_check_float(L, index);
    luaL_argcheck(L, segment_count <= SEG_MAX_SEGMENTS, index,
                  lua_pushfstring(L, "`segments` must be at most %d, got %s", SEG_MAX_SEGMENTS,
                                  lua_tostring(L, index)));
    return segment_count >= 1 ? (int)segment_count : 1;
}

static int draw_rectangle(lua_State *L) {
    seg_painter *painter = seg_check_drawing(L);
    seg_shape_mode mode = check_mode(L);
    seg_rect rect = seg_check_rect(L, 2);
    if (lua_gettop(L) <= 5) {
        seg_raise_unless(L, seg_paint_rectangle(painter, mode, rect));
        return 0;
    }
    float radius_x = seg_check_optional_float(L, 6, 0),
          radius_y = seg_check_optional_float(L, 7, radius_x);
    seg_raise_unless(L, seg_paint_rounded_rectangle(painter, mode, rect,
                                                    (seg_point){radius_x, radius_y},
                                                    check_segment_count(L, 8)));
    return 0;
}

static int draw_ellipse_or_circle(lua_State *L, int radius_count) {
    seg_painter *painter = seg_check_drawing(L);
    seg_shape_mode mode = check_mode(L);
    seg_point center = seg_check_point(L, 2), radius;
    radius.x = seg_check_float(L, 4);
    radius.y = radius_count == 2 ? seg_check_optional_float(L, 5, radius.x) : radius.x;
    seg_raise_unless(L, seg_paint_ellipse(painter, mode, center, radius,
                                          check_segment_count(L, 4 + radius_count)));
    return 0;
}

static int draw_circle(lua_State *L) { return draw_ellipse_or_circle(L, 1); }
static int draw_ellipse(lua_State *L) { return draw_ellipse_or_circle(L, 2); }

static int draw_arc(lua_State *L) {
    static const char *const ARC_TYPES[] = {"pie", "open", "closed", nullptr};
    seg_painter *painter = seg_check_drawing(L);
    seg_shape_mode mode = check_mode(L);
    bool has_arc_type = lua_type(L, 2) == LUA_TSTRING;
    seg_arc_type type =
        has_arc_type ? (seg_arc_type)seg_check_option(L, 2, -1, ARC_TYPES) : SEG_ARC_PIE;
    int first_index = 2 + has_arc_type;
    seg_arc arc = {.center = seg_check_point(L, first_index)};
    arc.radius.x = arc.radius.y = seg_check_float(L, first_index + 2);
    arc.start_angle = seg_check_float(L, first_index + 3);
    arc.end_angle = seg_check_float(L, first_index + 4);
    arc.segment_count = check_segment_count(L, first_index + 5);
    seg_raise_unless(L, seg_paint_arc(painter, mode, type, arc));
    return 0;
}

static float check_coordinate(lua_State *L, int table_index, size_t element_index) {
    int is_number;
    lua_rawgeti(L, table_index, (lua_Integer)element_index);
    float value = (float)lua_tonumberx(L, -1, &is_number);
    luaL_argcheck(L, is_number, table_index,
                  lua_pushfstring(L, "expected a list of numbers, got %s at index %d",
                                  luaL_typename(L, -1), (int)element_index));
    lua_pop(L, 1);
    return value;
}

static seg_point check_table_point(lua_State *L, int table_index, size_t x_index) {
    float x = check_coordinate(L, table_index, x_index);
    return (seg_point){x, check_coordinate(L, table_index, x_index + 1)};
}

/* The coordinates are the arguments that start at `first_index`, or one table at that index. */
static int draw_path(lua_State *L, const char *function_name, seg_shape_mode mode, int first_index,
                     int min_points) {
    seg_painter *painter = seg_check_drawing(L);
    bool is_table = lua_istable(L, first_index);
    size_t coordinate_count =
        is_table ? lua_rawlen(L, first_index) : (size_t)(lua_gettop(L) - first_index + 1);
    if (coordinate_count % 2 != 0)
        return luaL_error(
            L, "%s: expected an even number of coordinates (x and y for each point), got %I",
            function_name, (lua_Integer)coordinate_count);
    if (coordinate_count / 2 < (size_t)min_points || coordinate_count / 2 > SEG_MAX_QUADS)
        return luaL_error(L, "%s: expected %d to %d points, got %I", function_name, min_points,
                          SEG_MAX_QUADS, (lua_Integer)(coordinate_count / 2));
    painter->path.count = 0;
    seg_raise_unless(L, SEG_ARRAY_RESERVE(painter->env, painter->path, coordinate_count / 2));
    for (size_t i = 0; i < coordinate_count; i += 2)
        painter->path.items[painter->path.count++] = is_table
                                                         ? check_table_point(L, first_index, i + 1)
                                                         : seg_check_point(L, first_index + (int)i);
    seg_raise_unless(L, seg_paint_path(painter, mode));
    return 0;
}

static int draw_line(lua_State *L) {
    return draw_path(L, "graphics.line", SEG_SHAPE_OPEN_LINE, 1, 2);
}
static int draw_polygon(lua_State *L) {
    return draw_path(L, "graphics.polygon", check_mode(L), 2, 3);
}

void seg_open_shapes(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"rectangle", draw_rectangle},
                                         {"circle", draw_circle},
                                         {"ellipse", draw_ellipse},
                                         {"arc", draw_arc},
                                         {"line", draw_line},
                                         {"polygon", draw_polygon},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "graphics", FUNCTIONS);
}
