#include "runtime/draw/stroke.h"

#include "runtime/draw/coverage_masks.h"

/* A miter longer than this many line widths is dropped, so that a sharp angle produces no spike. */
constexpr float MITER_LIMIT = 10;

/* A fraction of the line width. */
constexpr float DUPLICATE_POINT_TOLERANCE = 0.001F;

/* In pixels. The ends of a narrower line are too short to show aliasing. */
constexpr float MIN_CAPPED_WIDTH = 3;

/* The appearance of a line perpendicular to its direction. */
typedef struct line_profile {
    seg_line_mask mask;
    seg_filter filter;
    seg_rgba color;
    float half_width;      /* from the center line to a quad's edge, in local units */
    float cap_half_length; /* half the length over which an open end fades out, or 0 */
} line_profile;

static bool is_same_point(seg_point a, seg_point b, float tolerance) {
    return fabsf(a.x - b.x) <= tolerance && fabsf(a.y - b.y) <= tolerance;
}

size_t seg_remove_duplicate_points(seg_point *points, size_t point_count, float tolerance,
                                   bool *is_closed) {
    size_t unique_count = point_count > 0;
    for (size_t i = 1; i < point_count; i++)
        if (!is_same_point(points[i], points[unique_count - 1], tolerance))
            points[unique_count++] = points[i];
    if (unique_count <= 2 || !is_same_point(points[0], points[unique_count - 1], tolerance))
        return unique_count;
    if (is_closed) *is_closed = true;
    return unique_count - 1;
}

static seg_rgba scale_color(seg_rgba color, float factor) {
    return (seg_rgba){
        (uint8_t)((float)color.r * factor + 0.5F), (uint8_t)((float)color.g * factor + 0.5F),
        (uint8_t)((float)color.b * factor + 0.5F), (uint8_t)((float)color.a * factor + 0.5F)};
}

/* An anti-aliased line fades out over 1 pixel at each edge. A line narrower than 1 pixel is drawn 1
 * pixel wide with reduced alpha. */
static bool compute_profile(seg_painter *painter, line_profile *profile) {
    const seg_affine *m = &painter->transform;
    float width = painter->style.line_width, scale = sqrtf(fabsf(m->a * m->d - m->b * m->c));
    float pixel_width = width * scale;
    profile->color = painter->style.rgba;
    if (!seg_painter_is_antialiasing(painter) || !(pixel_width > 0 && pixel_width < INFINITY)) {
        seg_surface *surface = seg_painter_get_white_texel_surface(painter);
        if (!surface) return false;
        seg_point white_uv = surface->white_uv;
        *profile = (line_profile){{surface, white_uv.x, white_uv.x, white_uv.y},
                                  SEG_FILTER_EITHER,
                                  profile->color,
                                  width / 2};
        return true;
    }
    if (!seg_get_line_mask(painter, pixel_width, &profile->mask)) return false;
    if (pixel_width < 1) profile->color = scale_color(profile->color, pixel_width);
    float texel_size = (pixel_width < 1 ? 1 : pixel_width / profile->mask.texel_count) / scale;
    profile->filter = SEG_FILTER_LINEAR;
    profile->half_width = (profile->mask.texel_count + 1) * texel_size / 2;
    profile->cap_half_length = pixel_width < MIN_CAPPED_WIDTH ? 0 : 0.5F / scale;
    return true;
}

/* One end of a line segment. */
typedef struct cross_section {
    seg_point position, miter;
    bool is_transparent;
} cross_section;

static inline void set_segment_quad(seg_quad *quad, const seg_affine *m,
                                    const line_profile *profile, const cross_section ends[2]) {
    const seg_line_mask *mask = &profile->mask;
    for (int i = 0; i < 2; i++) {
        seg_point position = seg_affine_apply(m, ends[i].position.x, ends[i].position.y);
        float x = ends[i].miter.x * profile->half_width, y = ends[i].miter.y * profile->half_width;
        seg_point offset = {m->a * x + m->c * y, m->b * x + m->d * y};
        float v = ends[i].is_transparent ? mask->transparent_v : mask->opaque_v;
        quad->corners[i] = (seg_vertex){position.x + offset.x, position.y + offset.y, mask->left_u,
                                        v, profile->color};
        quad->corners[3 - i] = (seg_vertex){position.x - offset.x, position.y - offset.y,
                                            mask->right_u, v, profile->color};
    }
}

/* Moves the open `end` inward by half a pixel, and returns the transparent cross section that it
 * fades out to. */
static cross_section create_cap(cross_section *end, float outward_distance) {
    seg_point step = {-end->miter.y * outward_distance, end->miter.x * outward_distance};
    cross_section cap_end = {
        {end->position.x + step.x, end->position.y + step.y}, end->miter, true};
    end->position = (seg_point){end->position.x - step.x, end->position.y - step.y};
    return cap_end;
}

bool seg_stroke_polyline(seg_painter *painter, seg_point *points, size_t point_count,
                         bool is_closed) {
    point_count = seg_remove_duplicate_points(
        points, point_count, painter->style.line_width * DUPLICATE_POINT_TOLERANCE, &is_closed);
    if (point_count < 2) return true;
    is_closed = is_closed && point_count > 2;
    line_profile profile;
    if (!compute_profile(painter, &profile)) return false;
    const seg_affine m = painter->transform;
    bool has_caps = !is_closed && profile.cap_half_length > 0;
    size_t segment_count = is_closed ? point_count : point_count - 1;
    seg_quad *quad = seg_draw_list_add_quads(&painter->list, profile.mask.surface, profile.filter,
                                             segment_count + (has_caps ? 2 : 0));
    if (!quad) return false;

    seg_point normal = seg_compute_normal(points[0], points[1]);
    seg_point previous_normal =
        is_closed ? seg_compute_normal(points[point_count - 1], points[0]) : normal;
    for (size_t i = 0; i < segment_count; i++) {
        size_t end_index = i + 1 < point_count ? i + 1 : 0,
               following_index = end_index + 1 < point_count ? end_index + 1 : 0;
        seg_point next_normal = is_closed || following_index != 0
                                    ? seg_compute_normal(points[end_index], points[following_index])
                                    : normal;
        cross_section ends[2] = {
            {points[i], seg_compute_miter(normal, previous_normal, MITER_LIMIT)},
            {points[end_index], seg_compute_miter(normal, next_normal, MITER_LIMIT)}};
        for (int j = 0; has_caps && j < 2; j++) {
            if (i != (j ? segment_count - 1 : 0)) continue;
            cross_section cap_end =
                create_cap(&ends[j], j ? profile.cap_half_length : -profile.cap_half_length);
            set_segment_quad(quad++, &m, &profile, (cross_section[]){ends[j], cap_end});
        }
        set_segment_quad(quad++, &m, &profile, ends);
        previous_normal = normal;
        normal = next_normal;
    }
    return true;
}
