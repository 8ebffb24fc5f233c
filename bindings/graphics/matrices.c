#include "bindings/graphics/matrices.h"

#include "bindings/vm/errors.h"

#include "bindings/vm/arguments.h"

typedef struct matrix_object {
    const seg_userdata_type *type;
    seg_matrix value;
} matrix_object;

static const seg_userdata_type MATRIX = {"Matrix", sizeof(matrix_object)};

const seg_matrix *seg_test_matrix(lua_State *L, int index) {
    const matrix_object *object = seg_test_object(L, index, &MATRIX);
    return object ? &object->value : nullptr;
}

seg_matrix *seg_check_matrix(lua_State *L, int index) {
    return &((matrix_object *)seg_check_object(L, index, &MATRIX))->value;
}

static seg_matrix check_finite_matrix(lua_State *L, seg_matrix value) {
    if (!seg_matrix_is_finite(&value)) {
        lua_Debug frame;
        bool has_name = lua_getstack(L, 0, &frame) && lua_getinfo(L, "n", &frame) && frame.name;
        luaL_error(L,
                   "%s: an element of the result would be infinite or NaN; a matrix must be finite",
                   has_name ? frame.name : "matrix operation");
    }
    return value;
}

int seg_push_matrix(lua_State *L, seg_matrix value) {
    value = check_finite_matrix(L, value);
    ((matrix_object *)seg_new_object(L, &MATRIX, 0))->value = value;
    return 1;
}

seg_vector seg_check_vector(lua_State *L, int index) {
    seg_vector vector;
    for (int i = 0; i < 3; i++) {
        vector.xyz[i] = seg_check_float(L, index + i);
        luaL_argcheck(L, isfinite(vector.xyz[i]), index + i,
                      lua_pushfstring(L, "expected a finite 32-bit float, got %s",
                                      lua_tostring(L, index + i)));
    }
    return vector;
}

seg_vector seg_check_vector_table(lua_State *L, int index) {
    seg_vector vector;
    luaL_checktype(L, index, LUA_TTABLE);
    for (int i = 0; i < 3; i++) {
        bool is_number = lua_rawgeti(L, index, i + 1) == LUA_TNUMBER;
        vector.xyz[i] = (float)lua_tonumber(L, -1);
        luaL_argcheck(
            L, is_number && isfinite(vector.xyz[i]), index,
            lua_pushfstring(L, "expected { x, y, z } of finite numbers, got %s at index %d",
                            is_number ? lua_tostring(L, -1) : luaL_typename(L, -1), i + 1));
        lua_pop(L, 1);
    }
    return vector;
}

int seg_push_vector(lua_State *L, seg_vector vector) {
    for (int i = 0; i < 3; i++) lua_pushnumber(L, vector.xyz[i]);
    return 3;
}

static int new_matrix(lua_State *L) {
    seg_matrix value = SEG_IDENTITY_MATRIX;
    for (int i = 0; lua_gettop(L) > 0 && i < 16; i++)
        value.columns[i % 4][i / 4] = seg_check_float(L, i + 1);
    return seg_push_matrix(L, value);
}

static int new_perspective_matrix(lua_State *L) {
    float angle = seg_check_float(L, 1), aspect = seg_check_float(L, 2);
    float near_plane = seg_check_float(L, 3), far_plane = seg_check_float(L, 4);
    luaL_argcheck(
        L, angle > 0 && angle < SEG_PI, 1,
        lua_pushfstring(L, "`angle` must be between 0 and pi radians, got %s", lua_tostring(L, 1)));
    luaL_argcheck(L, aspect > 0, 2,
                  lua_pushfstring(L, "`aspect` must be positive, got %s", lua_tostring(L, 2)));
    luaL_argcheck(L, near_plane > 0, 3,
                  lua_pushfstring(L, "`near` must be positive, got %s", lua_tostring(L, 3)));
    luaL_argcheck(L, far_plane > near_plane, 4,
                  lua_pushfstring(L, "`far` must be greater than `near` (%s), got %s",
                                  lua_tostring(L, 3), lua_tostring(L, 4)));
    return seg_push_matrix(L, seg_matrix_create_perspective(angle, aspect, near_plane, far_plane));
}

static int new_orthographic_matrix(lua_State *L) {
    float bounds[6];
    for (int i = 0; i < 6; i++) bounds[i] = seg_check_float(L, i + 1);
    return seg_push_matrix(L, seg_matrix_create_orthographic(bounds));
}

