/* Node methods that modify and search the tree. */
#include "bindings/scene/nodes.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/tostring.h"

/* Pops the value on top of the stack, and stores it as the parent in the handle at
 * `child_index`. */
static void change_parent(lua_State *L, int child_index, seg_node *node) {
    int top = lua_gettop(L);
    if (lua_getiuservalue(L, child_index, SEG_NODE_PARENT) != LUA_TNIL) {
        lua_getiuservalue(L, -1, SEG_NODE_CHILDREN);
        luaL_unref(L, -1, node->reference);
    }
    lua_settop(L, top);
    lua_setiuservalue(L, child_index, SEG_NODE_PARENT);
}

/* The Lua allocations come first, so that an out-of-memory error cannot leave a node in the tree
 * without a Lua reference. */
void seg_add_node(lua_State *L, int parent_index, int child_index) {
    seg_node *parent = seg_check_node(L, parent_index), *node = seg_check_node(L, child_index);
    if (node->traversal_count > 0) seg_pin_node(L, child_index);
    if (lua_getiuservalue(L, parent_index, SEG_NODE_CHILDREN) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_setiuservalue(L, parent_index, SEG_NODE_CHILDREN);
    }
    lua_pushvalue(L, child_index);
    int reference = luaL_ref(L, -2);
    bool changes_parent = node->parent != parent;
    if (!seg_node_add(&seg_get_runtime(L)->env, parent, node)) {
        luaL_unref(L, -1, reference);
        seg_raise_last_error(L);
    }
    lua_copy(L, parent_index, -1);
    change_parent(L, child_index, node);
    node->reference = reference;
    if (changes_parent) seg_node_state_snap(node->state, seg_get_runtime(L)->flow.tick);
}

void seg_detach_node(lua_State *L, int index) {
    seg_node *node = seg_test_node(L, index);
    if (node->traversal_count > 0) seg_pin_node(L, index);
    lua_pushnil(L);
    change_parent(L, index, node);
    seg_node_detach(node);
}

static void remove_children(lua_State *L, int index, const seg_node *node) {
    luaL_checkstack(L, LUA_MINSTACK, nullptr);
    for (size_t i = 0; i < node->children.count; i++) {
        if (!node->children.items[i].node) continue;
        seg_push_child(L, index, node->children.items[i].node);
        seg_remove_node(L, lua_gettop(L));
        lua_pop(L, 1);
    }
}

void seg_remove_node(lua_State *L, int index) {
    seg_node *node = seg_test_node(L, index);
    remove_children(L, index, node);
    seg_detach_node(L, index);
    seg_node_release(&seg_get_runtime(L)->env, node);
}

static int add_child(lua_State *L) {
    seg_add_node(L, 1, 2);
    lua_settop(L, 2);
    return 1;
}

static int detach_node(lua_State *L) {
    seg_check_node(L, 1);
    seg_detach_node(L, 1);
    lua_settop(L, 1);
    return 1;
}

static const seg_node *check_node_allow_removed(lua_State *L) {
    const seg_node *node = seg_test_node(L, 1);
    if (!node) seg_raise_type_error(L, 1, "Node");
    return node;
}

/* Idempotent, because a game may remove a node twice in one tick, such as after two collisions. */
static int remove_node(lua_State *L) {
    if (!check_node_allow_removed(L)->is_removed) seg_remove_node(L, 1);
    return 0;
}

static int is_removed(lua_State *L) {
    lua_pushboolean(L, check_node_allow_removed(L)->is_removed);
    return 1;
}

static int clear_children(lua_State *L) {
    remove_children(L, 1, seg_check_node(L, 1));
    return 0;
}

static int get_children(lua_State *L) {
    seg_node *node = seg_check_node(L, 1);
    lua_createtable(L, (int)node->child_count, 0);
    seg_node_sort_children(node);
    lua_Integer count = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        if (!node->children.items[i].node) continue;
        seg_push_child(L, 1, node->children.items[i].node);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int get_child_count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)seg_check_node(L, 1)->child_count);
    return 1;
}

/* Searches the descendants of `node`, whose handle is on top of the stack, for the name at index 2.
 * Leaves the handle of a match on top. */
static bool search_descendants(lua_State *L, seg_node *node) {
    int parent_index = lua_gettop(L), child_index = parent_index + 1;
    luaL_checkstack(L, LUA_MINSTACK, nullptr);
    seg_node_sort_children(node);
    for (size_t i = 0; i < node->children.count; i++, lua_settop(L, parent_index)) {
        seg_node *child = node->children.items[i].node;
        if (!child) continue;
        seg_push_child(L, parent_index, child);
        bool is_match = lua_getiuservalue(L, child_index, SEG_NODE_VALUES) != LUA_TNIL &&
                        lua_getfield(L, -1, "name") != LUA_TNIL && lua_rawequal(L, -1, 2);
        lua_settop(L, child_index);
        if (is_match || search_descendants(L, child)) return true;
    }
    return false;
}

static int find_descendant(lua_State *L) {
    seg_node *node = seg_check_node(L, 1);
    luaL_checktype(L, 2, LUA_TSTRING);
    lua_pushvalue(L, 1);
    if (!search_descendants(L, node)) lua_pushnil(L);
    return 1;
}

static int set_fields(lua_State *L) {
    seg_set_node_fields(L, seg_check_node(L, 1));
    lua_settop(L, 1);
    return 1;
}

static int set_position(lua_State *L) {
    seg_node *node = seg_check_node(L, 1);
    seg_point position = seg_check_point(L, 2);
    int checked_index = isfinite(position.x) ? 3 : 2;
    luaL_argcheck(L, isfinite(position.x) && isfinite(position.y), checked_index,
                  lua_pushfstring(L, "`%s` must be a finite number, got %s",
                                  checked_index == 2 ? "x" : "y",
                                  seg_push_tostring(L, checked_index)));
    seg_begin_node_change(L, node);
    node->state->current[SEG_PROPERTY_X] = position.x;
    node->state->current[SEG_PROPERTY_Y] = position.y;
    return 0;
}

static int get_position(lua_State *L) {
    const seg_node *node = seg_check_node(L, 1);
    return seg_push_point(
        L, (seg_point){node->state->current[SEG_PROPERTY_X], node->state->current[SEG_PROPERTY_Y]});
}

static int snap_node(lua_State *L) {
    seg_node_state_snap(seg_check_node(L, 1)->state, seg_get_runtime(L)->flow.tick);
    return 0;
}

const luaL_Reg SEG_TREE_METHODS[] = {{"add", add_child},
                                     {"detach", detach_node},
                                     {"remove", remove_node},
                                     {"isRemoved", is_removed},
                                     {"clear", clear_children},
                                     {"getChildren", get_children},
                                     {"getChildCount", get_child_count},
                                     {"find", find_descendant},
                                     {"set", set_fields},
                                     {"setPosition", set_position},
                                     {"getPosition", get_position},
                                     {"snap", snap_node},
                                     {nullptr, nullptr}};
