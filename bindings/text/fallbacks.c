/* Fallback fonts that scripts set or game.lua declares. */
#include "bindings/assets/assets.h"
#include "bindings/text/fonts.h"
#include "bindings/values/asset_handle.h"
#include "bindings/values/fields.h"
#include "bindings/vm/errors.h"
#include "runtime/assets/faces.h"
#include "runtime/text/graphemes.h"

static seg_fallbacks *get_fallbacks(lua_State *L) {
    return &seg_get_runtime(L)->text_cache.layout_context.shaper.fallbacks;
}

static bool are_lists_equal(const seg_face_list *a, const seg_face_list *b) {
    bool is_equal = a->count == b->count;
    for (size_t i = 0; is_equal && i < a->count; i++)
        is_equal = a->items[i].face == b->items[i].face && a->items[i].size == b->items[i].size;
    return is_equal;
}

int seg_font_set_fallbacks(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    const seg_font *font = seg_check_font(L);
    int argument_count = lua_gettop(L);
    for (int i = 2; i <= argument_count; i++) seg_check_asset(L, i, SEG_ASSET_FONT);
    seg_face_list list = {};
    bool ok = true;
    for (int i = 2; ok && i <= argument_count; i++) {
        const seg_asset *fallback = seg_check_asset(L, i, SEG_ASSET_FONT);
        ok = seg_face_list_add(&runtime->assets, &list, fallback->path, fallback->font.size);
    }
    seg_fallback_entry *entry = ok ? seg_fallbacks_find(get_fallbacks(L), font) : nullptr;
    bool has_changed = ok && !(entry && are_lists_equal(&entry->list, &list));
    if (ok && !entry) entry = seg_fallbacks_add(&runtime->env, get_fallbacks(L), font);
    seg_face_list_release(&runtime->assets, entry ? &entry->list : &list);
    if (!entry) seg_raise_last_error(L);
    entry->list = list;
    if (has_changed) seg_text_cache_clear(&runtime->text_cache);
    return 0;
}

static bool chain_has_code_point(const seg_font_chain *chain, uint32_t code_point) {
    return code_point < ' ' ||
           seg_face_has_code_point(chain->items[seg_chain_select_font(chain, &code_point, 1)].face,
                                   code_point);
}

int seg_font_has_glyphs(lua_State *L) {
    seg_font_chain chain;
    seg_fallbacks_build_chain(get_fallbacks(L), seg_check_font(L), &chain);
    bool has_all_glyphs = true;
    for (int i = 2; i <= lua_gettop(L); i++) {
        size_t length = 0;
        const char *text = lua_type(L, i) == LUA_TSTRING ? lua_tolstring(L, i, &length) : nullptr;
        if (!text)
            has_all_glyphs &= chain_has_code_point(
                &chain, (uint32_t)seg_check_integer_in_range(L, i, "codePoint", 0, 0x10FFFF));
        for (size_t byte_offset = 0; has_all_glyphs && byte_offset < length;)
            has_all_glyphs =
                chain_has_code_point(&chain, seg_decode_utf8(text, length, &byte_offset));
    }
    lua_pushboolean(L, has_all_glyphs);
    return 1;
}

static bool has_path(const seg_face_list *list, const char *path) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].face->path, path) == 0) return true;
    return false;
}

/* Adds to `list` each path in the array on top of the stack, skipping duplicates. */
static bool load_face_list(lua_State *L, seg_face_list *list) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_path path;
    for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        if (!seg_path_normalize(&runtime->env, lua_tostring(L, -1), &path) ||
            !(has_path(list, path.text) || seg_face_list_add(&runtime->assets, list, path.text, 0)))
            return false;
    return true;
}

static void stage_asset_fallbacks(lua_State *L, const char *name, int description_index,
                                  void *by_file) {
    segue_runtime *runtime = seg_get_runtime(L);
    if (!seg_get_boolean_field(L, description_index, "fallbacks")) return;
    const char *raw_path = seg_read_asset_source(L, description_index).path;
    seg_path path = {""};
    seg_raise_unless(L, !raw_path[0] || seg_path_normalize(&runtime->env, raw_path, &path));
    seg_fallback_entry *entry = seg_map_find_name(by_file, path.text);
    if (!entry) entry = seg_map_add_name(&runtime->env, by_file, path.text, sizeof *entry);
    lua_getfield(L, description_index, "fallbacks");
    seg_raise_unless(L, (entry && load_face_list(L, &entry->list)) ||
                            seg_catalog_add_error_location(&runtime->flow.catalog, "assets", name));
}

void seg_stage_fallbacks(lua_State *L, int game_index) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_declared_fallbacks *staged = &get_fallbacks(L)->staged;
    int top = lua_gettop(L);
    seg_declared_fallbacks_release(&runtime->assets, staged);
    seg_for_each_entry(L, game_index, "assets", stage_asset_fallbacks, &staged->by_file);
    if (seg_push_field(L, game_index, "fallbackFonts") && !load_face_list(L, &staged->global_list))
        seg_raise_unless(
            L, seg_catalog_add_error_location(&runtime->flow.catalog, "fallbackFonts", ""));
    seg_raise_unless(L, seg_face_list_add(&runtime->assets, &staged->built_in_list, "", 0));
    lua_settop(L, top);
}

void seg_commit_fallbacks(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_fallbacks *fallbacks = get_fallbacks(L);
    seg_declared_fallbacks_release(&runtime->assets, &fallbacks->declared);
    fallbacks->declared = fallbacks->staged;
    fallbacks->staged = (seg_declared_fallbacks){};
    seg_text_cache_clear(&runtime->text_cache);
}
