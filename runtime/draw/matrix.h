/* 4 x 4 matrices, implemented with cglm. Coordinates are right-handed, and angles are in
 * radians. */
#ifndef SEG_DRAW_MATRIX_H
#define SEG_DRAW_MATRIX_H

#include "runtime/base/geometry.h"

typedef struct seg_matrix {
    float columns[4][4];
} seg_matrix;

typedef struct seg_vector {
    float xyz[3];
} seg_vector;

#define SEG_IDENTITY_MATRIX ((seg_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

/* Returns the matrix that applies `first` and then `second`. */
seg_matrix seg_matrix_multiply(seg_matrix second, seg_matrix first);

/* Extends the 2D transform `m` to 3D, with z multiplied by `z_scale`. */
seg_matrix seg_matrix_from_affine(seg_affine m, float z_scale);

seg_matrix seg_matrix_create_translation(seg_vector offset);
seg_matrix seg_matrix_create_scaling(seg_vector scale);
seg_matrix seg_matrix_create_rotation(float angle, seg_vector axis);
seg_matrix seg_matrix_create_perspective(float field_of_view, float aspect, float near, float far);

/* `planes` is left, right, bottom, top, near and far. */
seg_matrix seg_matrix_create_orthographic(const float planes[6]);
seg_matrix seg_matrix_create_look_at(seg_vector eye, seg_vector target, seg_vector up);

/* The result is not finite if `m` is singular. */
seg_matrix seg_matrix_invert(seg_matrix m);
seg_matrix seg_matrix_transpose(seg_matrix m);
bool seg_matrix_is_finite(const seg_matrix *m);
bool seg_matrix_is_mirroring(seg_matrix m);

/* Transforms `point` by `m`, including the perspective divide. */
seg_vector seg_matrix_transform_point(seg_matrix m, seg_vector point);

/* Writes the normal matrix of `m` to `columns`. Transformed normals are not unit length. */
void seg_matrix_compute_normal_matrix(seg_matrix m, float columns[3][3]);

/* A zero-length `vector` is returned unchanged. */
seg_vector seg_vector_normalize(seg_vector vector);

#endif
