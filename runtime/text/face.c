#include "runtime/text/face.h"

#include "runtime/base/geometry.h"

#include <hb-aat.h>
#include <hb-ot.h>
#include <string.h>

static uint64_t read_big_endian(const char *data, int byte_count) {
    uint64_t value = 0;
    for (int i = 0; i < byte_count; i++) value = value << 8 | (uint8_t)data[i];
    return value;
}

/* HarfBuzz treats a missing table as empty, so a truncated file would render blank glyphs. */
static bool is_file_complete(const char *data, size_t size, unsigned index) {
    constexpr int HEADER_SIZE = 12;
    constexpr int RECORD_SIZE = 16;
    constexpr int OFFSET_SIZE = 4;
    size_t entry_offset = HEADER_SIZE + OFFSET_SIZE * (size_t)index;
    if (size < entry_offset + RECORD_SIZE) return false;
    uint64_t start =
        memcmp(data, "ttcf", 4) == 0 ? read_big_endian(data + entry_offset, OFFSET_SIZE) : 0;
    if (start + HEADER_SIZE > size) return false;
    uint64_t end = start + HEADER_SIZE + RECORD_SIZE * read_big_endian(data + start + 4, 2);
    if (end > size) return false;
    for (const char *record = data + start + HEADER_SIZE; record < data + end;
         record += RECORD_SIZE)
        if (read_big_endian(record + 8, 4) + read_big_endian(record + 12, 4) > size) return false;
    return true;
}

/* Adds the glyphs of the lookups in `table_tag` to `contextual_glyphs`. The input glyphs of a GPOS
 * lookup without context go to `kerned_glyphs` instead. */
static void collect_lookup_glyphs(hb_face_t *hb_face, hb_tag_t table_tag,
                                  hb_set_t *contextual_glyphs, hb_set_t *kerned_glyphs) {
    /* The features that HarfBuzz applies by default to Latin and similar scripts, except
     * single-glyph substitutions such as `locl`. */
    static const hb_tag_t FEATURES[] = {
        HB_TAG('c', 'c', 'm', 'p'), HB_TAG('r', 'l', 'i', 'g'), HB_TAG('l', 'i', 'g', 'a'),
        HB_TAG('c', 'l', 'i', 'g'), HB_TAG('c', 'a', 'l', 't'), HB_TAG('r', 'c', 'l', 't'),
        HB_TAG('k', 'e', 'r', 'n'), HB_TAG('d', 'i', 's', 't'), HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create(), *context = hb_set_create(), *input = hb_set_create();
    hb_ot_layout_collect_lookups(hb_face, table_tag, nullptr, nullptr, FEATURES, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);) {
        hb_set_clear(context);
        hb_set_clear(input);
        hb_ot_layout_lookup_collect_glyphs(hb_face, table_tag, lookup, context, input, context,
                                           nullptr);
        hb_set_union(contextual_glyphs, context);
        hb_set_union(table_tag == HB_OT_TAG_GPOS && hb_set_is_empty(context) ? kerned_glyphs
                                                                             : contextual_glyphs,
                     input);
    }
    hb_set_destroy(lookups);
    hb_set_destroy(context);
    hb_set_destroy(input);
}

static bool load_digit_glyphs(seg_face *face) {
    for (unsigned digit = 0; digit < SEG_ELEMENT_COUNT(face->digits); digit++) {
        hb_codepoint_t glyph;
        if (!hb_font_get_nominal_glyph(face->hb_font, '0' + digit, &glyph)) return false;
        face->digits[digit].glyph_id = (uint16_t)glyph;
        float advance_difference =
            (float)hb_font_get_glyph_h_advance(face->hb_font, face->digits[0].glyph_id) -
            (float)hb_font_get_glyph_h_advance(face->hb_font, glyph);
        face->digits[digit].x_offset = advance_difference / 2 / (float)face->units_per_em;
    }
    return true;
}

static bool are_digits_interchangeable(const seg_face *face, const hb_set_t *kerned_glyphs) {
    bool is_interchangeable = face->has_digits;
    for (size_t i = 0; is_interchangeable && i < SEG_ELEMENT_COUNT(face->digits); i++)
        is_interchangeable = face->digits[i].x_offset == 0 &&
                             !hb_set_has(kerned_glyphs, face->digits[i].glyph_id) &&
                             !hb_set_has(face->contextual_glyphs, face->digits[i].glyph_id);
    return is_interchangeable;
}

/* The legacy `kern` table, which predates OpenType, cannot be queried for its glyphs. */
static bool has_legacy_kern_table(hb_face_t *hb_face) {
    hb_blob_t *table = hb_face_reference_table(hb_face, HB_TAG('k', 'e', 'r', 'n'));
    bool has_table = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return has_table;
}

/* Determines which shaping fast paths apply to `face`. Apple's AAT tables cannot be queried, so a
 * face that has them uses no fast path. */
static void analyze_layout_tables(seg_face *face, hb_face_t *hb_face) {
    if (hb_aat_layout_has_substitution(hb_face) || hb_aat_layout_has_positioning(hb_face)) return;
    hb_set_t *kerned_glyphs = hb_set_create();
    face->contextual_glyphs = hb_set_create();
    collect_lookup_glyphs(hb_face, HB_OT_TAG_GSUB, face->contextual_glyphs, kerned_glyphs);
    collect_lookup_glyphs(hb_face, HB_OT_TAG_GPOS, face->contextual_glyphs, kerned_glyphs);
    face->has_interchangeable_digits =
        are_digits_interchangeable(face, kerned_glyphs) &&
        !(hb_set_is_empty(kerned_glyphs) && has_legacy_kern_table(hb_face));
    hb_set_destroy(kerned_glyphs);
}

bool seg_face_open(seg_env *env, seg_face *face, const char *name, const char *data, size_t size,
                   unsigned index) {
    hb_blob_t *blob =
        hb_blob_create(data, (unsigned)size, HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    unsigned face_count = hb_face_count(blob);
    hb_face_t *hb_face = hb_face_create(blob, index);
    hb_blob_destroy(blob);
    if (index >= face_count || !is_file_complete(data, size, index) ||
        hb_face_get_glyph_count(hb_face) == 0) {
        hb_face_destroy(hb_face);
        if (face_count > 0 && index >= face_count)
            return seg_fail(env, "the font index after '#' must be 1 to %u for '%s', got %u",
                            face_count, name, index + 1);
        return seg_fail(env, "'%s' is not a complete TrueType or OpenType font", name);
    }
    face->units_per_em = (int)hb_face_get_upem(hb_face);
    face->hb_font = hb_font_create(hb_face);
    face->has_digits = load_digit_glyphs(face);
    analyze_layout_tables(face, hb_face);
    hb_face_destroy(hb_face);
    hb_font_get_extents_for_direction(face->hb_font, HB_DIRECTION_LTR, &face->extents);
    return true;
}

void seg_face_close(seg_face *face) {
    hb_font_destroy(face->hb_font);
    hb_set_destroy(face->contextual_glyphs);
    face->hb_font = nullptr;
    face->contextual_glyphs = nullptr;
}

void seg_font_set_face(seg_font *font, const seg_face *face) {
    float scale = font->size / (float)face->units_per_em;
    float ascender = (float)face->extents.ascender, descender = (float)face->extents.descender;
    font->face = face;
    font->ascent = seg_round(ceilf(ascender * scale));
    font->descent = seg_round(floorf(descender * scale));
    font->height = seg_round((ascender - descender + (float)face->extents.line_gap) * scale);
}
