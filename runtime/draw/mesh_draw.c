#include "runtime/draw/mesh_draw.h"

/* As in LÖVE, the z of a 2D mesh ranges from 10 (near) to -10 (far). */
constexpr float DEPTH_SCALE_2D = -0.1F;

/* Batching a 2D mesh of up to this many vertices is cheaper than a separate draw call. */
constexpr int MAX_BATCHED_VERTICES = 32;

/* A negative cutoff selects alpha masking, so the magnitude must be nonzero. */
constexpr float MIN_MASK_CUTOFF = 1e-4F;

static const seg_light AMBIENT_ONLY_LIGHT = {.ambient = {1, 1, 1}};

static uint64_t *get_depth_pass_id(seg_painter *painter) {
    seg_surface *target = painter->list.state.target;
    return target ? &target->depth_pass_id : &painter->window_depth_pass_id;
}

void seg_painter_invalidate_depth(seg_painter *painter) { *get_depth_pass_id(painter) = 0; }

seg_depth_comparison seg_get_depth_mode(const seg_mesh_state *mesh_state, bool *writes_depth) {
    *writes_depth =
        mesh_state->has_depth_mode ? mesh_state->writes_depth : mesh_state->has_projection;
    if (mesh_state->has_depth_mode) return mesh_state->depth_test;
    return mesh_state->has_projection ? SEG_COMPARE_LESS_OR_EQUAL : SEG_COMPARE_ALWAYS;
}

static void set_matrices_3d(const seg_painter *painter, const seg_affine *m, seg_mesh_draw *draw) {
    const seg_mesh_state *mesh_state = &painter->style.mesh_state;
    seg_point half_size = {painter->list.state.logical_size.x / 2,
                           painter->list.state.logical_size.y / 2};
    seg_affine from_clip = seg_affine_compose(
        m, &(seg_affine){half_size.x, 0, 0, -half_size.y, half_size.x, half_size.y});
    draw->world = mesh_state->world;
    draw->to_pixels =
        seg_matrix_multiply(seg_matrix_from_affine(from_clip, 1),
                            seg_matrix_multiply(mesh_state->projection, mesh_state->view));
}

static void set_matrices_2d(const seg_painter *painter, const seg_affine *m, seg_mesh_draw *draw) {
    seg_affine to_logical = seg_affine_invert(&painter->base_transform);
    draw->world = seg_matrix_from_affine(seg_affine_compose(&to_logical, m), 1);
    draw->to_pixels = seg_matrix_from_affine(painter->base_transform, DEPTH_SCALE_2D);
}

static seg_cull_mode get_cull_mode(const seg_mesh_state *mesh_state, const seg_submesh *submesh,
                                   const seg_matrix *world) {
    seg_cull_mode cull = mesh_state->has_cull_mode  ? mesh_state->cull_mode
                         : submesh->is_single_sided ? SEG_CULL_BACK
                                                    : SEG_CULL_NONE;
    if (cull == SEG_CULL_NONE) return cull;
    /* A mirroring transform reverses a model's winding; compensate, so that its outer faces stay
     * visible. */
    bool is_winding_reversed = mesh_state->is_front_clockwise !=
                               (submesh->local_transform && seg_matrix_is_mirroring(*world));
    return is_winding_reversed == (cull == SEG_CULL_BACK) ? SEG_CULL_FRONT : SEG_CULL_BACK;
}

static const seg_mesh_vertex *get_vertex(const seg_submesh *submesh, uint32_t element_index) {
    const seg_geometry *geometry = submesh->geometry;
    element_index += submesh->first_element;
    return &geometry->vertices
                .items[geometry->indices.count ? geometry->indices.items[element_index]
                                               : element_index];
}

/* Quads interpolate premultiplied colors, which matches a mesh draw only if all vertex alphas are
 * equal. */
static bool can_batch_as_quads(const seg_painter *painter, const seg_submesh *submesh) {
    const seg_draw_style *style = &painter->style;
    const seg_mesh_state *mesh_state = &style->mesh_state;
    if (submesh->element_count > MAX_BATCHED_VERTICES || submesh->element_count < 3 ||
        submesh->local_transform || submesh->primitive == SEG_PRIMITIVE_POINTS || style->program ||
        style->is_premultiplied || mesh_state->has_projection || mesh_state->has_depth_mode ||
        mesh_state->has_light || mesh_state->cull_mode)
        return false;
    for (uint32_t i = 0; i < submesh->element_count; i++)
        if (get_vertex(submesh, i)->color[3] != get_vertex(submesh, 0)->color[3] ||
            get_vertex(submesh, i)->position[2] != 0)
            return false;
    return true;
}

