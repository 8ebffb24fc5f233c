#include "bindings/values/asset_handle.h"

const seg_userdata_type SEG_ASSET_HANDLE_TYPES[] = {
    {"Texture", sizeof(seg_asset_handle)}, {"Font", sizeof(seg_asset_handle)},
    {"Sound", sizeof(seg_asset_handle)},   {"Shader", sizeof(seg_asset_handle)},
    {"Model", sizeof(seg_asset_handle)},   {"Volume", sizeof(seg_asset_handle)},
    {"Data", sizeof(seg_asset_handle)}};

seg_asset *seg_test_asset(lua_State *L, int index) {
    for (int kind = 0; kind < SEG_ASSET_KIND_COUNT; kind++) {
        const seg_asset_handle *handle = seg_test_object(L, index, &SEG_ASSET_HANDLE_TYPES[kind]);
        if (handle) return handle->asset;
    }
    return nullptr;
}
