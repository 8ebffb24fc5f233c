#include "bindings/values/serialize.h"

#include "bindings/values/iterator.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"

#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROOT_INDEX = 1, BUFFER_INDEX, LABELS_INDEX, VISITED_INDEX };
constexpr int MAX_ERROR_PATH_KEYS = 8;
constexpr int NUMBER_BUFFER_SIZE = 48;

typedef struct text_writer {
    lua_State *L;
    char *text; /* the userdata at BUFFER_INDEX */
    size_t length, capacity;
    lua_Integer label_count;
    int key_indices[MAX_ERROR_PATH_KEYS]; /* stack indices of the outermost keys, for errors */
} text_writer;

static void write_bytes(text_writer *writer, const char *bytes, size_t size) {
    if (writer->length + size > writer->capacity) {
        size_t required_size = writer->length + size;
        if (ckd_add(&writer->capacity, required_size, required_size / 2))
            luaL_error(writer->L, "cannot serialize %I bytes: the buffer size overflows",
                       (lua_Integer)required_size);
        writer->text =
            memcpy(lua_newuserdatauv(writer->L, writer->capacity, 0), writer->text, writer->length);
        lua_replace(writer->L, BUFFER_INDEX);
    }
    memcpy(writer->text + writer->length, bytes, size);
    writer->length += size;
}

static void write_text(text_writer *writer, const char *text) {
    write_bytes(writer, text, strlen(text));
}

static void write_integer(text_writer *writer, lua_Integer value) {
    char digits[NUMBER_BUFFER_SIZE], *first_digit = digits + sizeof digits;
    lua_Unsigned magnitude = value < 0 ? 0 - (lua_Unsigned)value : (lua_Unsigned)value;
    do *--first_digit = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0) *--first_digit = '-';
    write_bytes(writer, first_digit, (size_t)(digits + sizeof digits - first_digit));
}

static void write_float(text_writer *writer, double value) {
    if (!isfinite(value)) {
        write_text(writer, isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
        return;
    }
    char text[NUMBER_BUFFER_SIZE];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, nullptr) != value) snprintf(text, sizeof text, "%.17g", value);
    /* The host's locale may use a different decimal separator. */
    size_t integer_length = strspn(text, "-0123456789");
    const char *suffix = text + integer_length + strcspn(text + integer_length, "0123456789e");
    write_bytes(writer, text, integer_length);
    if (*suffix != 'e') write_text(writer, *suffix ? "." : ".0");
    write_text(writer, suffix);
}

static void write_string(text_writer *writer, const char *bytes, size_t size) {
    write_text(writer, "\"");
    size_t written_size = 0;
    for (size_t i = 0; i < size; i++) {
        int byte = (uint8_t)bytes[i];
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F) continue;
        write_bytes(writer, bytes + written_size, i - written_size);
        write_text(writer, (char[]){'\\', (char)('0' + byte / 100), (char)('0' + byte / 10 % 10),
                                    (char)('0' + byte % 10), '\0'});
        written_size = i + 1;
    }
    write_bytes(writer, bytes + written_size, size - written_size);
    write_text(writer, "\"");
}

static void raise_value_error(const text_writer *writer, int depth, const char *reason) {
    lua_State *L = writer->L;
    lua_pushstring(L, depth > 0 ? " at " : "");
    for (int i = 0; i < depth && i < MAX_ERROR_PATH_KEYS; i++) {
        lua_pushvalue(L, writer->key_indices[i]);
        seg_call_built_in(L, "core.tables", "formatAccessor", 1, 1);
        lua_concat(L, 2);
    }
    seg_raise_unless(
        L, seg_fail(&seg_get_runtime(L)->env, "the value%s %s", lua_tostring(L, -1), reason));
}

/* Writes the table's label, if it has one. Returns whether this pass visits the table for the first
 * time. */