static int new_look_at_matrix(lua_State *L) {
    seg_vector eye = seg_check_vector_table(L, 1), target = seg_check_vector_table(L, 2);
    seg_vector up = lua_isnoneornil(L, 3) ? (seg_vector){{0, 1, 0}} : seg_check_vector_table(L, 3);
    seg_matrix view = seg_matrix_create_look_at(eye, target, up),
               inverse_view = seg_matrix_invert(view);
    if (seg_matrix_is_finite(&inverse_view)) return seg_push_matrix(L, view);
    seg_env *env = &seg_get_runtime(L)->env;
    if (eye.xyz[0] == target.xyz[0] && eye.xyz[1] == target.xyz[1] && eye.xyz[2] == target.xyz[2])
        seg_fail(env, "lookAt: `eye` must differ from `target`, got { %g, %g, %g } for both",
                 eye.xyz[0], eye.xyz[1], eye.xyz[2]);
    else
        seg_fail(env,
                 "lookAt: `up` must not be parallel to the direction from `eye` to `target`, got { "
                 "%g, %g, %g }",
                 up.xyz[0], up.xyz[1], up.xyz[2]);
    seg_raise_last_error(L);
}

/* Multiplies argument 1 by `operand` in place. As in segue.graphics, the last transform added is
 * the first that is applied to a point. */
static int post_multiply(lua_State *L, seg_matrix operand) {
    seg_matrix *matrix = seg_check_matrix(L, 1);
    *matrix = check_finite_matrix(L, seg_matrix_multiply(*matrix, operand));
    lua_settop(L, 1);
    return 1;
}

static int translate_matrix(lua_State *L) {
    return post_multiply(L, seg_matrix_create_translation(seg_check_vector(L, 2)));
}
static int apply_matrix(lua_State *L) { return post_multiply(L, *seg_check_matrix(L, 2)); }

static int rotate_matrix(lua_State *L) {
    float angle = seg_check_float(L, 2);
    seg_vector axis = seg_vector_normalize(seg_check_vector(L, 3));
    luaL_argcheck(L, axis.xyz[0] != 0 || axis.xyz[1] != 0 || axis.xyz[2] != 0, 3,
                  lua_pushfstring(L,
                                  "the rotation axis must have a non-zero length, got (%s, %s, %s)",
                                  lua_tostring(L, 3), lua_tostring(L, 4), lua_tostring(L, 5)));
    return post_multiply(L, seg_matrix_create_rotation(angle, axis));
}

static int scale_matrix(lua_State *L) {
    float uniform_scale = seg_check_float(L, 2);
    return post_multiply(L, seg_matrix_create_scaling(
                                lua_isnoneornil(L, 3)
                                    ? (seg_vector){{uniform_scale, uniform_scale, uniform_scale}}
                                    : seg_check_vector(L, 2)));
}

static int reset_matrix(lua_State *L) {
    *seg_check_matrix(L, 1) = SEG_IDENTITY_MATRIX;
    lua_settop(L, 1);
    return 1;
}

static int clone_matrix(lua_State *L) { return seg_push_matrix(L, *seg_check_matrix(L, 1)); }

static int get_inverse(lua_State *L) {
    return seg_push_matrix(L, seg_matrix_invert(*seg_check_matrix(L, 1)));
}

static int multiply_matrices(lua_State *L) {
    seg_matrix left_operand = *seg_check_matrix(L, 1);
    return seg_push_matrix(L, seg_matrix_multiply(left_operand, *seg_check_matrix(L, 2)));
}

static int transform_point(lua_State *L) {
    seg_matrix matrix = *seg_check_matrix(L, 1);
    return seg_push_vector(L, seg_matrix_transform_point(matrix, seg_check_vector(L, 2)));
}

static int get_matrix(lua_State *L) {
    const seg_matrix *matrix = seg_check_matrix(L, 1);
    for (int i = 0; i < 16; i++) lua_pushnumber(L, matrix->columns[i % 4][i / 4]);
    return 16;
}

void seg_open_matrices(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"new", new_matrix},
                                         {"perspective", new_perspective_matrix},
                                         {"orthographic", new_orthographic_matrix},
                                         {"lookAt", new_look_at_matrix},
                                         {nullptr, nullptr}};
    static const luaL_Reg METHODS[] = {
        {"translate", translate_matrix}, {"rotate", rotate_matrix},
        {"scale", scale_matrix},         {"apply", apply_matrix},
        {"reset", reset_matrix},         {"clone", clone_matrix},
        {"inverse", get_inverse},        {"transformPoint", transform_point},
        {"getMatrix", get_matrix},       {nullptr, nullptr}};
    seg_add_functions(L, "matrix", FUNCTIONS);
    seg_define_type(L, &MATRIX, METHODS,
                    (const luaL_Reg[]){{"__mul", multiply_matrices}, {nullptr, nullptr}});
}
