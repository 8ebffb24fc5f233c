#include "runtime/text/cache.h"

#include "runtime/base/hash.h"

#include <stdckdint.h>

constexpr int MIN_BUDGET_BYTES = 256 << 10;
constexpr int SHORT_TEXT_BYTES = 128;
/* The limit for caching a text on its first lookup. A longer text needs a second lookup. */
constexpr int MAX_EAGERLY_CACHED_BYTES = 16 << 10;

/* A cache key is this header followed by the text. It has no padding, because keys are compared
 * bytewise. */
typedef struct key_header {
    uint64_t face_id;
    float size, line_height, wrap_width;
    uint16_t align;
    bool needs_carets, is_shared;
} key_header;

void seg_text_cache_init(seg_text_cache *cache, seg_env *env) {
    *cache = (seg_text_cache){.env = env, .budget_bytes = MIN_BUDGET_BYTES, .frame = 1};
    seg_layout_context_init(&cache->layout_context, env);
    seg_rasterizer_init(&cache->rasterizer, env);
}

/* Sets the budget to over twice the remaining size, which amortizes the cost of each sweep. */
static void evict_drawn_before(seg_text_cache *cache, uint64_t frame) {
    SEG_MAP_EACH (seg_layout, layout, &cache->layouts) {
        if (layout->last_drawn_frame >= frame) continue;
        cache->used_bytes -= layout->size_bytes;
        cache->has_overflowed = true;
        seg_map_remove(cache->env, &cache->layouts, layout);
    }
    cache->budget_bytes = 2 * cache->used_bytes + MIN_BUDGET_BYTES;
}

void seg_text_cache_clear(seg_text_cache *cache) {
    evict_drawn_before(cache, UINT64_MAX);
    cache->has_overflowed = false;
    seg_layout_context_trim(&cache->layout_context);
    SEG_ARRAY_RELEASE(cache->env, cache->transient_key);
    SEG_ARRAY_RELEASE(cache->env, cache->transient_positioned_glyphs);
}

void seg_text_cache_set_language(seg_text_cache *cache, const char *language_tag,
                                 bool is_right_to_left) {
    cache->layout_context.shaper.language = hb_language_from_string(language_tag, -1);
    cache->layout_context.is_right_to_left = is_right_to_left;
    seg_text_cache_clear(cache);
}

void seg_text_cache_release(seg_text_cache *cache) {
    seg_text_cache_clear(cache);
    seg_layout_context_release(&cache->layout_context);
    seg_rasterizer_release(&cache->rasterizer);
    SEG_ARRAY_RELEASE(cache->env, cache->key);
    SEG_ARRAY_RELEASE(cache->env, cache->digits);
    SEG_ARRAY_RELEASE(cache->env, cache->joined_text);
    SEG_ARRAY_RELEASE(cache->env, cache->spans);
}

static seg_rect compute_bounds(const seg_layout_context *context, const seg_font *font) {
    float min_x = INFINITY, max_width = 0;
    for (size_t i = 0; i < context->lines.count; i++) {
        if (context->lines.items[i].x < min_x) min_x = context->lines.items[i].x;
        if (context->lines.items[i].width > max_width) max_width = context->lines.items[i].width;
    }
    float height_in_lines = 1 + (float)(context->lines.count - 1) * font->line_height;
    return (seg_rect){min_x, 0, max_width, height_in_lines * (float)font->height};
}

/* Points `layout` at the result in `cache->layout_context`, without copying it. */
static void init_layout_view(seg_layout *layout, const seg_text_cache *cache,
                             const seg_font *font) {
    const seg_layout_context *context = &cache->layout_context;
    layout->digit_count = cache->digits.count;
    layout->digits = cache->digits.items;
    layout->bounds = compute_bounds(context, font);
    layout->glyph_count = context->glyphs.count;
    layout->line_count = context->lines.count;
    layout->caret_count = context->carets.count;
    layout->glyphs = context->glyphs.items;
    layout->lines = context->lines.items;
    layout->carets = context->carets.items;
    layout->atlas_generation = 0;
}

