#include "bindings/graphics/vertices.h"

constexpr int FLOAT_COUNT = 8;
static_assert(offsetof(seg_mesh_vertex, color) == FLOAT_COUNT * sizeof(float),
              "the float members must precede `color`");

const seg_vertex_format SEG_DEFAULT_VERTEX_FORMAT = {8, {0, 1, 3, 4, 8, 9, 10, 11}};

bool seg_is_vertex_format(lua_State *L, int index) {
    int top = lua_gettop(L);
    bool has_attribute_name = lua_istable(L, index) && lua_rawgeti(L, index, 1) == LUA_TTABLE &&
                              lua_rawgeti(L, -1, 1) == LUA_TSTRING;
    lua_settop(L, top);
    return has_attribute_name;
}

seg_vertex_format seg_check_vertex_format(lua_State *L, int index) {
    static const struct {
        const char *name;
        int first_slot, min_components, max_components;
    } ATTRIBUTES[] = {{"VertexPosition", 0, 2, 3},
                      {"VertexTexCoord", 3, 2, 2},
                      {"VertexNormal", 5, 3, 3},
                      {"VertexColor", FLOAT_COUNT, 3, 4}};
    seg_vertex_format format = {};
    unsigned seen_mask = 0;
    for (int i = 1, top = lua_gettop(L); lua_rawgeti(L, index, i) != LUA_TNIL;
         i++, lua_settop(L, top)) {
        luaL_argcheck(L, lua_istable(L, -1), index,
                      lua_pushfstring(L, "attribute %d must be { name, type, count }, got %s", i,
                                      luaL_typename(L, -1)));
        luaL_argcheck(L, lua_rawgeti(L, top + 1, 1) == LUA_TSTRING, index,
                      lua_pushfstring(L, "the name of attribute %d must be a string, got %s", i,
                                      luaL_typename(L, -1)));
        luaL_argcheck(L, lua_rawgeti(L, top + 1, 3) == LUA_TNUMBER, index,
                      lua_pushfstring(L, "the count of attribute %d must be a number, got %s", i,
                                      luaL_typename(L, -1)));
        const char *name = lua_tostring(L, -2);
        size_t attribute_index = 0;
        while (attribute_index < SEG_ELEMENT_COUNT(ATTRIBUTES) &&
               strcmp(name, ATTRIBUTES[attribute_index].name) != 0)
            attribute_index++;
        if (attribute_index == SEG_ELEMENT_COUNT(ATTRIBUTES)) {
            luaL_argerror(L, index,
                          lua_pushfstring(L,
                                          "unknown attribute '%s'; expected VertexPosition, "
                                          "VertexTexCoord, VertexNormal or VertexColor",
                                          name));
            break;
        }
        luaL_argcheck(L, !(seen_mask & 1U << attribute_index), index,
                      lua_pushfstring(L, "duplicate attribute '%s'", name));
        lua_Integer component_count = lua_tointeger(L, -1);
        int min_count = ATTRIBUTES[attribute_index].min_components,
            max_count = ATTRIBUTES[attribute_index].max_components;
        if (component_count < min_count || component_count > max_count) {
            const char *actual = lua_tostring(L, -1),
                       *expected = min_count == max_count
                                       ? lua_pushfstring(L, "%d", min_count)
                                       : lua_pushfstring(L, "%d or %d", min_count, max_count);
            luaL_argerror(L, index,
                          lua_pushfstring(L, "the count of attribute '%s' must be %s, got %s", name,
                                          expected, actual));
            break;
        }
        seen_mask |= 1U << attribute_index;
        for (int component = 0; component < component_count; component++)
            format.slots[format.component_count++] =
                (uint8_t)(ATTRIBUTES[attribute_index].first_slot + component);
    }
    lua_pop(L, 1);
    luaL_argcheck(L, seen_mask & 1, index, "the vertex format must include VertexPosition");
    return format;
}

seg_mesh_vertex seg_check_vertex(lua_State *L, int index, int argument_index,
                                 const seg_vertex_format *format) {
    float components[SEG_MAX_VERTEX_COMPONENTS] = {[FLOAT_COUNT] = 1, 1, 1, 1};
    bool is_table = lua_istable(L, index);
    for (int i = 0; i < format->component_count; i++) {
        int type = is_table ? lua_rawgeti(L, index, i + 1) : lua_type(L, index + i);
        if (type == LUA_TNUMBER)
            components[format->slots[i]] = (float)lua_tonumber(L, is_table ? -1 : index + i);
        else if (type > LUA_TNIL)
            luaL_argerror(L, argument_index,
                          lua_pushfstring(L, "vertex component %d must be a number, got %s", i + 1,
                                          lua_typename(L, type)));
        if (is_table) lua_pop(L, 1);
    }
    seg_mesh_vertex vertex;
    memcpy(&vertex, components, FLOAT_COUNT * sizeof(float));
    for (int i = 0; i < 4; i++)
        vertex.color[i] = (uint8_t)(seg_clamp(components[FLOAT_COUNT + i], 0, 1) * 255 + 0.5F);
    return vertex;
}

int seg_push_vertex(lua_State *L, const seg_mesh_vertex *vertex, const seg_vertex_format *format) {
    float floats[FLOAT_COUNT];
    memcpy(floats, vertex, sizeof floats);
    for (int i = 0; i < format->component_count; i++) {
        int slot = format->slots[i];
        seg_push_number(L, slot < FLOAT_COUNT ? floats[slot]
                                              : vertex->color[slot - FLOAT_COUNT] / 255.0);
    }
    return format->component_count;
}
