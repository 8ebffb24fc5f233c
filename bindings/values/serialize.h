/* Serializes Lua values as text, for saves and recordings. The format resembles Lua syntax, but is
 * never executed. A table with several references is written once as `@1{...}`, and subsequently as
 * `@1`. scripts/types/serializer.lua documents the functions of the built-in module
 * "serializer". */
#ifndef SEG_BINDINGS_VALUES_SERIALIZE_H
#define SEG_BINDINGS_VALUES_SERIALIZE_H

#include "bindings/vm/state.h"

constexpr int SEG_MAX_SERIALIZATION_DEPTH = 200;

int seg_serialize_value(lua_State *L);
int seg_deserialize_value(lua_State *L);
int seg_try_deserialize_value(lua_State *L);

/* Returns the length of the identifier at the start of `text`, independently of the host's
 * locale. */
static inline size_t seg_get_identifier_length(const char *text) {
    size_t length = 0;
    for (char c; (c = text[length]) == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
                 (length > 0 && c >= '0' && c <= '9');)
        length++;
    return length;
}

#endif
