#include "runtime/text/fallbacks.h"

#include "runtime/base/path.h"

#include <utf8proc.h>

/* Keyed by path, so that a font keeps its fallbacks when it is unloaded and reloaded. */
typedef struct font_key {
    float size;
    seg_path path;
} font_key;

static size_t make_key(const seg_font *font, font_key *key) {
    size_t length = strlen(font->face->path);
    key->size = font->size;
    memcpy(key->path.text, font->face->path, length);
    return offsetof(font_key, path) + length;
}

seg_fallback_entry *seg_fallbacks_find(const seg_fallbacks *fallbacks, const seg_font *font) {
    if (!fallbacks->by_font.head) return nullptr;
    font_key key;
    size_t key_size = make_key(font, &key);
    return seg_map_find(&fallbacks->by_font, &key, key_size);
}

seg_fallback_entry *seg_fallbacks_add(seg_env *env, seg_fallbacks *fallbacks,
                                      const seg_font *font) {
    font_key key;
    size_t key_size = make_key(font, &key);
    return seg_map_add(env, &fallbacks->by_font, &key, key_size, sizeof(seg_fallback_entry));
}

static void append_to_chain(seg_font_chain *chain, const seg_face_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        seg_sized_face fallback = list->items[i];
        if (fallback.size == 0) fallback.size = chain->items[0].size;
        chain->items[chain->count++] = fallback;
    }
}

void seg_fallbacks_build_chain(const seg_fallbacks *fallbacks, const seg_font *font,
                               seg_font_chain *chain) {
    const seg_fallback_entry *entry = seg_fallbacks_find(fallbacks, font);
    if (!entry) entry = seg_map_find_name(&fallbacks->declared.by_file, font->face->path);
    chain->items[0] = (seg_sized_face){font->face, font->size};
    chain->count = 1;
    if (entry) append_to_chain(chain, &entry->list);
    append_to_chain(chain, &fallbacks->declared.global_list);
    append_to_chain(chain, &fallbacks->declared.built_in_list);
}

bool seg_face_has_code_point(const seg_face *face, uint32_t code_point) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(face->hb_font, code_point, &glyph) ||
           utf8proc_get_property((int32_t)code_point)->ignorable;
}

uint8_t seg_chain_select_font(const seg_font_chain *chain, const uint32_t *code_points,
                              size_t count) {
    size_t base_font_index = chain->count;
    for (size_t font_index = 0; font_index < chain->count; font_index++) {
        size_t covered_count = 0;
        while (covered_count < count &&
               seg_face_has_code_point(chain->items[font_index].face, code_points[covered_count]))
            covered_count++;
        if (covered_count == count) return (uint8_t)font_index;
        if (covered_count > 0 && base_font_index == chain->count) base_font_index = font_index;
    }
    return base_font_index < chain->count ? (uint8_t)base_font_index : 0;
}
