#include "bindings/text/text.h"

#include "bindings/vm/arguments.h"
#include "runtime/text/graphemes.h"

size_t seg_check_byte_offset(lua_State *L, int index, size_t length) {
    lua_Integer position = luaL_checkinteger(L, index);
    if (position < 1) return 0;
    return (lua_Unsigned)position > length ? length : (size_t)position - 1;
}

static int split_graphemes(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    lua_newtable(L);
    lua_Integer grapheme_count = 0;
    for (size_t start = 0, end; start < length; start = end) {
        end = seg_find_grapheme_end(text, length, start);
        lua_pushlstring(L, text + start, end - start);
        lua_rawseti(L, -2, ++grapheme_count);
    }
    return 1;
}

static int find_next_boundary(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    size_t byte_offset = seg_check_byte_offset(L, 2, length);
    if (byte_offset < length)
        byte_offset =
            seg_find_grapheme_end(text, length, seg_find_grapheme_start(text, length, byte_offset));
    lua_pushinteger(L, (lua_Integer)byte_offset + 1);
    return 1;
}

static int find_previous_boundary(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    size_t byte_offset = seg_check_byte_offset(L, 2, length);
    if (byte_offset > 0) byte_offset = seg_find_grapheme_start(text, length, byte_offset - 1);
    lua_pushinteger(L, (lua_Integer)byte_offset + 1);
    return 1;
}

void seg_open_text(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"graphemes", split_graphemes},
                                         {"next", find_next_boundary},
                                         {"previous", find_previous_boundary},
                                         {nullptr, nullptr}};
    seg_add_functions(L, "text", FUNCTIONS);
}
