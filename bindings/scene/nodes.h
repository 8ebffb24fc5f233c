/* Declarations shared by the files of segue.scene. A node is embedded in its handle. Parent and
 * child handles reference each other, so a tree is collected only when all of its nodes are
 * unreachable. */
#ifndef SEG_BINDINGS_SCENE_NODES_H
#define SEG_BINDINGS_SCENE_NODES_H

#include "bindings/vm/arguments.h"
#include "runtime/scene/node_transform.h"

/* Indices of a handle's user values. The last is the table of the fields that hold Lua values. */
enum { SEG_NODE_STATE = 1, SEG_NODE_PARENT, SEG_NODE_CHILDREN, SEG_NODE_IMAGE, SEG_NODE_VALUES };

/* `get` and `set` are called with the handle at index 1. `set` reads the value on top of the stack,
 * and may leave more values there. */
typedef struct seg_node_field seg_node_field;
struct seg_node_field {
    const char *name;
    void (*get)(lua_State *L, seg_node *node, const seg_node_field *field);
    void (*set)(lua_State *L, seg_node *node, const seg_node_field *field); /* NULL if read-only */
    int offset;         /* a seg_property, or a byte offset in the node */
    int property_count; /* consecutive properties; 0 if it cannot be tweened */
};

/* Each list ends with a null name. The lists and callbacks may be NULL. */
typedef struct seg_node_class {
    const char *constructor_name; /* function name in segue.scene */
    seg_userdata_type type;
    const seg_node_field *fields[2];
    const luaL_Reg *methods;
    void (*on_init)(lua_State *L, seg_node *node);  /* called before the fields are set */
    void (*on_start)(lua_State *L, seg_node *node); /* called after the fields are set */
} seg_node_class;

/* On 32-bit targets, padding separates `type` from the 8-byte-aligned `node`. */
typedef struct seg_node_handle {
    const seg_userdata_type *type;
    seg_node node;
} seg_node_handle;

#define SEG_NODE_TYPE(name, kind) {name, offsetof(seg_node_handle, node) + sizeof(kind)}

extern const seg_node_class SEG_BASE_CLASS, SEG_SPRITE_CLASS, SEG_LAYER_CLASS, SEG_CAMERA_CLASS,
    SEG_LABEL_CLASS, SEG_PANEL_CLASS, SEG_TILES_CLASS, SEG_EMITTER_CLASS;
extern const seg_node_field SEG_NODE_FIELDS[], SEG_IMAGE_FIELDS[];
extern const luaL_Reg SEG_TREE_METHODS[], SEG_VIEW_METHODS[];

/* Returns NULL if the value at `index` is not a node. */
[[nodiscard]] seg_node *seg_test_node(lua_State *L, int index);

/* Both functions raise an error for a removed node. */
seg_node *seg_check_node(lua_State *L, int index);
void *seg_check_node_kind(lua_State *L, int index, seg_node_kind kind);

/* Pushes the handle of `child`, a child of the node at `parent_index`. */
static inline void seg_push_child(lua_State *L, int parent_index, const seg_node *child) {
    lua_getiuservalue(L, parent_index, SEG_NODE_CHILDREN);
    lua_rawgeti(L, -1, child->reference);
    lua_remove(L, -2);
}

/* Pushes a weak table that maps a node's address to its handle, for each node whose `onDraw` has
 * been set. */
void seg_push_draw_callback_nodes(lua_State *L);

/* Returns the field named by the key at `key_index`. Raises an error for an unknown key. */
const seg_node_field *seg_find_field(lua_State *L, const seg_node *node, int key_index);

/* Assigns each field of the table at index 2 to the node at index 1, and adds the table's array
 * items as children. */
void seg_set_node_fields(lua_State *L, seg_node *node);

/* Pushes a table that represents the node at `index` in a state digest. Recordings contain its
 * hash, so its keys and values must not change. */
void seg_push_node_snapshot(lua_State *L, int index);

void seg_add_node(lua_State *L, int parent_index, int child_index);
void seg_detach_node(lua_State *L, int index);
void seg_remove_node(lua_State *L, int index);

/* Pins the node at `index` against garbage collection until the outermost draw call returns. */
void seg_pin_node(lua_State *L, int index);

/* Returns a context for the state at the end of the last tick (`alpha` is 1). */
seg_scene_context seg_get_scene_context(lua_State *L);

/* Must be called before each change to an interpolated property. A change made during draw is not
 * interpolated. */
static inline void seg_begin_node_change(lua_State *L, seg_node *node) {
    const segue_runtime *runtime = seg_get_runtime(L);
    if (runtime->is_composing)
        seg_node_state_snap(node->state, runtime->flow.tick);
    else
        seg_node_state_begin_change(node->state, runtime->flow.tick);
}

/* Returns the value on top of the stack, which must be a finite number. `name` appears in the error
 * message. */
float seg_check_field_number(lua_State *L, const char *name);

/* Reads the value on top of the stack as a list of `min_count` to `max_count` finite numbers, and
 * returns their count. If `min_count` is 1, a single number is accepted too. An error calls the
 * value `name[item_index]`, or `name` if `item_index` is 0. */
int seg_check_item_numbers(lua_State *L, const char *name, int item_index, float *numbers,
                           int min_count, int max_count);

static inline int seg_check_field_numbers(lua_State *L, const char *name, float *numbers,
                                          int min_count, int max_count) {
    return seg_check_item_numbers(L, name, 0, numbers, min_count, max_count);
}

int seg_check_field_integer(lua_State *L, const char *name, int min_value, int max_value);
int seg_check_field_option(lua_State *L, const char *name, const char *const *options);
[[noreturn]] void seg_raise_field_error(lua_State *L, const char *name, const char *expected);
void seg_push_numbers(lua_State *L, const float *numbers, int count);

/* Raises an error if the table at `index` has a key that is not in `names`, which ends with NULL.
 * The argument may be nil or absent. */
void seg_check_options(lua_State *L, int index, const char *const *names);

/* Pushes the option `name` of the table at `index` and returns true. If the option is not set,
 * pushes nothing and returns false. */
[[nodiscard]] bool seg_push_option(lua_State *L, int index, const char *name);

/* Converts the value on top of the stack to the property values of `field`, which must have a
 * nonzero `property_count`. Returns the number of values. */
int seg_check_field_properties(lua_State *L, const seg_node_field *field, float numbers[4]);

/* Generic accessors for the fields of any class. */
void seg_get_property(lua_State *L, seg_node *node, const seg_node_field *field);
void seg_set_property(lua_State *L, seg_node *node, const seg_node_field *field);
void seg_get_flag(lua_State *L, seg_node *node, const seg_node_field *field);
void seg_set_flag(lua_State *L, seg_node *node, const seg_node_field *field);
void seg_get_stored_value(lua_State *L, seg_node *node, const seg_node_field *field);
void seg_set_stored_value(lua_State *L, seg_node *node, const seg_node_field *field);

#define SEG_PROPERTY_FIELD(name, first_property, property_count)                                   \
    {name, seg_get_property, seg_set_property, first_property, property_count}
#define SEG_FLAG_FIELD(name, type, member)                                                         \
    {name, seg_get_flag, seg_set_flag, offsetof(type, member)}

/* Returns the address of the asset pointer in the handle on top of the stack. An asset name there
 * is first replaced with its handle. */
seg_asset *const *seg_check_field_asset(lua_State *L, const char *name, seg_asset_kind kind);

void seg_open_sheets(lua_State *L);

/* Adds `scene` to the `segue` table, which is on top of the stack. */
void seg_open_scene(lua_State *L);

#endif
