/* Lua values that C code anchors in the registry. */
#ifndef SEG_BINDINGS_VM_REGISTRY_H
#define SEG_BINDINGS_VM_REGISTRY_H

#include "bindings/vm/state.h"

/* Anchors the value at `index` and returns a reference that the engine can store. Returns 0 for
 * nil. */
[[nodiscard]] seg_script_ref seg_ref_value(lua_State *L, int index);

void seg_push_value(lua_State *L, seg_script_ref value);

void seg_unref_value(void *runtime, seg_script_ref value);

/* Pushes the registry table for `key`. The first call creates it, with the weak `mode` unless that
 * is NULL. */
void seg_push_registry_table(lua_State *L, const void *key, const char *mode);

#endif
