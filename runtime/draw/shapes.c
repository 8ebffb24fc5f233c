#include "runtime/draw/shapes.h"

#include "runtime/draw/rounded_shapes.h"
#include "runtime/draw/stroke.h"

/* The maximum distance between a chord and its arc, in pixels. */
constexpr float FLATNESS_TOLERANCE = 0.2F;

constexpr float DUPLICATE_POINT_TOLERANCE = 0.01F;
constexpr float FRINGE_MITER_LIMIT = 4;

constexpr int MIN_AUTO_SEGMENTS = 8;
constexpr int MAX_AUTO_SEGMENTS = 512;

/* Draws a triangle fan around `points[0]`, with two triangles per quad. `points` are in pixels. */
static bool fill_fan(seg_painter *painter, const seg_point *points, size_t point_count) {
    seg_point white_uv;
    seg_quad *quad = seg_painter_add_solid_quads(painter, (point_count - 1) / 2, &white_uv);
    if (!quad) return false;
    const seg_rgba color = painter->style.rgba;
    for (size_t i = 1; i + 1 < point_count; i += 2, quad++) {
        size_t indices[4] = {0, i, i + 1, i + 2 < point_count ? i + 2 : i + 1};
        for (int corner = 0; corner < 4; corner++) {
            seg_point point = points[indices[corner]];
            quad->corners[corner] = (seg_vertex){point.x, point.y, white_uv.x, white_uv.y, color};
        }
    }
    return true;
}

/* Returns twice the polygon's area, which is positive if `points` are clockwise on screen. */
static float compute_signed_area(const seg_point *points, size_t point_count) {
    float area = 0;
    for (size_t i = 1; i + 1 < point_count; i++)
        area += (points[i].x - points[0].x) * (points[i + 1].y - points[0].y) -
                (points[i + 1].x - points[0].x) * (points[i].y - points[0].y);
    return area;
}

/* Draws a 1-pixel anti-aliasing fringe that fades outward, and moves `points` to its inner edge. */
static bool feather_edges(seg_painter *painter, seg_point *points, size_t point_count) {
    float area = compute_signed_area(points, point_count), perimeter = 0;
    seg_point white_uv;
    seg_quad *quads = seg_painter_add_solid_quads(painter, point_count, &white_uv);
    if (!quads) return false;
    for (size_t i = 0; i < point_count; i++)
        perimeter += seg_compute_distance(points[i], points[i + 1 < point_count ? i + 1 : 0]);
    /* Narrow the fringe of a thin shape, so that its inner edges do not cross. */
    float half_width = copysignf(fminf(0.5F, fabsf(area) / 2 / perimeter), area);
    seg_point first_point = points[0],
              previous_normal = seg_compute_normal(points[point_count - 1], first_point);
    for (size_t i = 0; i < point_count; i++) {
        seg_point point = points[i],
                  next_normal =
                      seg_compute_normal(point, i + 1 < point_count ? points[i + 1] : first_point);
        seg_point miter = seg_compute_miter(previous_normal, next_normal, FRINGE_MITER_LIMIT);
        points[i] = (seg_point){point.x - miter.x * half_width, point.y - miter.y * half_width};
        seg_vertex inner_vertex = {points[i].x, points[i].y, white_uv.x, white_uv.y,
                                   painter->style.rgba};
        seg_vertex outer_vertex = {point.x + miter.x * half_width, point.y + miter.y * half_width,
                                   white_uv.x, white_uv.y};
        seg_quad *previous_quad = &quads[i ? i - 1 : point_count - 1];
        quads[i].corners[0] = previous_quad->corners[1] = inner_vertex;
        quads[i].corners[3] = previous_quad->corners[2] = outer_vertex;
        previous_normal = next_normal;
    }
    return true;
}

static bool fill_polygon(seg_painter *painter, seg_point *points, size_t point_count) {
    bool is_antialiased = seg_painter_is_antialiasing(painter);
    const seg_affine m = painter->transform;
    for (size_t i = 0; i < point_count; i++)
        points[i] = seg_affine_apply(&m, points[i].x, points[i].y);
    if (is_antialiased)
        point_count =
            seg_remove_duplicate_points(points, point_count, DUPLICATE_POINT_TOLERANCE, nullptr);
    if (point_count < 3) return true;
    return (!is_antialiased || feather_edges(painter, points, point_count)) &&
           fill_fan(painter, points, point_count);
}

static bool paint_points(seg_painter *painter, seg_shape_mode mode, seg_point *points,
                         size_t point_count) {
    if (mode == SEG_SHAPE_FILL) return fill_polygon(painter, points, point_count);
    return seg_stroke_polyline(painter, points, point_count, mode == SEG_SHAPE_OUTLINE);
}

bool seg_paint_path(seg_painter *painter, seg_shape_mode mode) {
    return paint_points(painter, mode, painter->path.items, painter->path.count);
}

