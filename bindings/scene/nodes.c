/* Node handles: construction and field lookup. */
#include "bindings/scene/nodes.h"

#include "bindings/values/keys.h"
#include "bindings/vm/registry.h"
#include "runtime/base/hint.h"

#include <stdlib.h>

static const seg_node_class *const CLASSES[SEG_NODE_KIND_COUNT] = {
    &SEG_BASE_CLASS,  &SEG_SPRITE_CLASS, &SEG_LAYER_CLASS, &SEG_CAMERA_CLASS,
    &SEG_LABEL_CLASS, &SEG_PANEL_CLASS,  &SEG_TILES_CLASS, &SEG_EMITTER_CLASS};

seg_node *seg_test_node(lua_State *L, int index) {
    seg_node_handle *handle = lua_touserdata(L, index);
    if (!handle || lua_rawlen(L, index) < sizeof *handle) return nullptr;
    for (int kind = 0; kind < SEG_NODE_KIND_COUNT; kind++)
        if (handle->type == &CLASSES[kind]->type) return &handle->node;
    return nullptr;
}

static seg_node *check_not_removed(lua_State *L, seg_node *node) {
    if (node->is_removed)
        luaL_error(L, "cannot use a removed %s; to reuse a node, call detach instead of remove",
                   CLASSES[node->kind]->constructor_name);
    return node;
}

seg_node *seg_check_node(lua_State *L, int index) {
    seg_node *node = seg_test_node(L, index);
    if (!node) seg_raise_type_error(L, index, "Node");
    return check_not_removed(L, node);
}

void *seg_check_node_kind(lua_State *L, int index, seg_node_kind kind) {
    return check_not_removed(
        L, &((seg_node_handle *)seg_check_object(L, index, &CLASSES[kind]->type))->node);
}

/* Pushes the table of a class's methods and fields. The fields are light userdata. */
static void push_members(lua_State *L, int kind) {
    seg_push_registry_table(L, &CLASSES[kind], nullptr);
}

[[noreturn]] static void raise_key_error(lua_State *L, const seg_node *node, int key_index) {
    const char *class_name = CLASSES[node->kind]->constructor_name;
    if (lua_type(L, key_index) != LUA_TSTRING)
        luaL_error(L, "%s field name must be a string, got %s", class_name,
                   luaL_typename(L, key_index));
    const char *name = lua_tostring(L, key_index);
    seg_spelling_hint hint = seg_spelling_hint_create(name);
    push_members(L, node->kind);
    if (lua_getfield(L, -1, name) == LUA_TFUNCTION)
        luaL_error(L, "'%s' is a method of %s, not a field", name, class_name);
    lua_pop(L, 1);
    lua_Integer key_count = seg_push_keys(L, lua_gettop(L), 0);
    for (lua_Integer i = 1; i <= key_count; i++, lua_pop(L, 1))
        if (lua_rawgeti(L, -1, i) == LUA_TSTRING)
            seg_spelling_hint_add_candidate(&hint, lua_tostring(L, -1));
    luaL_error(L, "unknown %s field '%s'%s", class_name, name,
               hint.text[0] ? hint.text : "; store custom values in the `data` field");
    abort(); /* luaL_error does not return */
}

const seg_node_field *seg_find_field(lua_State *L, const seg_node *node, int key_index) {
    key_index = lua_absindex(L, key_index);
    push_members(L, node->kind);
    lua_pushvalue(L, key_index);
    lua_rawget(L, -2);
    const seg_node_field *field = lua_touserdata(L, -1);
    if (!field) raise_key_error(L, node, key_index);
    lua_pop(L, 2);
    return field;
}

static void set_field(lua_State *L, seg_node *node, const seg_node_field *field) {
    if (field->set)
        field->set(L, check_not_removed(L, node), field);
    else
        luaL_error(L, "%s field '%s' is read-only", CLASSES[node->kind]->constructor_name,
                   field->name);
}

/* Scripts cannot access the metatable, so argument 1 of each metamethod is always a node. */
static seg_node *get_receiver(lua_State *L) {
    return &((seg_node_handle *)lua_touserdata(L, 1))->node;
}

static int get_node_member(lua_State *L) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TFUNCTION) return 1;
    if (type == LUA_TNIL) raise_key_error(L, get_receiver(L), 2);
    const seg_node_field *field = lua_touserdata(L, -1);
    field->get(L, check_not_removed(L, get_receiver(L)), field);
    return 1;
}

static int set_node_member(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TLIGHTUSERDATA)
        raise_key_error(L, get_receiver(L), 2);
    const seg_node_field *field = lua_touserdata(L, -1);
    lua_settop(L, 3);
    set_field(L, get_receiver(L), field);
    return 0;
}

static int finalize_node(lua_State *L) {
    if (get_receiver(L)->state) seg_node_release(&seg_get_runtime(L)->env, get_receiver(L));
    return 0;
}

