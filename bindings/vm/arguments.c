#include "bindings/vm/arguments.h"

#include "runtime/base/hint.h"

#include <stdlib.h>

void seg_define_type(lua_State *L, const seg_userdata_type *type, const luaL_Reg *methods,
                     const luaL_Reg *metamethods) {
    lua_newtable(L);
    lua_pushstring(L, type->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    if (methods) seg_add_functions(L, "__index", methods);
    if (metamethods) luaL_setfuncs(L, metamethods, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void *seg_new_object(lua_State *L, const seg_userdata_type *type, int user_value_count) {
    const seg_userdata_type **object =
        memset(lua_newuserdatauv(L, type->size, user_value_count), 0, type->size);
    *object = type;
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return object;
}

void seg_raise_type_error(lua_State *L, int index, const char *expected_type) {
    luaL_typeerror(L, index, expected_type);
    abort(); /* luaL_typeerror does not return */
}

int seg_check_integer_in_range(lua_State *L, int index, const char *name, int minimum,
                               int maximum) {
    int is_integer;
    lua_Integer value = lua_tointegerx(L, index, &is_integer);
    if (!is_integer)
        luaL_argerror(L, index,
                      lua_pushfstring(L, "`%s` must be an integer from %d to %d, got %s", name,
                                      minimum, maximum,
                                      lua_isnumber(L, index) ? lua_tostring(L, index)
                                                             : luaL_typename(L, index)));
    if (value < minimum || value > maximum)
        luaL_argerror(
            L, index,
            lua_pushfstring(L, "`%s` must be %d to %d, got %I", name, minimum, maximum, value));
    return (int)value;
}

const char *seg_check_name(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) seg_raise_type_error(L, index, "string");
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    luaL_argcheck(L, strlen(name) == length, index,
                  lua_pushfstring(L, "string must not contain a NUL byte, got one at byte %I",
                                  (lua_Integer)strlen(name) + 1));
    return name;
}

int seg_check_option(lua_State *L, int index, int default_index, const char *const *options) {
    if (default_index >= 0 && lua_isnoneornil(L, index)) return default_index;
    const char *option = luaL_checkstring(L, index);
    for (int i = 0; options[i]; i++)
        if (option[0] == options[i][0] && strcmp(option, options[i]) == 0) return i;
    luaL_Buffer message;
    luaL_buffinit(L, &message);
    luaL_addstring(&message, "expected one of ");
    for (int i = 0; options[i]; i++) {
        lua_pushfstring(L, "'%s', ", options[i]);
        luaL_addvalue(&message);
    }
    lua_pushfstring(L, "got '%s'", option);
    luaL_addvalue(&message);
    luaL_pushresult(&message);
    return luaL_argerror(L, index, lua_tostring(L, -1));
}

void seg_check_color(lua_State *L, int index, float color[4]) {
    if (!lua_istable(L, index)) {
        for (int i = 0; i < 3; i++) color[i] = seg_check_float(L, index + i);
        color[3] = seg_check_optional_float(L, index + 3, 1);
        return;
    }
    for (int i = 0; i < 4; i++) {
        int is_number, type = lua_rawgeti(L, index, i + 1);
        color[i] = (float)lua_tonumberx(L, -1, &is_number);
        lua_pop(L, 1);
        if (i == 3 && type == LUA_TNIL)
            color[i] = 1;
        else if (!is_number)
            luaL_argerror(L, index,
                          lua_pushfstring(
                              L, "expected a color as a list of 3 or 4 numbers, got %s at index %d",
                              lua_typename(L, type), i + 1));
    }
}

void seg_push_number(lua_State *L, double value) {
    lua_Integer integer;
    if (value == floor(value) && lua_numbertointeger(value, &integer))
        lua_pushinteger(L, integer);
    else
        lua_pushnumber(L, value);
}

int seg_push_point(lua_State *L, seg_point point) {
    seg_push_number(L, point.x);
    seg_push_number(L, point.y);
    return 2;
}

int seg_push_rect(lua_State *L, seg_rect rect) {
    seg_push_point(L, (seg_point){rect.x, rect.y});
    return 2 + seg_push_point(L, (seg_point){rect.width, rect.height});
}

void seg_add_functions(lua_State *L, const char *name, const luaL_Reg *functions) {
    luaL_getsubtable(L, -1, name);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

void seg_wrap_function(lua_State *L, const char *library, const char *name, lua_CFunction wrapper) {
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void seg_copy_fields(lua_State *L, int source_index) {
    source_index = lua_absindex(L, source_index);
    for (lua_pushnil(L); lua_next(L, source_index);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
}

void seg_set_weak_mode(lua_State *L, const char *mode) {
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void seg_set_slot_weak_mode(lua_State *L, seg_registry_slot slot, const char *mode) {
    seg_push_slot(L, slot);
    seg_set_weak_mode(L, mode);
    lua_pop(L, 1);
}