bool seg_paint_rectangle(seg_painter *painter, seg_shape_mode mode, seg_rect rect) {
    const seg_affine *m = &painter->transform;
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    if (mode != SEG_SHAPE_FILL || m->b != 0 || m->c != 0) {
        seg_point corners[] = {
            {rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}};
        return paint_points(painter, mode, corners, SEG_ELEMENT_COUNT(corners));
    }
    /* Axis-aligned edges are not anti-aliased, so that adjacent tiles and panels have no seams at
     * any scale. */
    seg_point white_uv, top_left = seg_affine_apply(m, rect.x, rect.y),
                        bottom_right = seg_affine_apply(m, right, bottom);
    seg_quad *quad = seg_painter_add_solid_quads(painter, 1, &white_uv);
    if (!quad) return false;
    seg_rgba color = painter->style.rgba;
    seg_quad_set_rect(quad, (seg_vertex){top_left.x, top_left.y, white_uv.x, white_uv.y, color},
                      (seg_vertex){bottom_right.x, bottom_right.y, white_uv.x, white_uv.y, color});
    return true;
}

static int get_segment_count(const seg_painter *painter, const seg_arc *arc) {
    if (arc->segment_count > 0) return arc->segment_count;
    seg_point scale = seg_affine_get_scale(&painter->transform);
    float pixel_radius = fmaxf(fabsf(arc->radius.x) * scale.x, fabsf(arc->radius.y) * scale.y);
    float circle_segment_count =
        seg_clamp((float)SEG_PI * sqrtf(pixel_radius / (2 * FLATNESS_TOLERANCE)), MIN_AUTO_SEGMENTS,
                  MAX_AUTO_SEGMENTS);
    float circle_fraction = fabsf(arc->end_angle - arc->start_angle) / (float)(2 * SEG_PI);
    return seg_round(
        seg_clamp(ceilf(circle_segment_count * circle_fraction), 1, MAX_AUTO_SEGMENTS));
}

/* Appends the points of `arc` to `painter->path`, including both endpoints. */
static bool append_arc(seg_painter *painter, const seg_arc *arc) {
    int segment_count = get_segment_count(painter, arc);
    if (!SEG_ARRAY_RESERVE(painter->env, painter->path, (size_t)segment_count + 1)) return false;
    float step_angle = (arc->end_angle - arc->start_angle) / (float)segment_count;
    double step_cos = cosf(step_angle), step_sin = sinf(step_angle), x = cosf(arc->start_angle),
           y = sinf(arc->start_angle);
    for (int i = 0; i <= segment_count; i++) {
        painter->path.items[painter->path.count++] = (seg_point){
            arc->center.x + arc->radius.x * (float)x, arc->center.y + arc->radius.y * (float)y};
        double next_x = x * step_cos - y * step_sin;
        y = x * step_sin + y * step_cos;
        x = next_x;
    }
    return true;
}

bool seg_paint_rounded_rectangle(seg_painter *painter, seg_shape_mode mode, seg_rect rect,
                                 seg_point radius, int segment_count) {
    if (!(radius.x > 0 && radius.y > 0)) return seg_paint_rectangle(painter, mode, rect);
    seg_point half_size = {fabsf(rect.width) / 2, fabsf(rect.height) / 2};
    seg_point center = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    seg_arc corner = {.radius = {fminf(radius.x, half_size.x), fminf(radius.y, half_size.y)},
                      .segment_count = segment_count};
    float scale = seg_get_round_mask_scale(painter, mode, corner.radius, segment_count);
    seg_point corner_offset = {half_size.x - corner.radius.x, half_size.y - corner.radius.y};
    if (scale > 0)
        return seg_paint_round_mask(painter, mode,
                                    (seg_rect){center.x - corner_offset.x,
                                               center.y - corner_offset.y, 2 * corner_offset.x,
                                               2 * corner_offset.y},
                                    corner.radius.x, scale);
    static const seg_point CORNER_SIGNS[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    painter->path.count = 0;
    for (int i = 0; i < 4; i++) {
        corner.center = (seg_point){center.x + CORNER_SIGNS[i].x * corner_offset.x,
                                    center.y + CORNER_SIGNS[i].y * corner_offset.y};
        corner.start_angle = (float)(i * SEG_PI / 2);
        corner.end_angle = (float)((i + 1) * SEG_PI / 2);
        if (!append_arc(painter, &corner)) return false;
    }
    return seg_paint_path(painter, mode);
}

bool seg_paint_ellipse(seg_painter *painter, seg_shape_mode mode, seg_point center,
                       seg_point radius, int segment_count) {
    float scale = seg_get_round_mask_scale(painter, mode, radius, segment_count);
    if (scale > 0)
        return seg_paint_round_mask(painter, mode, (seg_rect){center.x, center.y}, radius.x, scale);
    painter->path.count = 0;
    if (!append_arc(painter, &(seg_arc){center, radius, 0, (float)(2 * SEG_PI), segment_count}))
        return false;
    painter->path.count--;
    return seg_paint_path(painter, mode);
}

bool seg_paint_arc(seg_painter *painter, seg_shape_mode mode, seg_arc_type type, seg_arc arc) {
    if (arc.start_angle == arc.end_angle) return true;
    if (fabsf(arc.end_angle - arc.start_angle) >= (float)(2 * SEG_PI))
        return seg_paint_ellipse(painter, mode, arc.center, arc.radius, arc.segment_count);
    painter->path.count = 0;
    if (type == SEG_ARC_PIE && !SEG_ARRAY_APPEND(painter->env, painter->path, arc.center))
        return false;
    if (!append_arc(painter, &arc)) return false;
    bool is_open = mode != SEG_SHAPE_FILL && type == SEG_ARC_OPEN;
    return seg_paint_path(painter, is_open ? SEG_SHAPE_OPEN_LINE : mode);
}