static void *copy_and_advance(char **cursor, const void *items, size_t size) {
    void *copy = size ? memcpy(*cursor, items, size) : *cursor;
    *cursor += size;
    return copy;
}

/* Copies the result in `cache->layout_context` into a single-allocation cache entry. */
static seg_layout *store_layout(seg_text_cache *cache, const seg_font *font) {
    const seg_layout_context *context = &cache->layout_context;
    size_t glyphs_size = context->glyphs.count * sizeof(seg_layout_glyph);
    size_t lines_size = context->lines.count * sizeof(seg_text_line);
    size_t carets_size = context->carets.count * sizeof(seg_caret);
    size_t digits_size = cache->digits.count * sizeof(seg_digit_slot);
    /* The arrays are already in memory, so the sum of their sizes cannot overflow. */
    size_t size = sizeof(seg_layout) + digits_size + glyphs_size + lines_size + carets_size;
    size_t positioned_size;
    if (ckd_mul(&positioned_size, context->glyphs.count, sizeof(seg_rasterized_glyph)) ||
        ckd_add(&size, size, positioned_size)) {
        seg_fail_with_status(cache->env, SEGUE_ERROR_MEMORY, SEG_OUT_OF_MEMORY);
        return nullptr;
    }
    seg_layout *layout =
        seg_map_add(cache->env, &cache->layouts, cache->key.items, cache->key.count, size);
    if (!layout) return nullptr;
    layout->size_bytes = size + cache->key.count;
    cache->used_bytes += layout->size_bytes;
    init_layout_view(layout, cache, font);
    layout->positioned_glyphs = (seg_rasterized_glyph *)(layout + 1);
    char *cursor = (char *)layout->positioned_glyphs + positioned_size;
    layout->glyphs = copy_and_advance(&cursor, layout->glyphs, glyphs_size);
    layout->lines = copy_and_advance(&cursor, layout->lines, lines_size);
    layout->carets = copy_and_advance(&cursor, layout->carets, carets_size);
    layout->digits = copy_and_advance(&cursor, layout->digits, digits_size);
    return layout;
}

static seg_layout *make_transient_layout(seg_text_cache *cache, const seg_font *font) {
    if (!SEG_ARRAY_RESERVE(cache->env, cache->transient_positioned_glyphs,
                           cache->layout_context.glyphs.count) ||
        !SEG_ARRAY_RESERVE(cache->env, cache->transient_key, cache->key.count))
        return nullptr;
    memcpy(cache->transient_key.items, cache->key.items, cache->key.count);
    cache->transient_key.count = cache->key.count;
    init_layout_view(&cache->transient_layout, cache, font);
    cache->transient_layout.positioned_glyphs = cache->transient_positioned_glyphs.items;
    return &cache->transient_layout;
}

/* Returns whether `cache->key` was looked up recently. Among keys that collide, the first occupies
 * the slot through the next frame, so that each key is eventually admitted. */
static bool record_lookup(seg_text_cache *cache) {
    uint64_t hash = seg_hash_bytes(0, cache->key.items, cache->key.count);
    size_t slot = hash % SEG_RECENT_LOOKUP_SLOTS;
    uint32_t fingerprint = (uint32_t)(hash >> 32), frame = (uint32_t)cache->frame;
    if (cache->recent_lookups[slot].hash == fingerprint) return true;
    if (frame - cache->recent_lookups[slot].frame > 1) {
        cache->recent_lookups[slot].hash = fingerprint;
        cache->recent_lookups[slot].frame = frame;
    }
    return false;
}

