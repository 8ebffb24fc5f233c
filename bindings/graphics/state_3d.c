#include "bindings/graphics/state_3d.h"

#include "bindings/graphics/matrices.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/painter.h"
#include "runtime/draw/mesh_draw.h"

static const char *const COMPARISONS[] = {"never",    "less",   "equal",  "lequal", "greater",
                                          "notequal", "gequal", "always", nullptr};
static const char *const CULL_MODES[] = {"none", "back", "front", nullptr};
static const char *const WINDINGS[] = {"ccw", "cw", nullptr};

static seg_mesh_state *get_state_3d(lua_State *L) { return &seg_get_painter(L)->style.mesh_state; }

static int set_matrix(lua_State *L, seg_matrix *destination) {
    *destination = lua_isnoneornil(L, 1) ? SEG_IDENTITY_MATRIX : *seg_check_matrix(L, 1);
    return 0;
}

static int set_world_matrix(lua_State *L) { return set_matrix(L, &get_state_3d(L)->world); }
static int set_view_matrix(lua_State *L) { return set_matrix(L, &get_state_3d(L)->view); }

static int set_projection_matrix(lua_State *L) {
    set_matrix(L, &get_state_3d(L)->projection);
    get_state_3d(L)->has_projection = !lua_isnoneornil(L, 1);
    return 0;
}

static int get_world_matrix(lua_State *L) { return seg_push_matrix(L, get_state_3d(L)->world); }
static int get_view_matrix(lua_State *L) { return seg_push_matrix(L, get_state_3d(L)->view); }

static int get_projection_matrix(lua_State *L) {
    return get_state_3d(L)->has_projection ? seg_push_matrix(L, get_state_3d(L)->projection) : 0;
}

static void read_light_color(lua_State *L, int index, float default_intensity,
                             float destination[3]) {
    seg_vector color = lua_isnoneornil(L, index)
                           ? (seg_vector){{default_intensity, default_intensity, default_intensity}}
                           : seg_check_vector_table(L, index);
    memcpy(destination, color.xyz, sizeof color.xyz);
}

static int set_light(lua_State *L) {
    constexpr float DEFAULT_AMBIENT = 0.3F;
    seg_light light = {};
    bool has_light = !lua_isnoneornil(L, 1);
    if (has_light) {
        seg_vector direction = seg_vector_normalize(seg_check_vector_table(L, 1));
        light.direction = (seg_vector){{-direction.xyz[0], -direction.xyz[1], -direction.xyz[2]}};
        read_light_color(L, 2, 1 - DEFAULT_AMBIENT, light.color);
        read_light_color(L, 3, DEFAULT_AMBIENT, light.ambient);
    }
    get_state_3d(L)->light = light;
    get_state_3d(L)->has_light = has_light;
    return 0;
}

static int set_depth_mode(lua_State *L) {
    seg_mesh_state *state = get_state_3d(L);
    bool has_depth_mode = !lua_isnoneornil(L, 1);
    if (has_depth_mode) {
        luaL_checktype(L, 2, LUA_TBOOLEAN);
        state->depth_test = (seg_depth_comparison)seg_check_option(L, 1, -1, COMPARISONS);
        state->writes_depth = lua_toboolean(L, 2);
    }
    state->has_depth_mode = has_depth_mode;
    return 0;
}

static int get_depth_mode(lua_State *L) {
    bool writes_depth;
    lua_pushstring(L, COMPARISONS[seg_get_depth_mode(get_state_3d(L), &writes_depth)]);
    lua_pushboolean(L, writes_depth);
    return 2;
}

static int clear_depth(lua_State *L) {
    seg_painter_invalidate_depth(seg_check_drawing(L));
    return 0;
}

static int set_cull_mode(lua_State *L) {
    get_state_3d(L)->cull_mode = (seg_cull_mode)seg_check_option(L, 1, SEG_CULL_NONE, CULL_MODES);
    get_state_3d(L)->has_cull_mode = !lua_isnoneornil(L, 1);
    return 0;
}

static int get_cull_mode(lua_State *L) {
    lua_pushstring(L, CULL_MODES[get_state_3d(L)->cull_mode]);
    return 1;
}

static int set_winding(lua_State *L) {
    get_state_3d(L)->is_front_clockwise = seg_check_option(L, 1, -1, WINDINGS);
    return 0;
}

static int get_winding(lua_State *L) {
    lua_pushstring(L, WINDINGS[get_state_3d(L)->is_front_clockwise]);
    return 1;
}

static int project_point(lua_State *L) {
    const seg_mesh_state *state = get_state_3d(L);
    seg_vector point = seg_check_vector(L, 1);
    if (!state->has_projection)
        return luaL_error(L, "project: no projection matrix is set; call setProjection first");
    const seg_painter *painter = seg_get_painter(L);
    const seg_viewport *viewport = &seg_get_runtime(L)->viewport;
    seg_point size = painter->style.canvas
                         ? painter->style.canvas_target.logical_size
                         : (seg_point){(float)viewport->width, (float)viewport->height};
    seg_matrix world_view_projection =
        seg_matrix_multiply(state->projection, seg_matrix_multiply(state->view, state->world));
    point = seg_matrix_transform_point(world_view_projection, point);
    const float *ndc = point.xyz;
    return seg_push_vector(
        L, (seg_vector){{(1 + ndc[0]) * size.x / 2, (1 - ndc[1]) * size.y / 2, (1 + ndc[2]) / 2}});
}

void seg_open_state_3d(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"setWorld", set_world_matrix},
                                         {"getWorld", get_world_matrix},
                                         {"setView", set_view_matrix},
                                         {"getView", get_view_matrix},
                                         {"setProjection", set_projection_matrix},
                                         {"getProjection", get_projection_matrix},
                                         {"project", project_point},
                                         {"setLight", set_light},
                                         {"setDepthMode", set_depth_mode},
                                         {"getDepthMode", get_depth_mode},
                                         {"clearDepth", clear_depth},
                                         {"setMeshCullMode", set_cull_mode},
                                         {"getMeshCullMode", get_cull_mode},
                                         {"setFrontFaceWinding", set_winding},
                                         {"getFrontFaceWinding", get_winding},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "graphics", FUNCTIONS);
}