static void set_field_if_present(lua_State *L, seg_node *node, const char *name) {
    int top = lua_gettop(L);
    lua_pushstring(L, name);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 2) != LUA_TNIL) set_field(L, node, seg_find_field(L, node, -2));
    lua_settop(L, top);
}

/* Sets the fields in sorted key order, so `scale` precedes `scaleX`. `sheet` is set first, because
 * `frame` requires it. `parent` is set last, so that a failed constructor leaves no node in a
 * tree. */
void seg_set_node_fields(lua_State *L, seg_node *node) {
    luaL_checktype(L, 2, LUA_TTABLE);
    set_field_if_present(L, node, "sheet");
    lua_Integer child_count = (lua_Integer)lua_rawlen(L, 2),
                key_count = seg_push_keys(L, 2, child_count);
    int keys_index = lua_gettop(L);
    bool has_parent = false;
    for (lua_Integer i = 1; i <= key_count; i++, lua_settop(L, keys_index)) {
        lua_rawgeti(L, keys_index, i);
        const seg_node_field *field = seg_find_field(L, node, -1);
        lua_rawget(L, 2);
        if (strcmp(field->name, "parent") == 0)
            has_parent = true;
        else if (strcmp(field->name, "sheet") != 0)
            set_field(L, node, field);
    }
    for (lua_Integer i = 1; i <= child_count; i++, lua_settop(L, keys_index)) {
        lua_rawgeti(L, 2, i);
        if (!seg_test_node(L, -1)) {
            const char *name = lua_pushfstring(L, "children[%I]", i);
            lua_insert(L, -2);
            seg_raise_field_error(L, name, "a node");
        }
        seg_add_node(L, 1, keys_index + 1);
    }
    if (has_parent) set_field_if_present(L, node, "parent");
}

static int new_node(lua_State *L) {
    seg_node_kind kind = (seg_node_kind)lua_tointeger(L, lua_upvalueindex(1));
    const seg_node_class *class = CLASSES[kind];
    bool has_fields = !lua_isnoneornil(L, 1);
    if (has_fields) luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    seg_node *node = &((seg_node_handle *)seg_new_object(L, &class->type, SEG_NODE_VALUES))->node;
    seg_node_state *state = memset(lua_newuserdatauv(L, sizeof *state, 0), 0, sizeof *state);
    lua_setiuservalue(L, -2, SEG_NODE_STATE);
    seg_node_init(node, state, kind, seg_get_runtime(L)->flow.tick);
    lua_insert(L, 1);
    if (class->on_init) class->on_init(L, node);
    if (has_fields) seg_set_node_fields(L, node);
    if (class->on_start) class->on_start(L, node);
    lua_settop(L, 1);
    return 1;
}

void seg_push_node_snapshot(lua_State *L, int index) {
    index = lua_absindex(L, index);
    seg_node *node = seg_test_node(L, index);
    lua_createtable(L, (int)node->child_count + 3, 0);
    lua_pushinteger(L, (lua_Integer)seg_node_hash(node));
    lua_rawseti(L, -2, 1);
    lua_Integer item_count = 1;
    for (int user_value_index = SEG_NODE_IMAGE; user_value_index <= SEG_NODE_VALUES;
         user_value_index++) {
        if (lua_getiuservalue(L, index, user_value_index) == LUA_TNIL)
            lua_pop(L, 1);
        else
            lua_rawseti(L, -2, ++item_count);
    }
    seg_node_sort_children(node);
    for (size_t i = 0; i < node->children.count; i++) {
        if (!node->children.items[i].node) continue;
        seg_push_child(L, index, node->children.items[i].node);
        lua_rawseti(L, -2, ++item_count);
    }
}

static void add_fields(lua_State *L, const seg_node_field *field) {
    for (; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
}

static void define_class(lua_State *L, int kind) {
    static const luaL_Reg FINALIZER_METAMETHODS[] = {{"__gc", finalize_node}, {nullptr, nullptr}};
    static const luaL_Reg ACCESS_METAMETHODS[] = {
        {"__index", get_node_member}, {"__newindex", set_node_member}, {nullptr, nullptr}};
    const seg_node_class *class = CLASSES[kind];
    seg_define_type(L, &class->type, nullptr, FINALIZER_METAMETHODS);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &class->type);
    push_members(L, kind);
    luaL_setfuncs(L, SEG_TREE_METHODS, 0);
    luaL_setfuncs(L, SEG_VIEW_METHODS, 0);
    if (class->methods) luaL_setfuncs(L, class->methods, 0);
    add_fields(L, SEG_NODE_FIELDS);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(class->fields); i++) add_fields(L, class->fields[i]);
    luaL_setfuncs(L, ACCESS_METAMETHODS, 1);
    lua_pop(L, 1);
}

void seg_open_scene(lua_State *L) {
    luaL_getsubtable(L, -1, "scene");
    for (int kind = 0; kind < SEG_NODE_KIND_COUNT; kind++) {
        define_class(L, kind);
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, new_node, 1);
        lua_setfield(L, -2, CLASSES[kind]->constructor_name);
    }
    lua_pop(L, 1);
    seg_open_sheets(L);
}
