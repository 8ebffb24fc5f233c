/* Reads LÖVE's colored text: a list in which each color applies to the strings that follow it. */
#include "bindings/text/fonts.h"
#include "bindings/vm/errors.h"

static void read_color(lua_State *L, int index, lua_Integer item_index, float color[4]) {
    for (int i = 0; i < 4; i++, lua_pop(L, 1)) {
        int type = lua_rawgeti(L, -1, i + 1);
        if (type != LUA_TNUMBER && !(i == 3 && type == LUA_TNIL))
            luaL_argerror(
                L, index,
                lua_pushfstring(
                    L, "item %I must be a color such as { 1, 0, 0 }, got %s for component %d",
                    item_index, lua_typename(L, type), i + 1));
        color[i] = type == LUA_TNIL ? 1 : (float)lua_tonumber(L, -1);
    }
}

static void concatenate_items(lua_State *L, int index, lua_Integer item_count,
                              seg_text_cache *cache) {
    seg_color_span span = {0, {1, 1, 1, 1}};
    cache->joined_text.count = cache->spans.count = 0;
    for (lua_Integer item_index = 1; item_index <= item_count; item_index++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, index, item_index) == LUA_TTABLE) {
            read_color(L, index, item_index, span.color);
            continue;
        }
        if (!lua_isstring(L, -1))
            luaL_argerror(L, index,
                          lua_pushfstring(L, "item %I must be a color or a string, got %s",
                                          item_index, luaL_typename(L, -1)));
        size_t length;
        const char *segment = lua_tolstring(L, -1, &length);
        seg_raise_unless(L,
                         seg_text_validate_length(cache->env, cache->joined_text.count + length) &&
                             SEG_ARRAY_RESERVE(cache->env, cache->joined_text, length + 1));
        memcpy(cache->joined_text.items + cache->joined_text.count, segment, length);
        span.end_offset = (uint32_t)(cache->joined_text.count += length);
        seg_raise_unless(L, SEG_ARRAY_APPEND(cache->env, cache->spans, span));
    }
}

seg_text seg_check_colored_text(lua_State *L, int index) {
    if (!lua_istable(L, index)) seg_raise_type_error(L, index, "string");
    seg_text_cache *cache = &seg_get_runtime(L)->text_cache;
    lua_Unsigned item_count = lua_rawlen(L, index);
    if (item_count > SEG_MAX_TEXT_SIZE)
        luaL_argerror(L, index,
                      lua_pushfstring(L, "%I items of colored text exceed the limit of %d",
                                      (lua_Integer)item_count, SEG_MAX_TEXT_SIZE));
    concatenate_items(L, index, (lua_Integer)item_count, cache);
    return (seg_text){cache->spans.count ? cache->joined_text.items : "", cache->joined_text.count,
                      INFINITY, .spans = cache->spans.items, .span_count = cache->spans.count};
}
