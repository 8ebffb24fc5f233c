#include "runtime/text/layout.h"

/* A line of the current paragraph, as grapheme indices. The clusters from `visible_end` to `end`
 * are hanging spaces. */
typedef struct line_metrics {
    size_t start, visible_end, end;
    bool is_wrapped, is_hyphenated;
    float x, width, hanging_width;
    float justification_gap;   /* added at each justification point */
    float exact_advance_scale; /* scales the sum of exact advances to the rounded width */
} line_metrics;

typedef struct layout_input {
    const seg_font *font;
    const seg_text *text;
} layout_input;

void seg_layout_context_init(seg_layout_context *context, seg_env *env) {
    *context =
        (seg_layout_context){env, .shaper = {.buffer = hb_buffer_create()}, .paragraph = {env}};
}

void seg_layout_context_trim(seg_layout_context *context) {
    seg_paragraph_release(&context->paragraph);
    SEG_ARRAY_RELEASE(context->env, context->visual_order);
    SEG_ARRAY_RELEASE(context->env, context->glyphs);
    SEG_ARRAY_RELEASE(context->env, context->lines);
    SEG_ARRAY_RELEASE(context->env, context->carets);
}

void seg_layout_context_release(seg_layout_context *context) {
    seg_layout_context_trim(context);
    hb_buffer_destroy(context->shaper.buffer);
    seg_free(context->env, context->shaper.pairs);
}

/* Returns the glyph that a soft hyphen displays at the end of a line. */
static seg_shaped_glyph shape_hyphen(const seg_font *font) {
    hb_codepoint_t glyph_id = 0;
    /* A face without a hyphen leaves `glyph_id` at 0, which is .notdef. */
    (void)hb_font_get_nominal_glyph(font->face->hb_font, '-', &glyph_id);
    hb_position_t nominal_advance = hb_font_get_glyph_h_advance(font->face->hb_font, glyph_id);
    return seg_create_shaped_glyph(
        &(seg_text_run){.scale = font->size / (float)font->face->units_per_em}, glyph_id,
        nominal_advance, nominal_advance);
}

static bool is_after_soft_hyphen(const seg_paragraph *paragraph, size_t index) {
    return paragraph->graphemes.items[index].can_break_before &&
           seg_get_base_code_point(paragraph, index - 1) == SEG_SOFT_HYPHEN;
}

/* Returns the end of the line that begins at `start`: the last line break opportunity that fits,
 * else a glyph boundary inside the word. Spaces may hang past the wrap width, and a line always has
 * at least one glyph. */
static size_t find_line_end(const seg_paragraph *paragraph, const layout_input *input,
                            size_t start) {
    const seg_grapheme *graphemes = paragraph->graphemes.items;
    size_t word_break = start, glyph_break = start;
    float width = 0, wrap_width = input->text->wrap_width;
    for (size_t i = start; i < paragraph->graphemes.count; i++) {
        if (i > start && !seg_is_ligature_continuation(&graphemes[i])) {
            glyph_break = i;
            if (graphemes[i].can_break_before &&
                (!is_after_soft_hyphen(paragraph, i) ||
                 width + shape_hyphen(input->font).advance <= wrap_width))
                word_break = i;
        }
        width += graphemes[i].advance;
        if (width <= wrap_width || graphemes[i].space_count || glyph_break == start) continue;
        if (graphemes[i].advance > 0 || graphemes[i - 1].space_count)
            return word_break > start ? word_break : glyph_break;
    }
    return paragraph->graphemes.count;
}

/* Justification widens spaces, and adds space before and after ideographs. */
static bool is_justification_point(const seg_paragraph *paragraph, const line_metrics *line,
                                   size_t index) {
    const seg_grapheme *grapheme = &paragraph->graphemes.items[index];
    if (index + 1 >= line->visible_end) return false;
    return grapheme->space_count > 0 ||
           (!seg_is_ligature_continuation(grapheme + 1) &&
            (seg_is_ideographic(seg_get_base_code_point(paragraph, index)) ||
             seg_is_ideographic(seg_get_base_code_point(paragraph, index + 1))));
}

static void justify_line(const seg_paragraph *paragraph, line_metrics *line, float wrap_width) {
    float gap_count = 0;
    for (size_t i = line->start; i < line->visible_end; i++)
        gap_count += (float)is_justification_point(paragraph, line, i);
    if (gap_count == 0 || line->width >= wrap_width) return;
    line->justification_gap = (wrap_width - line->width) / gap_count;
    line->width = wrap_width;
}

