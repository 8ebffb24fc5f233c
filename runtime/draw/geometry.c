#include "runtime/draw/geometry.h"

seg_geometry *seg_geometry_new(seg_env *env, size_t vertex_count, size_t index_count) {
    if (vertex_count > SEG_MAX_VERTICES) {
        seg_fail(env, "%zu vertices exceed the limit of %d per mesh", vertex_count,
                 SEG_MAX_VERTICES);
        return nullptr;
    }
    if (index_count > SEG_MAX_INDICES) {
        seg_fail(env, "%zu indices exceed the limit of %d per mesh", index_count, SEG_MAX_INDICES);
        return nullptr;
    }
    seg_geometry *geometry = seg_alloc(env, sizeof *geometry);
    if (!geometry) return nullptr;
    if (!SEG_ARRAY_RESERVE(env, geometry->vertices, vertex_count) ||
        !SEG_ARRAY_RESERVE(env, geometry->indices, index_count)) {
        seg_geometry_free(env, geometry);
        return nullptr;
    }
    geometry->resource.kind = SEG_RESOURCE_GEOMETRY;
    geometry->vertices.count = vertex_count;
    geometry->indices.count = index_count;
    for (size_t i = 0; i < vertex_count; i++)
        geometry->vertices.items[i] = (seg_mesh_vertex){.color = {0xFF, 0xFF, 0xFF, 0xFF}};
    return geometry;
}

void seg_geometry_free(seg_env *env, seg_geometry *geometry) {
    SEG_ARRAY_RELEASE(env, geometry->vertices);
    SEG_ARRAY_RELEASE(env, geometry->indices);
    seg_free(env, geometry);
}