static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/* If `is_shared`, every digit in the key is replaced with '0'. */
static bool make_key(seg_text_cache *cache, const seg_font *font, const seg_text *text,
                     bool is_shared) {
    key_header header = {
        font->face->id,        font->size,         font->line_height, text->wrap_width,
        (uint16_t)text->align, text->needs_carets, is_shared};
    size_t length = text->length;
    cache->key.count = 0;
    if (!SEG_ARRAY_RESERVE(cache->env, cache->key, sizeof header + length)) return false;
    memcpy(cache->key.items, &header, sizeof header);
    char *restrict destination = cache->key.items + sizeof header;
    const char *restrict source = text->bytes;
    for (size_t i = 0; i < length; i++)
        destination[i] = (char)(is_shared && is_digit(source[i]) ? '0' : source[i]);
    cache->key.count = sizeof header + length;
    return true;
}

/* Lists the '0' glyphs of the last layout in `cache->digits`. Clears `*are_digits_nominal` unless
 * each '0' was shaped as exactly one glyph, the primary font's nominal glyph. */
static bool collect_digit_slots(seg_text_cache *cache, const seg_font *font, const seg_text *text,
                                bool *are_digits_nominal) {
    const seg_layout_context *context = &cache->layout_context;
    size_t zero_count = 0;
    for (size_t i = 0; i < text->length; i++) zero_count += text->bytes[i] == '0';
    for (uint32_t i = 0; i < context->glyphs.count; i++) {
        const seg_layout_glyph *glyph = &context->glyphs.items[i];
        if (text->bytes[glyph->byte_offset] != '0') continue;
        *are_digits_nominal &=
            glyph->font_index == 0 && glyph->id == font->face->digits[0].glyph_id;
        if (!SEG_ARRAY_APPEND(cache->env, cache->digits, (seg_digit_slot){i})) return false;
    }
    *are_digits_nominal &= cache->digits.count == zero_count;
    return true;
}

static seg_layout *create_layout(seg_text_cache *cache, const seg_font *font, seg_text text,
                                 bool is_shared) {
    text.bytes = cache->key.items + sizeof(key_header);
    cache->transient_key.count = cache->digits.count = 0;
    if (cache->used_bytes > cache->budget_bytes)
        evict_drawn_before(cache, cache->frame > 1 ? cache->frame - 1 : 1);
    bool are_digits_nominal = true;
    if (!seg_compute_text_layout(&cache->layout_context, font, &text) ||
        (is_shared && !collect_digit_slots(cache, font, &text, &are_digits_nominal)))
        return nullptr;
    bool needs_second_lookup = text.length > MAX_EAGERLY_CACHED_BYTES ||
                               (cache->has_overflowed && text.length <= SHORT_TEXT_BYTES);
    seg_layout *layout = needs_second_lookup && !record_lookup(cache)
                             ? make_transient_layout(cache, font)
                             : store_layout(cache, font);
    if (layout) layout->is_digit_dependent = !are_digits_nominal;
    return layout;
}

static seg_layout *get_or_create_layout(seg_text_cache *cache, const seg_font *font,
                                        const seg_text *text, bool is_shared) {
    if (!make_key(cache, font, text, is_shared)) return nullptr;
    seg_layout *cached_layout = seg_map_find(&cache->layouts, cache->key.items, cache->key.count);
    if (cached_layout) return cached_layout;
    bool is_transient = cache->transient_key.count == cache->key.count &&
                        memcmp(cache->transient_key.items, cache->key.items, cache->key.count) == 0;
    return is_transient ? &cache->transient_layout : create_layout(cache, font, *text, is_shared);
}

seg_layout *seg_text_get_layout(seg_text_cache *cache, const seg_font *font, const seg_text *text) {
    if (!seg_text_validate_length(cache->env, text->length)) return nullptr;
    bool is_shared =
        font->has_tabular_digits ? font->face->has_digits : font->face->has_interchangeable_digits;
    seg_layout *layout = get_or_create_layout(cache, font, text, is_shared);
    return layout && layout->is_digit_dependent ? get_or_create_layout(cache, font, text, false)
                                                : layout;
}
