/* The userdata that refers to an asset. */
#ifndef SEG_BINDINGS_VALUES_ASSET_HANDLE_H
#define SEG_BINDINGS_VALUES_ASSET_HANDLE_H

#include "bindings/vm/arguments.h"

typedef struct seg_asset_handle {
    const seg_userdata_type *type;
    seg_asset *asset;
} seg_asset_handle;

extern const seg_userdata_type SEG_ASSET_HANDLE_TYPES[SEG_ASSET_KIND_COUNT];

/* The returned asset's data may be unloaded. */
static inline seg_asset *seg_check_asset(lua_State *L, int index, seg_asset_kind kind) {
    return ((seg_asset_handle *)seg_check_object(L, index, &SEG_ASSET_HANDLE_TYPES[kind]))->asset;
}

/* Returns NULL if the value at `index` is not an asset handle. */
seg_asset *seg_test_asset(lua_State *L, int index);

#endif
