#include "bindings/graphics/gc_pressure.h"

void seg_add_gc_pressure(lua_State *L, size_t byte_count, const size_t *used_bytes,
                         size_t max_bytes) {
    if (byte_count > max_bytes) return;
    if (*used_bytes + byte_count > max_bytes)
        lua_gc(L, LUA_GCCOLLECT);
    else if (byte_count >= 1024 && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, (int)(byte_count / 1024));
}