static float compute_alignment_offset(const seg_layout_context *context, const seg_text *text,
                                      float width) {
    const seg_paragraph *paragraph = &context->paragraph;
    bool is_right_to_left =
        paragraph->has_letters ? paragraph->is_right_to_left : context->is_right_to_left;
    if (!isfinite(text->wrap_width) || text->align == SEG_ALIGN_LEFT) return 0;
    if (text->align == SEG_ALIGN_CENTER) return floorf((text->wrap_width - width) / 2);
    bool is_right_aligned =
        text->align == SEG_ALIGN_RIGHT || is_right_to_left != (text->align == SEG_ALIGN_END);
    return is_right_aligned ? floorf(text->wrap_width - width) : 0;
}

static line_metrics measure_line(seg_layout_context *context, const layout_input *input,
                                 size_t start, size_t end) {
    const seg_paragraph *paragraph = &context->paragraph;
    seg_grapheme *graphemes = paragraph->graphemes.items;
    const seg_text *text = input->text;
    line_metrics line = {start, end, end, .is_wrapped = end < paragraph->graphemes.count};
    while (isfinite(text->wrap_width) && line.visible_end > start &&
           graphemes[line.visible_end - 1].space_count) {
        line.hanging_width += graphemes[--line.visible_end].advance;
        graphemes[line.visible_end].bidi_level = paragraph->is_right_to_left;
    }
    float width = 0, exact_width = 0;
    for (size_t i = start; i < line.visible_end; i++) {
        width += graphemes[i].advance;
        exact_width += graphemes[i].exact_advance;
    }
    line.exact_advance_scale = exact_width > 0 ? width / exact_width : 1;
    if (line.is_wrapped && is_after_soft_hyphen(paragraph, end)) {
        float hyphen_advance = shape_hyphen(input->font).advance;
        line.is_hyphenated = width + hyphen_advance <= text->wrap_width;
        if (line.is_hyphenated) {
            graphemes[end - 1].advance = graphemes[end - 1].exact_advance = hyphen_advance;
            width += hyphen_advance;
        }
    }
    line.width = width;
    if (text->align == SEG_ALIGN_JUSTIFY && line.is_wrapped)
        justify_line(paragraph, &line, text->wrap_width);
    line.x = compute_alignment_offset(context, text, line.width);
    return line;
}

/* Computes the visual order: from the highest bidi level down to 1, reverses each run of clusters
 * at that level or above. */
static bool reorder_line(seg_layout_context *context, const line_metrics *line) {
    const seg_grapheme *graphemes = context->paragraph.graphemes.items;
    size_t count = line->end - line->start;
    if (!SEG_ARRAY_RESERVE(context->env, context->visual_order, count)) return false;
    uint32_t *order = context->visual_order.items;
    int max_level = 0;
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)(line->start + i);
        if (graphemes[order[i]].bidi_level > max_level) max_level = graphemes[order[i]].bidi_level;
    }
    for (int level = max_level; level > 0; level--) {
        for (size_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && graphemes[order[end]].bidi_level >= level) end++;
            for (size_t low = start, high = end; low + 1 < high; low++, high--) {
                uint32_t swapped_index = order[low];
                order[low] = order[high - 1];
                order[high - 1] = swapped_index;
            }
        }
    }
    return true;
}

static float get_gap_after(const seg_paragraph *paragraph, const line_metrics *line, size_t index) {
    return line->justification_gap > 0 && is_justification_point(paragraph, line, index)
               ? line->justification_gap
               : 0;
}

static float get_left_edge(const seg_paragraph *paragraph, const line_metrics *line) {
    return paragraph->is_right_to_left ? line->x - line->hanging_width : line->x;
}

static bool add_glyphs(seg_layout_context *context, const layout_input *input,
                       const line_metrics *line) {
    const seg_paragraph *paragraph = &context->paragraph;
    const seg_grapheme *graphemes = paragraph->graphemes.items;
    size_t max_glyph_count =
        graphemes[line->end].first_glyph - graphemes[line->start].first_glyph + 1;
    if (!SEG_ARRAY_RESERVE(context->env, context->glyphs, max_glyph_count)) return false;
    seg_layout_glyph *output = context->glyphs.items + context->glyphs.count;
    float y = (float)input->font->ascent +
              (float)context->lines.count * seg_get_line_advance(input->font);
    float x = get_left_edge(paragraph, line), subpixel_x = x;
    for (size_t visual_index = 0; visual_index < line->end - line->start; visual_index++) {
        size_t index = context->visual_order.items[visual_index];
        const seg_grapheme *grapheme = &graphemes[index];
        uint32_t byte_offset = grapheme->byte_offset, end = grapheme[1].first_glyph;
        if (line->is_hyphenated && index + 1 == line->end)
            *output++ =
                (seg_layout_glyph){shape_hyphen(input->font).id, 0, byte_offset, x, subpixel_x, y};
        float pen_x = 0, subpixel_pen_x = 0;
        for (uint32_t i = grapheme->space_count ? end : grapheme->first_glyph; i < end; i++) {
            const seg_shaped_glyph *glyph = &paragraph->glyphs.items[i];
            *output++ = (seg_layout_glyph){glyph->id,
                                           glyph->font_index,
                                           byte_offset,
                                           x + pen_x + glyph->offset.x,
                                           subpixel_x + subpixel_pen_x + glyph->offset.x,
                                           y + glyph->offset.y};
            pen_x += glyph->advance;
            subpixel_pen_x += glyph->exact_advance;
        }
        float gap = get_gap_after(paragraph, line, index);
        x += grapheme->advance + gap;
        subpixel_x +=
            gap + (index < line->visible_end ? grapheme->exact_advance * line->exact_advance_scale
                                             : grapheme->advance);
    }
    context->glyphs.count = (size_t)(output - context->glyphs.items);
    return true;
}

