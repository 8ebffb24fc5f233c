/* The fields that every node has. */
#include "bindings/scene/nodes.h"
#include "bindings/vm/errors.h"

void seg_get_property(lua_State *L, seg_node *node, const seg_node_field *field) {
    if (field->property_count == 4)
        seg_push_numbers(L, node->state->current + field->offset, 4);
    else
        seg_push_number(L, node->state->current[field->offset]);
}

void seg_set_property(lua_State *L, seg_node *node, const seg_node_field *field) {
    float values[4];
    int count = seg_check_field_properties(L, field, values);
    seg_begin_node_change(L, node);
    for (int i = 0; i < count; i++) node->state->current[field->offset + i] = values[i];
}

void seg_get_flag(lua_State *L, seg_node *node, const seg_node_field *field) {
    lua_pushboolean(L, *(bool *)((char *)node + field->offset));
}

static bool check_flag(lua_State *L, const seg_node_field *field) {
    if (!lua_isboolean(L, -1) && !lua_isnil(L, -1))
        seg_raise_field_error(L, field->name, "true or false");
    return lua_toboolean(L, -1);
}

void seg_set_flag(lua_State *L, seg_node *node, const seg_node_field *field) {
    *(bool *)((char *)node + field->offset) = check_flag(L, field);
}

void seg_get_stored_value(lua_State *L, seg_node *, const seg_node_field *field) {
    if (lua_getiuservalue(L, 1, SEG_NODE_VALUES) != LUA_TNIL) lua_getfield(L, -1, field->name);
}

void seg_set_stored_value(lua_State *L, seg_node *, const seg_node_field *field) {
    if (lua_getiuservalue(L, 1, SEG_NODE_VALUES) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, SEG_NODE_VALUES);
    }
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, field->name);
    lua_pop(L, 1);
}

static void get_visible(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_pushboolean(L, node->state->is_visible);
}

static void set_visible(lua_State *L, seg_node *node, const seg_node_field *field) {
    node->state->is_visible = check_flag(L, field);
}

static void set_clip(lua_State *L, seg_node *node, const seg_node_field *field) {
    node->has_clip = check_flag(L, field);
    node->state->is_simple_sprite &= !node->has_clip;
}

static void get_blend(lua_State *L, seg_node *node, const seg_node_field *) {
    lua_pushstring(L, node->blend == SEG_BLEND_INHERITED ? nullptr : SEG_BLEND_NAMES[node->blend]);
}

static void set_blend(lua_State *L, seg_node *node, const seg_node_field *field) {
    node->blend =
        (int8_t)(lua_isnil(L, -1) ? SEG_BLEND_INHERITED
                                  : seg_check_field_option(L, field->name, SEG_BLEND_NAMES));
    node->state->is_simple_sprite &= node->blend == SEG_BLEND_INHERITED;
}

static void get_size(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_scene_context scene_context = seg_get_scene_context(L);
    seg_point size;
    seg_raise_unless(L, seg_node_measure_size(&scene_context, node, node->state->current, &size));
    seg_push_number(L, field->offset == SEG_PROPERTY_WIDTH ? size.x : size.y);
}

static void set_size(lua_State *L, seg_node *node, const seg_node_field *field) {
    float size = lua_isnil(L, -1) ? NAN : seg_check_field_number(L, field->name);
    seg_begin_node_change(L, node);
    node->state->current[field->offset] = size;
}

static void get_z(lua_State *L, seg_node *node, const seg_node_field *) {
    seg_push_number(L, node->z);
}

static void set_z(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_node_set_z(node, seg_check_field_number(L, field->name));
}

static void get_parent(lua_State *L, seg_node *, const seg_node_field *) {
    lua_getiuservalue(L, 1, SEG_NODE_PARENT);
}

static void set_parent(lua_State *L, seg_node *node, const seg_node_field *field) {
    const seg_node *parent = seg_test_node(L, -1);
    if (lua_isnil(L, -1))
        seg_detach_node(L, 1);
    else if (!parent)
        seg_raise_field_error(L, field->name, "a node or nil");
    else if (parent != node->parent)
        seg_add_node(L, lua_gettop(L), 1);
}

static void set_name(lua_State *L, seg_node *node, const seg_node_field *field) {
    if (lua_type(L, -1) != LUA_TSTRING && !lua_isnil(L, -1))
        seg_raise_field_error(L, field->name, "a string or nil");
    seg_set_stored_value(L, node, field);
}

static void set_draw_callback(lua_State *L, seg_node *node, const seg_node_field *field) {
    if (!lua_isfunction(L, -1) && !lua_isnil(L, -1))
        seg_raise_field_error(L, field->name, "a function or nil");
    seg_set_stored_value(L, node, field);
    node->has_draw_callback = lua_isfunction(L, -1);
    node->state->is_simple_sprite &= !node->has_draw_callback;
    seg_push_draw_callback_nodes(L);
    lua_pushvalue(L, 1);
    lua_rawsetp(L, -2, node);
}

const seg_node_field SEG_NODE_FIELDS[] = {
    SEG_PROPERTY_FIELD("x", SEG_PROPERTY_X, 1),
    SEG_PROPERTY_FIELD("y", SEG_PROPERTY_Y, 1),
    SEG_PROPERTY_FIELD("rotation", SEG_PROPERTY_ROTATION, 1),
    SEG_PROPERTY_FIELD("scale", SEG_PROPERTY_SCALE_X, 2),
    SEG_PROPERTY_FIELD("scaleX", SEG_PROPERTY_SCALE_X, 1),
    SEG_PROPERTY_FIELD("scaleY", SEG_PROPERTY_SCALE_Y, 1),
    SEG_PROPERTY_FIELD("anchor", SEG_PROPERTY_ANCHOR_X, 2),
    SEG_PROPERTY_FIELD("anchorX", SEG_PROPERTY_ANCHOR_X, 1),
    SEG_PROPERTY_FIELD("anchorY", SEG_PROPERTY_ANCHOR_Y, 1),
    SEG_PROPERTY_FIELD("color", SEG_PROPERTY_RED, 4),
    SEG_PROPERTY_FIELD("alpha", SEG_PROPERTY_ALPHA, 1),
    {"width", get_size, set_size, SEG_PROPERTY_WIDTH, 1},
    {"height", get_size, set_size, SEG_PROPERTY_HEIGHT, 1},
    {"blend", get_blend, set_blend},
    {"z", get_z, set_z},
    {"visible", get_visible, set_visible},
    {"clip", seg_get_flag, set_clip, offsetof(seg_node, has_clip)},
    SEG_FLAG_FIELD("hittable", seg_node, is_hittable),
    SEG_FLAG_FIELD("sortByY", seg_node, sorts_by_y),
    {"parent", get_parent, set_parent},
    {"name", seg_get_stored_value, set_name},
    {"data", seg_get_stored_value, seg_set_stored_value},
    {"onDraw", seg_get_stored_value, set_draw_callback},
    {nullptr}};
