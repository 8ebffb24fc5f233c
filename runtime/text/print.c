#include "runtime/text/print.h"

/* Above MAX_EM_PIXELS a glyph would not fit in an atlas page, so it is magnified instead. */
constexpr float MIN_EM_PIXELS = 1;
constexpr float MAX_EM_PIXELS = 1400;

/* Rounds a script's scale up to one of 8 steps per doubling, so that smoothly growing text is not
 * rasterized again in each frame. The glyphs are then slightly minified, never magnified. */
static float choose_raster_scale(float scale, float display_scale, float font_size) {
    if (scale != display_scale) {
        int exponent;
        float fraction = frexpf(scale / display_scale, &exponent);
        scale = display_scale * ldexpf(ceilf(fraction * 16 - 0.01F) / 16, exponent);
    }
    float em_pixels = scale * font_size;
    if (em_pixels >= MIN_EM_PIXELS && em_pixels <= MAX_EM_PIXELS) return scale;
    return seg_clamp(em_pixels, MIN_EM_PIXELS, MAX_EM_PIXELS) / font_size;
}

static inline seg_rasterized_glyph translate_glyph(const seg_rasterized_glyph *rasterized,
                                                   const seg_layout_glyph *glyph, float x_offset,
                                                   seg_point scale) {
    float x =
        (float)seg_round(((scale.x == 1 ? glyph->x : glyph->subpixel_x) + x_offset) * scale.x);
    float y = (float)seg_round(glyph->y * scale.y);
    return (seg_rasterized_glyph){rasterized->x0 + x, rasterized->y0 + y, rasterized->u0,
                                  rasterized->v0,     rasterized->x1 + x, rasterized->y1 + y,
                                  rasterized->u1,     rasterized->v1,     rasterized->surface,
                                  glyph->byte_offset};
}

static bool compute_glyph_quads(seg_layout *layout, seg_text_cache *cache, seg_atlas *atlas,
                                const seg_font *font, seg_point scale) {
    seg_font_chain chain;
    chain.items[0] = (seg_sized_face){font->face, font->size};
    chain.count = 1;
    uint32_t positioned_count = 0;
    size_t digit_index = 0;
    layout->atlas_generation = layout->positioned_count = 0;
    layout->has_single_surface = true;
    for (size_t i = 0; i < layout->glyph_count; i++) {
        const seg_layout_glyph *glyph = &layout->glyphs[i];
        if (glyph->font_index >= chain.count)
            seg_fallbacks_build_chain(&cache->layout_context.shaper.fallbacks, font, &chain);
        seg_sized_face sized_face = chain.items[glyph->font_index];
        const seg_rasterized_glyph *rasterized = seg_rasterizer_get_glyph(
            &cache->rasterizer, atlas, sized_face.face, glyph->id,
            (seg_point){sized_face.size * scale.x, sized_face.size * scale.y});
        if (!rasterized) return false;
        float x_offset = 0;
        if (digit_index < layout->digit_count && layout->digits[digit_index].glyph_index == i) {
            x_offset = layout->digits[digit_index].x_offset;
            layout->digits[digit_index++].positioned_index =
                rasterized->surface ? positioned_count : UINT32_MAX;
        }
        if (!rasterized->surface) continue;
        layout->positioned_glyphs[positioned_count++] =
            translate_glyph(rasterized, glyph, x_offset, scale);
        layout->has_single_surface &= rasterized->surface == layout->positioned_glyphs[0].surface;
    }
    layout->positioned_count = positioned_count;
    layout->atlas_generation = atlas->generation;
    layout->raster_scale = scale;
    return true;
}

/* Substitutes the digits of `text` into a shared `layout`. If a positioned glyph cannot be replaced
 * in place, invalidates the placement of the entire layout. */
static void update_digits(seg_layout *layout, seg_text_cache *cache, seg_atlas *atlas,
                          const seg_font *font, const seg_text *text) {
    seg_point scale = layout->raster_scale,
              em_pixels = {font->size * scale.x, font->size * scale.y};
    for (size_t i = 0; i < layout->digit_count; i++) {
        seg_digit_slot *digit = &layout->digits[i];
        seg_layout_glyph *glyph = &layout->glyphs[digit->glyph_index];
        int value = text->bytes[glyph->byte_offset] - '0';
        uint16_t id = font->face->digits[value].glyph_id;
        if (glyph->id == id) continue;
        glyph->id = id;
        digit->x_offset = font->face->digits[value].x_offset * font->size;
        if (layout->atlas_generation != atlas->generation) continue;
        const seg_rasterized_glyph *rasterized =
            seg_rasterizer_get_glyph(&cache->rasterizer, atlas, font->face, id, em_pixels);
        if (rasterized && digit->positioned_index != UINT32_MAX &&
            rasterized->surface == layout->positioned_glyphs[digit->positioned_index].surface)
            layout->positioned_glyphs[digit->positioned_index] =
                translate_glyph(rasterized, glyph, digit->x_offset, scale);
        else
            layout->atlas_generation = 0;
    }
}

static bool is_unscaled(const seg_affine *transform) {
    return transform->b == 0 && transform->c == 0 && fabsf(transform->a - 1) < 1e-5F &&
           fabsf(transform->d - 1) < 1e-5F;
}

