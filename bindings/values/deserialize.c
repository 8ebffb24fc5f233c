/* Parses the text format that serialize.h describes. */
#include "bindings/values/serialize.h"

enum { TEXT_INDEX = 1, LABELS_INDEX };

/* The text ends with a NUL byte, which no grammar rule accepts. */
typedef struct text_parser {
    lua_State *L;
    const char *cursor;
} text_parser;

static bool consume_char(text_parser *parser, char expected) {
    if (*parser->cursor != expected) return false;
    parser->cursor++;
    return true;
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') count++;
    return count;
}

static bool read_string(text_parser *parser) {
    luaL_Buffer buffer;
    luaL_buffinit(parser->L, &buffer);
    for (;;) {
        size_t literal_length = strcspn(parser->cursor, "\"\\");
        luaL_addlstring(&buffer, parser->cursor, literal_length);
        parser->cursor += literal_length;
        if (!consume_char(parser, '\\')) break;
        int byte = 0;
        for (int i = 0; i < 3; i++, parser->cursor++) {
            if (*parser->cursor < '0' || *parser->cursor > '9') return false;
            byte = byte * 10 + *parser->cursor - '0';
        }
        if (byte > UINT8_MAX) return false;
        luaL_addchar(&buffer, (char)byte);
    }
    luaL_pushresult(&buffer);
    return consume_char(parser, '"');
}

static bool read_literal(text_parser *parser) {
    lua_State *L = parser->L;
    char token[48];
    size_t length = strcspn(parser->cursor, ",}]");
    if (length >= sizeof token) return false;
    memcpy(token, parser->cursor, length);
    token[length] = '\0';
    if (strcmp(token, "nil") == 0)
        lua_pushnil(L);
    else if (strcmp(token, "true") == 0 || strcmp(token, "false") == 0)
        lua_pushboolean(L, token[0] == 't');
    else if (strcmp(token, "nan") == 0)
        lua_pushnumber(L, NAN);
    else if (strcmp(token + (token[0] == '-'), "inf") == 0)
        lua_pushnumber(L, token[0] == '-' ? -INFINITY : INFINITY);
    else if (!lua_stringtonumber(L, token))
        return false;
    parser->cursor += length;
    return true;
}

static bool read_value(text_parser *parser, int depth);

static bool read_key(text_parser *parser, int depth, lua_Integer *item_count) {
    lua_State *L = parser->L;
    size_t name_length = seg_get_identifier_length(parser->cursor);
    if (name_length > 0 && parser->cursor[name_length] == '=') {
        lua_pushlstring(L, parser->cursor, name_length);
        parser->cursor += name_length + 1;
    } else if (consume_char(parser, '[')) {
        /* NaN is not equal to itself. */
        return read_value(parser, depth) && !lua_isnil(L, -1) && lua_rawequal(L, -1, -1) &&
               consume_char(parser, ']') && consume_char(parser, '=');
    } else {
        lua_pushinteger(L, ++*item_count);
    }
    return true;
}

/* Reads the fields into the table on top of the stack. */
static bool read_fields(text_parser *parser, int depth) {
    if (depth == SEG_MAX_SERIALIZATION_DEPTH || !consume_char(parser, '{')) return false;
    luaL_checkstack(parser->L, LUA_MINSTACK, nullptr);
    for (lua_Integer item_count = 0; !consume_char(parser, '}'); lua_rawset(parser->L, -3))
        if (!read_key(parser, depth + 1, &item_count) || !read_value(parser, depth + 1) ||
            !(consume_char(parser, ',') || *parser->cursor == '}'))
            return false;
    return true;
}

static bool read_labeled_table(text_parser *parser, int depth) {
    lua_State *L = parser->L;
    const char *label = parser->cursor;
    size_t length = count_digits(label);
    parser->cursor += length;
    lua_pushlstring(L, label, length);
    if (lua_rawget(L, LABELS_INDEX) != LUA_TNIL) return true;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushlstring(L, label, length);
    lua_pushvalue(L, -2);
    lua_rawset(L, LABELS_INDEX);
    return length > 0 && read_fields(parser, depth);
}

static bool read_value(text_parser *parser, int depth) {
    if (consume_char(parser, '"')) return read_string(parser);
    if (consume_char(parser, '@')) return read_labeled_table(parser, depth);
    if (*parser->cursor != '{') return read_literal(parser);
    lua_newtable(parser->L);
    return read_fields(parser, depth);
}

/* Pushes the parsed value, or pushes an error message and returns false. */
static bool push_parsed_value(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, TEXT_INDEX, &size);
    lua_settop(L, TEXT_INDEX);
    lua_newtable(L);
    text_parser parser = {L, text};
    if (read_value(&parser, 0) && parser.cursor == text + size) return true;
    lua_settop(L, TEXT_INDEX);
    lua_pushfstring(L, "invalid serialized value: syntax error at byte %I",
                    (lua_Integer)(parser.cursor - text) + 1);
    return false;
}

int seg_deserialize_value(lua_State *L) { return push_parsed_value(L) ? 1 : lua_error(L); }

int seg_try_deserialize_value(lua_State *L) { return push_parsed_value(L); }
