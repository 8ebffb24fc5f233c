#include "bindings/vm/reload_support.h"

#include "bindings/vm/chunks.h"

bool seg_defer_if_reloading(lua_State *L, lua_CFunction binding) {
    if (!seg_get_runtime(L)->reloader.is_enabled) return false;
    lua_settop(L, 2);
    lua_pushcfunction(L, binding);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    seg_call_built_in(L, "reload.modules", "recordCall", 3, 1);
    bool is_deferred = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_deferred;
}

void seg_resolve_latest_function(lua_State *L) {
    if (!seg_get_runtime(L)->reloader.is_enabled) return;
    seg_call_built_in(L, "reload.modules", "getLatestVersion", 1, 1);
}
