#include "bindings/assets/assets.h"

#include "bindings/stdlib/external_inputs.h"
#include "bindings/values/asset_handle.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "runtime/assets/names.h"

const char *const SEG_FILTER_NAMES[] = {"linear", "nearest", nullptr};

/* Clearing `type` makes a handle that a finalizer resurrected fail every type check. */
static int finalize_handle(lua_State *L) {
    seg_asset_handle *handle = lua_touserdata(L, 1);
    handle->type = nullptr;
    seg_assets_release_handle(&seg_get_runtime(L)->assets, handle->asset);
    handle->asset = nullptr;
    return 0;
}

static int format_handle(lua_State *L) {
    const seg_asset *asset = seg_test_asset(L, 1);
    if (!asset) seg_raise_type_error(L, 1, "asset");
    lua_pushfstring(L, "%s: %s", SEG_ASSET_HANDLE_TYPES[asset->kind].name,
                    asset->path[0] ? asset->path : "built-in");
    if (asset->kind == SEG_ASSET_FONT)
        lua_pushfstring(L, "%s at %f", lua_tostring(L, -1), (lua_Number)asset->font.size);
    return 1;
}

void seg_define_handle_type(lua_State *L, seg_asset_kind kind, const luaL_Reg *methods) {
    static const luaL_Reg METAMETHODS[] = {
        {"__gc", finalize_handle}, {"__tostring", format_handle}, {nullptr, nullptr}};
    seg_define_type(L, &SEG_ASSET_HANDLE_TYPES[kind], methods, METAMETHODS);
}

void seg_ensure_asset_loaded(lua_State *L, seg_asset *asset) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_raise_unless(L, seg_assets_ensure_loaded(&runtime->assets,
                                                 seg_flow_get_asset_scope(&runtime->flow), asset));
}

void seg_push_asset(lua_State *L, seg_asset *asset) {
    seg_push_slot(L, SEG_SLOT_HANDLES);
    if (lua_rawgetp(L, -1, asset) == LUA_TNIL) {
        lua_pop(L, 1);
        seg_asset_handle *handle = seg_new_object(L, &SEG_ASSET_HANDLE_TYPES[asset->kind], 0);
        handle->asset = asset;
        seg_asset_add_handle(asset);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, asset);
    }
    lua_remove(L, -2);
}

void seg_retarget_handle(lua_State *L, seg_asset *old_asset, seg_asset *new_asset) {
    seg_push_slot(L, SEG_SLOT_HANDLES);
    int handles_index = lua_gettop(L);
    if (lua_rawgetp(L, handles_index, old_asset) != LUA_TNIL) {
        ((seg_asset_handle *)lua_touserdata(L, -1))->asset = new_asset;
        seg_asset_add_handle(new_asset);
        seg_assets_release_handle(&seg_get_runtime(L)->assets, old_asset);
        lua_pushnil(L);
        lua_rawsetp(L, handles_index, old_asset);
        lua_rawsetp(L, handles_index, new_asset);
    }
    lua_settop(L, handles_index - 1);
}

int seg_push_requested_asset(lua_State *L, const seg_asset_source *request) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_watchdog_set_waiting(&runtime->vm->watchdog, true);
    seg_asset *asset =
        seg_assets_request(&runtime->assets, seg_flow_get_asset_scope(&runtime->flow), request);
    seg_watchdog_set_waiting(&runtime->vm->watchdog, false);
    if (!asset) seg_raise_last_error(L);
    seg_push_asset(L, asset);
    return 1;
}

seg_asset_source seg_read_asset_source(lua_State *L, int description_index) {
    seg_asset_source source = {
        .size = (float)seg_get_number_field(L, description_index, "size", 0),
        .is_nearest = seg_get_option_field(L, description_index, "filter", SEG_FILTER_LINEAR,
                                           SEG_FILTER_NAMES) == SEG_FILTER_NEAREST};
    while (source.kind < SEG_ASSET_DATA &&
           !seg_get_boolean_field(L, description_index, SEG_ASSET_KIND_NAMES[source.kind]))
        source.kind++;
    if (source.kind == SEG_ASSET_VOLUME)
        source.size = (float)seg_get_number_field(L, description_index, "depth", 0);
    bool is_built_in =
        lua_getfield(L, description_index, SEG_ASSET_KIND_NAMES[source.kind]) == LUA_TBOOLEAN;
    source.path = is_built_in ? "" : seg_check_name(L, -1);
    return source;
}

static int add_asset(lua_State *L) {
    const char *name = seg_check_name(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    seg_call_built_in(L, "game.schema", "checkAsset", 2, 0);
    seg_asset_source source = seg_read_asset_source(L, 2);
    seg_asset *asset = seg_assets_add(&seg_get_runtime(L)->assets, name, &source);
    if (!asset) seg_raise_last_error(L);
    seg_push_asset(L, asset);
    return 1;
}

static int remove_asset(lua_State *L) {
    seg_assets_remove(&seg_get_runtime(L)->assets, seg_check_name(L, 1));
    return 0;
}

/* Journals `count`: drawing also loads assets, so counts differ in a run that skips drawing. */
static void set_count(lua_State *L, const char *key, size_t count) {
    lua_pushinteger(L, seg_record_or_replay_integer(L, key, (lua_Integer)count));
    lua_setfield(L, -2, key);
}

static int get_stats(lua_State *L) {
    seg_asset_stats stats = seg_assets_get_stats(&seg_get_runtime(L)->assets);
    lua_createtable(L, 0, 2 + SEG_ASSET_KIND_COUNT);
    set_count(L, "count", stats.count);
    set_count(L, "bytes", stats.size_bytes);
    for (int kind = 0; kind < SEG_ASSET_KIND_COUNT; kind++)
        set_count(L, SEG_ASSET_KIND_NAMES[kind], stats.counts_by_kind[kind]);
    return 1;
}

static int request_data(lua_State *L) {
    return seg_push_requested_asset(
        L, &(seg_asset_source){.kind = SEG_ASSET_DATA, .path = seg_check_name(L, 1)});
}

static const seg_asset *check_data(lua_State *L) {
    seg_asset *asset = seg_check_asset(L, 1, SEG_ASSET_DATA);
    seg_ensure_asset_loaded(L, asset);
    return asset;
}

static int get_string(lua_State *L) {
    const seg_asset *asset = check_data(L);
    lua_pushlstring(L, asset->data.data, asset->data.size);
    return 1;
}

static int get_table(lua_State *L) {
    const char *path = check_data(L)->path;
    get_string(L);
    seg_push_data_table(L, path);
    seg_push_slot(L, SEG_SLOT_DATA_FILES);
    lua_pushboolean(L, true);
    lua_setfield(L, -2, path);
    lua_pop(L, 1);
    return 1;
}

static int get_size(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_data(L)->data.size);
    return 1;
}

static int get_filename(lua_State *L) {
    lua_pushstring(L, seg_check_asset(L, 1, SEG_ASSET_DATA)->path);
    return 1;
}

void seg_open_assets(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"data", request_data},
                                         {"add", add_asset},
                                         {"remove", remove_asset},
                                         {"stats", get_stats},
                                         {nullptr, nullptr}};
    static const luaL_Reg DATA_METHODS[] = {{"getString", get_string},
                                            {"getTable", get_table},
                                            {"getSize", get_size},
                                            {"getFilename", get_filename},
                                            {nullptr, nullptr}};
    seg_add_functions(L, "assets", FUNCTIONS);
    seg_define_handle_type(L, SEG_ASSET_DATA, DATA_METHODS);
    seg_set_slot_weak_mode(L, SEG_SLOT_HANDLES, "v");
}