static uint8_t multiply_unorm8(unsigned a, unsigned b) { return (uint8_t)((a * b + 127) / 255); }

static bool paint_as_quads(seg_painter *painter, const seg_submesh *submesh, const seg_affine *m) {
    seg_surface *surface =
        submesh->surface ? submesh->surface : seg_painter_get_white_texel_surface(painter);
    if (!surface) return false;
    seg_vertex vertices[MAX_BATCHED_VERTICES];
    seg_rgba tint = painter->style.rgba;
    unsigned alpha = get_vertex(submesh, 0)->color[3];
    tint = (seg_rgba){multiply_unorm8(tint.r, alpha), multiply_unorm8(tint.g, alpha),
                      multiply_unorm8(tint.b, alpha), multiply_unorm8(tint.a, alpha)};
    for (uint32_t i = 0; i < submesh->element_count; i++) {
        const seg_mesh_vertex *vertex = get_vertex(submesh, i);
        seg_point position = seg_affine_apply(m, vertex->position[0], vertex->position[1]);
        seg_point texel =
            submesh->surface ? (seg_point){vertex->uv[0], vertex->uv[1]} : surface->white_uv;
        vertices[i] = (seg_vertex){position.x,
                                   position.y,
                                   texel.x,
                                   texel.y,
                                   {multiply_unorm8(tint.r, vertex->color[0]),
                                    multiply_unorm8(tint.g, vertex->color[1]),
                                    multiply_unorm8(tint.b, vertex->color[2]), tint.a}};
    }
    /* A fan or strip uses one quad per two triangles. With an odd triangle count, the last quad's
     * second triangle is degenerate. */
    bool is_triangle_list = submesh->primitive == SEG_PRIMITIVE_TRIANGLES;
    uint32_t quad_count =
        is_triangle_list ? submesh->element_count / 3 : (submesh->element_count - 1) / 2;
    seg_quad *quad =
        seg_draw_list_add_quads(&painter->list, surface,
                                submesh->surface ? submesh->filter : SEG_FILTER_EITHER, quad_count);
    for (uint32_t i = 0; quad && i < quad_count; i++) {
        const seg_vertex *triangle = vertices + (is_triangle_list ? 3 * i : 2 * i);
        const seg_vertex *last_vertex =
            is_triangle_list || 2 * i + 3 >= submesh->element_count ? triangle + 2 : triangle + 3;
        quad[i] = submesh->primitive == SEG_PRIMITIVE_STRIP
                      ? (seg_quad){{triangle[1], triangle[0], triangle[2], *last_vertex}}
                      : (seg_quad){{is_triangle_list ? triangle[0] : vertices[0], triangle[1],
                                    triangle[2], *last_vertex}};
    }
    return quad != nullptr;
}

bool seg_paint_submesh(seg_painter *painter, const seg_submesh *submesh, const seg_affine *m) {
    if (can_batch_as_quads(painter, submesh)) return paint_as_quads(painter, submesh, m);
    const seg_mesh_state *mesh_state = &painter->style.mesh_state;
    seg_mesh_draw draw = {.geometry = submesh->geometry,
                          .light = mesh_state->has_light ? mesh_state->light : AMBIENT_ONLY_LIGHT,
                          .alpha_cutoff = submesh->alpha_cutoff,
                          .first_element = submesh->first_element,
                          .element_count = submesh->element_count,
                          .primitive = submesh->primitive};
    (mesh_state->has_projection ? set_matrices_3d : set_matrices_2d)(painter, m, &draw);
    if (submesh->local_transform)
        draw.world = seg_matrix_multiply(draw.world, *submesh->local_transform);
    for (int i = 0; i < 4; i++)
        draw.color[i] = submesh->color[i] * seg_clamp(painter->style.color[i], 0, 1);
    if (submesh->is_alpha_masked)
        draw.alpha_cutoff = -fmaxf(submesh->alpha_cutoff * draw.color[3], MIN_MASK_CUTOFF);
    bool writes_depth;
    draw.depth_test = seg_get_depth_mode(mesh_state, &writes_depth);
    draw.writes_depth = writes_depth;
    draw.cull_mode = get_cull_mode(mesh_state, submesh, &draw.world);

    if (seg_mesh_draw_uses_depth(&draw) && *get_depth_pass_id(painter) != painter->pass_id) {
        if (!seg_draw_list_add_depth_clear(&painter->list)) return false;
        *get_depth_pass_id(painter) = painter->pass_id;
    }
    seg_surface *surface =
        submesh->surface ? submesh->surface : seg_painter_get_white_surface(painter);
    return surface && seg_draw_list_add_mesh(&painter->list, &draw, surface, submesh->filter);
}
