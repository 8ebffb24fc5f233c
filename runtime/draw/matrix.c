#include "runtime/draw/matrix.h"

/* Matrices are stored in Lua userdata and packed arrays, which are not aligned for SIMD. */
#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

seg_matrix seg_matrix_multiply(seg_matrix second, seg_matrix first) {
    seg_matrix product;
    glm_mat4_mul(second.columns, first.columns, product.columns);
    return product;
}

seg_matrix seg_matrix_from_affine(seg_affine m, float z_scale) {
    return (seg_matrix){{{m.a, m.b, 0, 0}, {m.c, m.d, 0, 0}, {0, 0, z_scale, 0}, {m.x, m.y, 0, 1}}};
}

seg_matrix seg_matrix_create_translation(seg_vector offset) {
    seg_matrix m;
    glm_translate_make(m.columns, offset.xyz);
    return m;
}

seg_matrix seg_matrix_create_scaling(seg_vector scale) {
    seg_matrix m;
    glm_scale_make(m.columns, scale.xyz);
    return m;
}

seg_matrix seg_matrix_create_rotation(float angle, seg_vector axis) {
    seg_matrix m;
    glm_rotate_make(m.columns, angle, axis.xyz);
    return m;
}

seg_matrix seg_matrix_create_perspective(float field_of_view, float aspect, float near, float far) {
    seg_matrix m;
    glm_perspective(field_of_view, aspect, near, far, m.columns);
    return m;
}

seg_matrix seg_matrix_create_orthographic(const float planes[6]) {
    seg_matrix m;
    glm_ortho(planes[0], planes[1], planes[2], planes[3], planes[4], planes[5], m.columns);
    return m;
}

seg_matrix seg_matrix_create_look_at(seg_vector eye, seg_vector target, seg_vector up) {
    seg_matrix m;
    glm_lookat(eye.xyz, target.xyz, up.xyz, m.columns);
    return m;
}

seg_matrix seg_matrix_invert(seg_matrix m) {
    seg_matrix inverse;
    glm_mat4_inv(m.columns, inverse.columns);
    return inverse;
}

seg_matrix seg_matrix_transpose(seg_matrix m) {
    glm_mat4_transpose(m.columns);
    return m;
}

bool seg_matrix_is_finite(const seg_matrix *m) {
    for (int i = 0; i < 16; i++)
        if (!isfinite(m->columns[i / 4][i % 4])) return false;
    return true;
}

bool seg_matrix_is_mirroring(seg_matrix m) { return glm_mat4_det(m.columns) < 0; }

seg_vector seg_matrix_transform_point(seg_matrix m, seg_vector point) {
    vec4 transformed;
    glm_mat4_mulv(m.columns, (vec4){point.xyz[0], point.xyz[1], point.xyz[2], 1}, transformed);
    glm_vec3_divs(transformed, transformed[3], point.xyz);
    return point;
}

/* Uses the cofactor matrix, which, unlike the inverse, also exists for a singular matrix. */
void seg_matrix_compute_normal_matrix(seg_matrix m, float columns[3][3]) {
    float max_length = 0;
    for (int i = 0; i < 3; i++) {
        glm_vec3_cross(m.columns[(i + 1) % 3], m.columns[(i + 2) % 3], columns[i]);
        max_length = fmaxf(max_length, glm_vec3_norm(columns[i]));
    }
    if (max_length > 0)
        glm_mat3_scale(columns, (seg_matrix_is_mirroring(m) ? -1.0F : 1.0F) / max_length);
}

seg_vector seg_vector_normalize(seg_vector vector) {
    glm_vec3_normalize(vector.xyz);
    return vector;
}