/* Maps one texel to one pixel. */
static bool emit_pixel_aligned_quads(seg_painter *painter, const seg_layout *layout, float x,
                                     float y) {
    seg_draw_list *list = &painter->list;
    const seg_rgba color = painter->style.rgba;
    size_t batch_size = layout->has_single_surface ? layout->positioned_count : 1;
    for (size_t first = 0; first < layout->positioned_count; first += batch_size) {
        const seg_rasterized_glyph *glyph = &layout->positioned_glyphs[first];
        seg_quad *quad =
            seg_draw_list_add_quads(list, glyph->surface, SEG_FILTER_EITHER, batch_size);
        if (!quad) return false;
        for (size_t i = 0; i < batch_size; i++, glyph++)
            seg_quad_set_rect(
                quad++, (seg_vertex){glyph->x0 + x, glyph->y0 + y, glyph->u0, glyph->v0, color},
                (seg_vertex){glyph->x1 + x, glyph->y1 + y, glyph->u1, glyph->v1, color});
    }
    return true;
}

/* Includes half a texel of each cell's transparent border, where a filtered glyph fades out. */
static bool emit_transformed_quads(seg_painter *painter, const seg_layout *layout,
                                   const seg_affine *transform) {
    for (size_t i = 0; i < layout->positioned_count; i++) {
        const seg_rasterized_glyph *glyph = &layout->positioned_glyphs[i];
        float half_texel = 0.5F / (float)glyph->surface->width;
        seg_surface_region region = {glyph->surface,
                                     0,
                                     glyph->u0 - half_texel,
                                     glyph->v0 - half_texel,
                                     glyph->u1 + half_texel,
                                     glyph->v1 + half_texel,
                                     false};
        seg_point corner = seg_affine_apply(transform, glyph->x0 - 0.5F, glyph->y0 - 0.5F);
        seg_affine glyph_transform = {transform->a, transform->b, transform->c,
                                      transform->d, corner.x,     corner.y};
        seg_point size = {glyph->x1 - glyph->x0 + 1, glyph->y1 - glyph->y0 + 1};
        if (!seg_paint_region(painter, &region, SEG_FILTER_LINEAR, size, &glyph_transform))
            return false;
    }
    return true;
}

static const seg_color_span *find_span(const seg_text *text, uint32_t byte_offset) {
    size_t low = 0, high = text->span_count - 1;
    while (low < high) {
        size_t midpoint = (low + high) / 2;
        if (text->spans[midpoint].end_offset > byte_offset)
            high = midpoint;
        else
            low = midpoint + 1;
    }
    return &text->spans[low];
}

/* Colors the quads that were just emitted, one per glyph. Colors are not part of a layout, so
 * changing them requires no new layout. */
static void apply_span_colors(seg_painter *painter, const seg_layout *layout,
                              const seg_text *text) {
    const seg_color_span *current_span = nullptr;
    seg_rgba rgba = {};
    for (size_t i = 0; i < layout->positioned_count; i++) {
        const seg_color_span *glyph_span =
            find_span(text, layout->positioned_glyphs[i].byte_offset);
        if (glyph_span != current_span) {
            const float *span_color = glyph_span->color, *painter_color = painter->style.color;
            rgba = seg_premultiply_color(
                (float[4]){span_color[0] * painter_color[0], span_color[1] * painter_color[1],
                           span_color[2] * painter_color[2], span_color[3] * painter_color[3]});
            current_span = glyph_span;
        }
        seg_quad *quad =
            painter->list.quads.items + painter->list.quads.count - layout->positioned_count + i;
        for (size_t corner = 0; corner < 4; corner++) quad->corners[corner].color = rgba;
    }
}

static bool notify_text_observer(const seg_painter *painter, const seg_text *text, seg_rect bounds,
                                 const seg_affine *transform) {
    seg_point top_left = seg_affine_apply(transform, bounds.x, bounds.y);
    seg_point bottom_right =
        seg_affine_apply(transform, bounds.x + bounds.width, bounds.y + bounds.height);
    return painter->text_observer(painter->text_observer_user, text->bytes, text->length,
                                  (seg_rect){top_left.x, top_left.y, bottom_right.x - top_left.x,
                                             bottom_right.y - top_left.y});
}

bool seg_paint_text(seg_painter *painter, seg_text_cache *cache, const seg_font *font,
                    const seg_text *text, const seg_affine *transform) {
    seg_layout *layout = seg_text_get_layout(cache, font, text);
    if (!layout) return false;
    layout->last_drawn_frame = cache->frame;

    seg_point scale = transform->b == 0 && transform->c == 0
                          ? (seg_point){fabsf(transform->a), fabsf(transform->d)}
                          : seg_affine_get_scale(transform);
    scale = (seg_point){choose_raster_scale(scale.x, painter->base_transform.a, font->size),
                        choose_raster_scale(scale.y, painter->base_transform.d, font->size)};
    if (layout->raster_scale.x != scale.x || layout->raster_scale.y != scale.y)
        layout->atlas_generation = 0;
    update_digits(layout, cache, &painter->atlas, font, text);
    if (layout->atlas_generation != painter->atlas.generation &&
        !compute_glyph_quads(layout, cache, &painter->atlas, font, scale))
        return false;

    seg_affine raster_to_target = {transform->a / scale.x, transform->b / scale.x,
                                   transform->c / scale.y, transform->d / scale.y,
                                   transform->x,           transform->y};
    if (!(is_unscaled(&raster_to_target)
              ? emit_pixel_aligned_quads(painter, layout, (float)seg_round(transform->x),
                                         (float)seg_round(transform->y))
              : emit_transformed_quads(painter, layout, &raster_to_target)))
        return false;
    if (text->span_count > 0) apply_span_colors(painter, layout, text);
    return !painter->text_observer ||
           notify_text_observer(painter, text, layout->bounds, transform);
}
