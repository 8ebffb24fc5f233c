/* A runtime's Lua state, and the state of each module of the bindings. */
#ifndef SEG_BINDINGS_VM_STATE_H
#define SEG_BINDINGS_VM_STATE_H

#include "bindings/vm/cursors.h"
#include "bindings/vm/gc_pacer.h"
#include "bindings/vm/heap.h"
#include "bindings/vm/object_id.h"
#include "bindings/vm/watchdog.h"
#include "runtime/engine/runtime.h"

#include <lauxlib.h>
#include <lua.h>

/* Values that the bindings store in the registry. */
typedef enum seg_registry_slot {
    SEG_SLOT_MODULES,      /* the results of the game's files, by path */
    SEG_SLOT_BUILT_INS,    /* the built-in modules, by name */
    SEG_SLOT_BUILT_IN_ENV, /* the built-in modules' globals, which a game cannot change */
    SEG_SLOT_METATABLES,   /* the metatable of a screen's `self`, by script table */
    SEG_SLOT_HANDLES,      /* asset handles, by asset address */
    SEG_SLOT_INPUT,        /* the argument of handleInput */
    SEG_SLOT_GAME,         /* the result of game.lua */
    SEG_SLOT_DATA_FILES,   /* the paths that have been loaded as tables */
    SEG_SLOT_NOTICES,      /* notices queued for the host */
    SEG_SLOT_SEGUE,
    SEG_SLOT_RANDOM,
    SEG_SLOT_KEY_LISTS,             /* sorted key lists, by fingerprint */
    SEG_SLOT_WEAK_VALUES,           /* the metatable of key lists */
    SEG_SLOT_KEY_ORDER_CACHES,      /* key order caches by table, for the game logic */
    SEG_SLOT_DRAW_KEY_ORDER_CACHES, /* key order caches by table, for drawing */
    SEG_SLOT_TOSTRING_IDS,          /* tostring ids by object, for the game logic */
    SEG_SLOT_DRAW_TOSTRING_IDS,     /* tostring ids by object, for drawing */
    SEG_SLOT_COUNT
} seg_registry_slot;

typedef struct seg_random_state {
    uint64_t words[4];
} seg_random_state;

/* For vm/guard.c. */
typedef struct seg_guard_state {
    lua_State *_Atomic coroutine; /* the running coroutine, or NULL */
    char abort_message[1280];     /* the error that aborts the running script, or "" */
    double exceeded_seconds;      /* the time limit of the last timeout, or 0 */
    int grace_instructions, close_depth;
    const char *volatile interrupt_reason;
    bool are_built_ins_exempt; /* built-in scripts ignore `interrupt_reason` */
} seg_guard_state;

/* For vm/tostring.c. */
typedef struct seg_tostring_state {
    lua_Integer id_counts[2]; /* ids assigned by the game logic [0] and by drawing [1] */
} seg_tostring_state;

/* For stdlib/. */
typedef struct seg_stdlib_state {
    seg_cursor_cache cursors;
    seg_random_state *random_state,
        logic_random_state; /* the active state; the saved one while drawing */
    bool has_finalizers;    /* the finalizer queue is not empty */
    bool has_key_order_cache;
} seg_stdlib_state;

/* For scene/. */
typedef struct seg_scene_state {
    int draw_depth;           /* the depth of the node being drawn */
    size_t particle_capacity; /* the total capacity of all emitters */
    uint64_t last_request_id; /* the id of the last screen request that a task awaited */
} seg_scene_state;

/* For screens/host_calls.c and screens/notices.c. */
typedef struct seg_host_state {
    seg_script_ref results; /* the results of the running host function, or 0 */
    bool has_notices;
} seg_host_state;

typedef struct seg_vm {
    lua_State *L;
    int slots[SEG_SLOT_COUNT];
    seg_object_id_state object_ids;
    seg_gc_pacer gc_pacer;
    seg_heap heap;
    seg_watchdog watchdog;
    seg_guard_state guard;
    seg_tostring_state tostring;
    seg_stdlib_state stdlib;
    seg_scene_state scene;
    seg_host_state host;
    struct seg_test_session *test_session; /* NULL outside a test or a tool */
} seg_vm;

/* Each coroutine stores the runtime pointer in its extra space, which is faster to read than an
 * upvalue. */
static inline segue_runtime *seg_get_runtime(lua_State *L) {
    return *(segue_runtime **)lua_getextraspace(L);
}

static inline int seg_push_slot(lua_State *L, seg_registry_slot slot) {
    return lua_rawgeti(L, LUA_REGISTRYINDEX, seg_get_runtime(L)->vm->slots[slot]);
}

/* Pops a value and stores it in `slot`. */
static inline void seg_set_slot(lua_State *L, seg_registry_slot slot) {
    lua_rawseti(L, LUA_REGISTRYINDEX, seg_get_runtime(L)->vm->slots[slot]);
}

/* Creates a Lua state with no libraries. */
[[nodiscard]] bool seg_vm_open(segue_runtime *runtime);
void seg_vm_close(segue_runtime *runtime);

/* Invalidates all traversal cursors. Call before each external entry into the game. */
void seg_invalidate_cursors(segue_runtime *runtime);

#endif
