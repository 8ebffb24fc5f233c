#include "bindings/vm/object_id.h"

#include "bindings/vm/state.h"

void seg_measure_userdata_offsets(lua_State *L, seg_object_id_state *object_ids) {
    for (int user_value_count = 0; user_value_count < 3; user_value_count++) {
        const char *payload = lua_newuserdatauv(L, 1, user_value_count);
        object_ids->payload_offsets[user_value_count] = payload - object_ids->last_userdata_block;
        lua_pop(L, 1);
    }
}

static const void *get_userdata_block(lua_State *L, int index) {
    const ptrdiff_t *offsets = seg_get_runtime(L)->vm->object_ids.payload_offsets;
    int user_value_count = 0;
    for (; lua_getiuservalue(L, index, user_value_count + 1) != LUA_TNONE; user_value_count++)
        lua_pop(L, 1);
    lua_pop(L, 1);
    ptrdiff_t offset = user_value_count == 0
                           ? offsets[0]
                           : offsets[1] + (user_value_count - 1) * (offsets[2] - offsets[1]);
    return (const char *)lua_touserdata(L, index) - offset;
}

uint64_t seg_get_object_id(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TFUNCTION:
        if (lua_iscfunction(L, index)) {
            if (!lua_getupvalue(L, index, 1)) return 0;
            lua_pop(L, 1);
        }
        return seg_read_object_id(lua_topointer(L, index));
    case LUA_TTABLE: return seg_read_object_id(lua_topointer(L, index));
    case LUA_TTHREAD: return seg_read_object_id(lua_getextraspace(lua_tothread(L, index)));
    case LUA_TUSERDATA: return seg_read_object_id(get_userdata_block(L, index));
    default: return 0;
    }
}
