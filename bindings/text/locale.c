#include "bindings/text/locale.h"

#include "bindings/text/fonts.h"
#include "bindings/values/fields.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "runtime/base/path.h"

static int get_system_language(lua_State *L) {
    lua_pushstring(L, seg_get_runtime(L)->config.locale);
    return 1;
}

static int read_data_file(lua_State *L) {
    seg_path path;
    seg_raise_unless(L, seg_path_normalize(&seg_get_runtime(L)->env, seg_check_name(L, 1), &path));
    seg_push_file(L, path.text);
    int source_index = lua_gettop(L);
    seg_push_data_table(L, path.text);
    lua_pushvalue(L, source_index);
    lua_pushstring(L, path.text);
    return 3;
}

static int set_language(lua_State *L) {
    seg_text_cache_set_language(&seg_get_runtime(L)->text_cache, lua_tostring(L, 1),
                                lua_toboolean(L, 2));
    return 0;
}

void seg_open_locale(lua_State *L) {
    static const char *const FUNCTIONS[] = {"text", "has",       "get",      "set",       "system",
                                            "name", "direction", "revision", "languages", nullptr};
    static const luaL_Reg NATIVES[] = {{"getSystemLanguage", get_system_language},
                                       {"readData", read_data_file},
                                       {"setLanguage", set_language},
                                       {nullptr, nullptr}};
    seg_add_built_in_functions(L, "locale", "locale.api", FUNCTIONS);
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    seg_add_functions(L, "locale.native", NATIVES);
    lua_pop(L, 1);
}

/* The module is loaded lazily, so a game without languages never compiles it. */
static bool is_locale_loaded(lua_State *L) {
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    bool is_loaded = seg_get_boolean_field(L, lua_gettop(L), "locale.api");
    lua_pop(L, 1);
    return is_loaded;
}

void seg_apply_languages(lua_State *L, int game_index) {
    seg_stage_fallbacks(L, game_index);
    if (is_locale_loaded(L) || seg_get_boolean_field(L, game_index, "languages")) {
        lua_pushvalue(L, game_index);
        seg_call_built_in(L, "locale.api", "configure", 1, 0);
    }
    seg_commit_fallbacks(L);
}

bool seg_reload_language(lua_State *L, const char *path) {
    if (!is_locale_loaded(L)) return false;
    lua_pushstring(L, path);
    seg_call_built_in(L, "locale.api", "reload", 1, 1);
    bool is_language_file = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_language_file;
}
