/* Validates the values of node fields and of options. */
#include "bindings/scene/nodes.h"

#include "bindings/assets/assets.h"
#include "bindings/values/asset_handle.h"
#include "bindings/values/keys.h"
#include "bindings/vm/tostring.h"
#include "runtime/base/hint.h"

#include <stdlib.h>

void seg_raise_field_error(lua_State *L, const char *name, const char *expected) {
    int value_index = lua_gettop(L), type = lua_type(L, value_index);
    if (type == LUA_TNUMBER || type == LUA_TNIL || type == LUA_TBOOLEAN)
        seg_push_tostring(L, value_index);
    else if (type == LUA_TSTRING)
        lua_pushfstring(L, "'%s'", lua_tostring(L, value_index));
    else if (luaL_getmetafield(L, value_index, "__name") == LUA_TSTRING)
        lua_pushfstring(L, "a %s", lua_tostring(L, -1));
    else if (type == LUA_TTABLE)
        lua_pushfstring(L, "a table of length %I", (lua_Integer)lua_rawlen(L, value_index));
    else
        lua_pushfstring(L, "a %s", luaL_typename(L, value_index));
    luaL_error(L, "`%s` must be %s, got %s", name, expected, lua_tostring(L, -1));
    abort(); /* luaL_error does not return */
}

static bool read_finite_number(lua_State *L, float *number) {
    int is_number;
    *number = (float)lua_tonumberx(L, -1, &is_number);
    return is_number && isfinite(*number);
}

float seg_check_field_number(lua_State *L, const char *name) {
    float number;
    if (!read_finite_number(L, &number)) seg_raise_field_error(L, name, "a finite number");
    return number;
}

int seg_check_field_integer(lua_State *L, const char *name, int min_value, int max_value) {
    int is_integer;
    lua_Integer number = lua_tointegerx(L, -1, &is_integer);
    if (is_integer && number >= min_value && number <= max_value) return (int)number;
    const char *expected = lua_pushfstring(L, "an integer from %d to %d", min_value, max_value);
    lua_insert(L, -2);
    seg_raise_field_error(L, name, expected);
}

static const char *push_item_name(lua_State *L, const char *name, int item_index) {
    return item_index ? lua_pushfstring(L, "%s[%d]", name, item_index) : lua_pushstring(L, name);
}

int seg_check_item_numbers(lua_State *L, const char *name, int item_index, float *numbers,
                           int min_count, int max_count) {
    if (min_count == 1 && read_finite_number(L, numbers)) return 1;
    lua_Unsigned count = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
    if (count < (lua_Unsigned)min_count || count > (lua_Unsigned)max_count) {
        const char *prefix = min_count == 1 ? "a finite number or " : "";
        const char *expected =
            min_count == max_count
                ? lua_pushfstring(L, "%sa list of %d numbers", prefix, max_count)
                : lua_pushfstring(L, "%sa list of %d %s %d numbers", prefix, min_count,
                                  max_count == min_count + 1 ? "or" : "to", max_count);
        name = push_item_name(L, name, item_index);
        lua_pushvalue(L, -3);
        seg_raise_field_error(L, name, expected);
    }
    for (int i = 0; i < (int)count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        if (read_finite_number(L, &numbers[i])) continue;
        const char *element_name = push_item_name(L, push_item_name(L, name, item_index), i + 1);
        lua_pushvalue(L, -3);
        seg_raise_field_error(L, element_name, "a finite number");
    }
    return (int)count;
}

void seg_push_numbers(lua_State *L, const float *numbers, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        seg_push_number(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

/* A color with three components leaves the alpha unchanged. A single number sets both properties of
 * a pair. */
int seg_check_field_properties(lua_State *L, const seg_node_field *field, float numbers[4]) {
    if (field->property_count == 4) return seg_check_field_numbers(L, field->name, numbers, 3, 4);
    if (field->property_count == 1)
        numbers[0] = seg_check_field_number(L, field->name);
    else if (!lua_istable(L, -1) && !read_finite_number(L, numbers))
        seg_raise_field_error(L, field->name, "a finite number or { x, y }");
    else if (seg_check_field_numbers(L, field->name, numbers, 1, 2) == 1)
        numbers[1] = numbers[0];
    return field->property_count;
}

seg_asset *const *seg_check_field_asset(lua_State *L, const char *name, seg_asset_kind kind) {
    if (lua_type(L, -1) == LUA_TSTRING) {
        seg_push_requested_asset(L,
                                 &(seg_asset_source){.kind = kind, .path = seg_check_name(L, -1)});
        lua_remove(L, -2);
    }
    seg_asset_handle *handle = seg_test_object(L, -1, &SEG_ASSET_HANDLE_TYPES[kind]);
    if (!handle)
        seg_raise_field_error(
            L, name, kind == SEG_ASSET_FONT ? "a font or its name" : "a texture or its name");
    seg_ensure_asset_loaded(L, handle->asset);
    return &handle->asset;
}

int seg_check_field_option(lua_State *L, const char *name, const char *const *options) {
    if (lua_type(L, -1) != LUA_TSTRING) seg_raise_field_error(L, name, "a string");
    const char *option_name = lua_tostring(L, -1);
    for (int i = 0; options[i]; i++)
        if (strcmp(option_name, options[i]) == 0) return i;
    seg_spelling_hint hint = seg_spelling_hint_create(option_name);
    for (int i = 0; options[i]; i++) seg_spelling_hint_add_candidate(&hint, options[i]);
    if (hint.text[0]) luaL_error(L, "unknown %s '%s'%s", name, option_name, hint.text);
    lua_pushfstring(L, "unknown %s '%s'; expected one of '%s'", name, option_name, options[0]);
    for (int i = 1; options[i]; i++) {
        lua_pushfstring(L, ", '%s'", options[i]);
        lua_concat(L, 2);
    }
    return luaL_error(L, "%s", lua_tostring(L, -1));
}

void seg_check_options(lua_State *L, int index, const char *const *names) {
    if (lua_isnoneornil(L, index)) return;
    luaL_checktype(L, index, LUA_TTABLE);
    int top = lua_gettop(L);
    lua_Integer key_count = seg_push_keys(L, index, 0);
    for (lua_Integer i = 1; i <= key_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        seg_check_field_option(L, "option", names);
    }
    lua_settop(L, top);
}

bool seg_push_option(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) return false;
    lua_pushstring(L, name);
    if (lua_rawget(L, index) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}
