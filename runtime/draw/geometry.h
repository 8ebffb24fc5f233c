/* The vertices and indices of a mesh or submesh, which a backend stores in GPU buffers. */
#ifndef SEG_DRAW_GEOMETRY_H
#define SEG_DRAW_GEOMETRY_H

#include "runtime/base/memory.h"
#include "runtime/draw/resource.h"

constexpr int SEG_MAX_VERTICES = 1 << 22;
constexpr int SEG_MAX_INDICES = 3 << 22;

typedef struct seg_mesh_vertex {
    float position[3], uv[2];
    float normal[3];  /* a zero normal disables lighting */
    uint8_t color[4]; /* straight alpha */
} seg_mesh_vertex;

typedef struct seg_geometry {
    seg_gpu_resource resource;
    SEG_ARRAY(seg_mesh_vertex) vertices;
    SEG_ARRAY(uint32_t) indices; /* if empty, the vertices are drawn in order */
    uint64_t version, gpu_version;
    uint64_t
        list_generation; /* the generation of the last draw list that referenced this geometry */
} seg_geometry;

/* Vertex colors are initialized to white, and other attributes to zero. The caller must fill the
 * indices. */
[[nodiscard]] seg_geometry *seg_geometry_new(seg_env *env, size_t vertex_count, size_t index_count);
void seg_geometry_free(seg_env *env, seg_geometry *geometry);

/* Returns the index count, or the vertex count if `geometry` has no indices. */
static inline size_t seg_geometry_get_element_count(const seg_geometry *geometry) {
    return geometry->indices.count ? geometry->indices.count : geometry->vertices.count;
}

static inline size_t seg_geometry_get_size_bytes(const seg_geometry *geometry) {
    return geometry->vertices.count * sizeof(seg_mesh_vertex) +
           geometry->indices.count * sizeof(uint32_t);
}

#endif