/* The width of a ligature is divided equally among its grapheme clusters. */
static void compute_cluster_widths(const seg_paragraph *paragraph, const line_metrics *line,
                                   seg_caret *carets) {
    const seg_grapheme *graphemes = paragraph->graphemes.items;
    for (size_t start = line->start, end; start < line->end; start = end) {
        end = start + 1;
        while (end < line->end && seg_is_ligature_continuation(&graphemes[end])) end++;
        for (size_t i = start; i < end; i++)
            carets[i - line->start].cluster_width =
                graphemes[start].advance / (float)(end - start) + get_gap_after(paragraph, line, i);
    }
}

static float get_cluster_edge(const seg_caret *caret, int level, bool is_leading) {
    return (level % 2 == 0) == is_leading ? caret->cluster_x
                                          : caret->cluster_x + caret->cluster_width;
}

/* At a direction boundary, the caret is attached to the cluster with the lower bidi level, so that
 * each caret offset has a distinct position on the line. */
static bool add_carets(seg_layout_context *context, const line_metrics *line) {
    const seg_paragraph *paragraph = &context->paragraph;
    const seg_grapheme *graphemes = paragraph->graphemes.items + line->start;
    size_t count = line->end - line->start;
    if (!SEG_ARRAY_RESERVE(context->env, context->carets, count + 1)) return false;
    seg_caret *carets = context->carets.items + context->carets.count;
    for (size_t i = 0; i <= count; i++)
        carets[i] = (seg_caret){graphemes[i].byte_offset, (uint32_t)context->lines.count};
    compute_cluster_widths(paragraph, line, carets);
    float left_x = get_left_edge(paragraph, line), right_x = left_x;
    for (size_t visual_index = 0; visual_index < count; visual_index++) {
        seg_caret *caret = &carets[context->visual_order.items[visual_index] - line->start];
        caret->cluster_x = right_x;
        right_x += caret->cluster_width;
    }
    carets[0].x = paragraph->is_right_to_left ? right_x : left_x;
    for (size_t i = 1; i < count; i++) {
        size_t anchor_index = graphemes[i - 1].bidi_level < graphemes[i].bidi_level ? i - 1 : i;
        carets[i].x = get_cluster_edge(&carets[anchor_index], graphemes[anchor_index].bidi_level,
                                       anchor_index == i);
    }
    carets[count].x = paragraph->is_right_to_left ? left_x : right_x;
    context->carets.count += count + !line->is_wrapped;
    return true;
}

static bool add_line(seg_layout_context *context, const layout_input *input, size_t start,
                     size_t end) {
    const seg_grapheme *graphemes = context->paragraph.graphemes.items;
    line_metrics line = measure_line(context, input, start, end);
    seg_text_line bounds = {graphemes[start].byte_offset, graphemes[end].byte_offset, line.x,
                            line.width};
    return reorder_line(context, &line) && add_glyphs(context, input, &line) &&
           (!input->text->needs_carets || add_carets(context, &line)) &&
           SEG_ARRAY_APPEND(context->env, context->lines, bounds);
}

static bool add_paragraph(seg_layout_context *context, const layout_input *input) {
    seg_paragraph *paragraph = &context->paragraph;
    if (!seg_paragraph_resolve_bidi_levels(paragraph) ||
        !seg_shape_paragraph(&context->shaper, paragraph, input->font))
        return false;
    size_t start = 0, count = paragraph->graphemes.count;
    if (!isfinite(input->text->wrap_width) || find_line_end(paragraph, input, 0) == count)
        return add_line(context, input, 0, count);
    seg_paragraph_find_line_breaks(paragraph);
    for (size_t end; start < count; start = end) {
        end = find_line_end(paragraph, input, start);
        if (!add_line(context, input, start, end)) return false;
    }
    return true;
}

bool seg_compute_text_layout(seg_layout_context *context, const seg_font *font,
                             const seg_text *text) {
    context->glyphs.count = context->lines.count = context->carets.count = 0;
    for (size_t byte_offset = 0; byte_offset <= text->length;)
        if (!seg_paragraph_read(&context->paragraph, text->bytes, text->length, &byte_offset) ||
            !add_paragraph(context, &(layout_input){font, text}))
            return false;
    return true;
}