static bool write_label(text_writer *writer, int table_index) {
    lua_State *L = writer->L;
    const void *address = lua_topointer(L, table_index);
    bool is_first_visit = lua_rawgetp(L, VISITED_INDEX, address) == LUA_TNIL;
    lua_rawgetp(L, LABELS_INDEX, address);
    lua_Integer label = lua_tointeger(L, -1);
    lua_pop(L, 2);
    if (is_first_visit) {
        lua_pushvalue(L, table_index);
        lua_rawsetp(L, VISITED_INDEX, address);
    } else if (!label) {
        lua_pushinteger(L, label = ++writer->label_count);
        lua_rawsetp(L, LABELS_INDEX, address);
    }
    if (label) {
        write_text(writer, "@");
        write_integer(writer, label);
    }
    return is_first_visit;
}

static void write_value(text_writer *writer, int index, int depth);

static void write_key(text_writer *writer, int key_index, int depth) {
    size_t length = 0;
    const char *name = lua_type(writer->L, key_index) == LUA_TSTRING
                           ? lua_tolstring(writer->L, key_index, &length)
                           : "";
    if (length > 0 && seg_get_identifier_length(name) == length) {
        write_text(writer, name);
    } else {
        write_text(writer, "[");
        write_value(writer, key_index, depth);
        write_text(writer, "]");
    }
    write_text(writer, "=");
}

static void write_table(text_writer *writer, int table_index, int depth) {
    lua_State *L = writer->L;
    luaL_checkstack(L, LUA_MINSTACK, nullptr);
    if (!write_label(writer, table_index)) return;
    if (depth == SEG_MAX_SERIALIZATION_DEPTH)
        raise_value_error(
            writer, depth,
            lua_pushfstring(L, "is nested more than %d levels deep", SEG_MAX_SERIALIZATION_DEPTH));
    seg_table_iterator iterator = seg_begin_iteration(L, table_index);
    int key_index = iterator.key_list_index + 1;
    if (depth < MAX_ERROR_PATH_KEYS) writer->key_indices[depth] = key_index;
    write_text(writer, "{");
    for (lua_Integer entry_count = 0; seg_push_next_entry(L, &iterator);) {
        bool is_item = seg_is_at_item(&iterator);
        if (!is_item && lua_isnil(L, -1)) continue;
        if (entry_count++) write_text(writer, ",");
        if (!is_item) write_key(writer, key_index, depth + 1);
        write_value(writer, key_index + 1, depth + 1);
    }
    write_text(writer, "}");
    lua_pop(L, 1);
}

static void write_value(text_writer *writer, int index, int depth) {
    lua_State *L = writer->L;
    switch (lua_type(L, index)) {
    case LUA_TNIL: write_text(writer, "nil"); break;
    case LUA_TBOOLEAN: write_text(writer, lua_toboolean(L, index) ? "true" : "false"); break;
    case LUA_TSTRING: write_string(writer, lua_tostring(L, index), lua_rawlen(L, index)); break;
    case LUA_TTABLE: write_table(writer, index, depth); break;
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            write_integer(writer, lua_tointeger(L, index));
        else
            write_float(writer, lua_tonumber(L, index));
        break;
    default:
        raise_value_error(
            writer, depth,
            lua_pushfstring(L, "is a %s, which is not serializable", luaL_typename(L, index)));
    }
}

/* Only a complete pass reveals which tables need a label, so a pass that assigns new labels is
 * repeated. */
int seg_serialize_value(lua_State *L) {
    constexpr int INITIAL_CAPACITY = 200;
    lua_settop(L, ROOT_INDEX);
    text_writer writer = {L, lua_newuserdatauv(L, INITIAL_CAPACITY, 0),
                          .capacity = INITIAL_CAPACITY};
    lua_newtable(L);
    for (lua_Integer previous_label_count = -1; previous_label_count < writer.label_count;) {
        previous_label_count = writer.label_count;
        writer.length = 0;
        lua_settop(L, LABELS_INDEX);
        lua_newtable(L);
        write_value(&writer, ROOT_INDEX, 0);
    }
    lua_pushlstring(L, writer.text, writer.length);
    return 1;
}
