#include "bindings/system/save.h"

#include "bindings/values/serialize.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/chunks.h"
#include "runtime/base/hash.h"
#include "runtime/files/directory.h"

#include <inttypes.h>
#include <stdio.h>

static int get_game_id(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_GAME);
    lua_getfield(L, -1, "id");
    return 1;
}

/* Tests store saves in memory. The save directory is created only if `for_writing` is true. */
static bool ensure_saves_open(lua_State *L, bool for_writing) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_files *saves = &runtime->saves;
    if (saves->store || saves->root_path || runtime->vm->test_session) return true;
    get_game_id(L);
    return seg_directory_open_for_saves(saves, luaL_checkstring(L, -1), for_writing);
}

static int read_save(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    const char *file_name = lua_tostring(L, 1);
    bool is_open = ensure_saves_open(L, false);
    if (is_open && !seg_files_contains(&runtime->saves, file_name)) return 0;
    if (is_open && seg_try_push_file(L, &runtime->saves, file_name)) return 1;
    lua_pushnil(L);
    lua_pushstring(L, runtime->env.error);
    return 2;
}

static int write_save(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    size_t size = lua_rawlen(L, 2);
    bool is_within_limit =
        size <= SEG_MAX_FILE_SIZE ||
        seg_fail(&runtime->env, "a save of %zu bytes exceeds the limit of %d MiB", size,
                 SEG_MAX_FILE_SIZE >> 20);
    bool is_open = is_within_limit && ensure_saves_open(L, true);
    seg_watchdog_set_waiting(&runtime->vm->watchdog, true);
    bool ok =
        is_open && seg_files_write(&runtime->saves, lua_tostring(L, 1), lua_tostring(L, 2), size);
    seg_watchdog_set_waiting(&runtime->vm->watchdog, false);
    lua_pushstring(L, ok ? nullptr : runtime->env.error);
    return 1;
}

static int compute_checksum(lua_State *L) {
    char hex_digits[17];
    snprintf(hex_digits, sizeof hex_digits, "%016" PRIx64,
             seg_hash_bytes(0, lua_tostring(L, 1), lua_rawlen(L, 1)));
    lua_pushstring(L, hex_digits);
    return 1;
}

const luaL_Reg SEG_SAVE_NATIVES[] = {{"getGameId", get_game_id},
                                     {"readSave", read_save},
                                     {"writeSave", write_save},
                                     {"computeChecksum", compute_checksum},
                                     {nullptr, nullptr}};

void seg_open_save(lua_State *L) {
    static const luaL_Reg SERIALIZER_FUNCTIONS[] = {{"serialize", seg_serialize_value},
                                                    {"deserialize", seg_deserialize_value},
                                                    {"tryDeserialize", seg_try_deserialize_value},
                                                    {nullptr, nullptr}};
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    seg_add_functions(L, "serializer", SERIALIZER_FUNCTIONS);
    lua_pop(L, 1);
    seg_add_built_in_functions(L, "save", "core.save",
                               (const char *const[]){"read", "write", nullptr});
}
