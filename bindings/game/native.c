#include "bindings/game/native.h"

#include "bindings/assets/assets.h"
#include "bindings/screens/host_calls.h"
#include "bindings/screens/notices.h"
#include "bindings/screens/widgets.h"
#include "bindings/system/save.h"
#include "bindings/system/window.h"
#include "bindings/values/keys.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "runtime/base/path.h"

/* Pushes the last error message unless `ok`, and returns the number of values pushed. */
static int push_error_unless(lua_State *L, bool ok) {
    if (ok) return 0;
    lua_pushstring(L, seg_get_runtime(L)->env.error);
    return 1;
}

static int raise_error(lua_State *L) {
    const char *message = luaL_checkstring(L, 1), *location = seg_push_source_location(L);
    lua_pushfstring(L, location[0] ? "%s: %s" : "%s%s", location, message);
    return lua_error(L);
}

static int format_hint(lua_State *L) {
    seg_spelling_hint hint = seg_spelling_hint_create(luaL_checkstring(L, 1));
    luaL_checktype(L, 2, LUA_TTABLE);
    for (int i = 1; lua_rawgeti(L, 2, i) == LUA_TSTRING; i++, lua_pop(L, 1))
        seg_spelling_hint_add_candidate(&hint, lua_tostring(L, -1));
    if (!hint.text[0]) return 0;
    lua_pushstring(L, hint.text);
    return 1;
}

static int validate_path(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_path path;
    bool must_exist = lua_toboolean(L, 2);
    if (!seg_path_normalize(&runtime->env, seg_check_name(L, 1), &path))
        return push_error_unless(L, false);
    if (!must_exist || seg_files_contains(&runtime->files, path.text)) return 0;
    push_error_unless(L, seg_files_fail_not_found(&runtime->files, path.text));
    lua_pushliteral(L, "fileNotFound");
    return 2;
}

static int validate_button(lua_State *L) {
    seg_button_set buttons = {};
    return push_error_unless(
        L, seg_button_set_add(&seg_get_runtime(L)->env, &buttons, seg_check_name(L, 1)));
}

/* The schema validates against the same lists that the bindings convert with. */
static int get_enum_values(lua_State *L) {
    static const struct {
        const char *name;
        const char *const *values;
        int first_index, end_index; /* an `end_index` of 0 means the terminating NULL */
    } ENUMS[] = {{"transition", SEG_TRANSITION_NAMES, SEG_TRANSITION_NONE, SEG_TRANSITION_MASK},
                 {"easing", SEG_EASE_NAMES},
                 {"screenKind", SEG_SCREEN_KIND_NAMES},
                 {"updatePolicy", SEG_UPDATE_POLICY_NAMES, SEG_UPDATE_DEFAULT + 1},
                 {"scaleMode", SEG_SCALE_MODE_NAMES},
                 {"filter", SEG_FILTER_NAMES},
                 {"assetKind", SEG_ASSET_KIND_NAMES, 0, SEG_ASSET_KIND_COUNT}};
    const char *name = luaL_checkstring(L, 1);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(ENUMS); i++) {
        if (strcmp(ENUMS[i].name, name) != 0) continue;
        lua_newtable(L);
        const char *const *values = ENUMS[i].values;
        for (int value_index = ENUMS[i].first_index;
             ENUMS[i].end_index ? value_index < ENUMS[i].end_index : values[value_index] != nullptr;
             value_index++) {
            lua_pushstring(L, values[value_index]);
            lua_rawseti(L, -2, value_index - ENUMS[i].first_index + 1);
        }
        return 1;
    }
    return luaL_error(L, "native.getEnumValues: unknown enumeration '%s'", name);
}

static int log_warning(lua_State *L) {
    const char *message = luaL_checkstring(L, 1), *location = seg_push_source_location(L);
    seg_log(&seg_get_runtime(L)->env, SEGUE_LOG_WARNING, "%s%s%s", location,
            location[0] ? ": " : "", message);
    return 0;
}

/* The upvalues are a key list, its length, and the current position. */
static int get_next_sorted_entry(lua_State *L) {
    lua_Integer length = lua_tointeger(L, lua_upvalueindex(2)),
                position = lua_tointeger(L, lua_upvalueindex(3));
    for (; position < length; lua_pop(L, 2)) {
        lua_pushinteger(L, ++position);
        lua_replace(L, lua_upvalueindex(3));
        lua_rawgeti(L, lua_upvalueindex(1), position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) return 2;
    }
    return 0;
}

static int begin_sorted_pairs(lua_State *L) {
    lua_pushinteger(L, seg_push_keys(L, 1, 0));
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, get_next_sorted_entry, 3);
    lua_pushvalue(L, 1);
    return 2;
}

static int is_drawing(lua_State *L) {
    lua_pushboolean(L, seg_get_runtime(L)->is_composing);
    return 1;
}

static int is_recording(lua_State *L) {
    lua_pushboolean(L,
                    seg_get_runtime(L)->recorder.is_recording && !seg_get_runtime(L)->is_composing);
    return 1;
}

static int is_replaying(lua_State *L) {
    lua_pushboolean(L, seg_get_runtime(L)->player.is_replaying);
    return 1;
}

static int read_journal(lua_State *L) {
    const char *text = nullptr;
    size_t length = 0;
    seg_journal_replay_value(seg_get_runtime(L), lua_tostring(L, 1), &text, &length);
    return text && lua_pushlstring(L, text, length);
}

static int write_journal(lua_State *L) {
    seg_journal_record_value(seg_get_runtime(L), lua_tostring(L, 1), lua_tostring(L, 2),
                             lua_rawlen(L, 2));
    return 0;
}

static int record_host_command(lua_State *L) {
    seg_recorder_add_entry(seg_get_runtime(L),
                           (seg_recording_entry){SEG_ENTRY_HOST_COMMAND, .text = lua_tostring(L, 1),
                                                 .text_length = lua_rawlen(L, 1)});
    return 0;
}

void seg_open_native(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"raiseError", raise_error},        {"formatHint", format_hint},
        {"logWarning", log_warning},        {"sortedPairs", begin_sorted_pairs},
        {"isDrawing", is_drawing},          {"isRecording", is_recording},
        {"isReplaying", is_replaying},      {"readJournal", read_journal},
        {"writeJournal", write_journal},    {"recordHostCommand", record_host_command},
        {"validatePath", validate_path},    {"validateButton", validate_button},
        {"getEnumValues", get_enum_values}, {nullptr, nullptr}};
    seg_push_slot(L, SEG_SLOT_BUILT_INS);
    const luaL_Reg *const function_lists[] = {FUNCTIONS, SEG_HOST_NATIVES, SEG_NOTICE_NATIVES,
                                              SEG_SAVE_NATIVES, SEG_WIDGET_NATIVES};
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(function_lists); i++)
        seg_add_functions(L, "native", function_lists[i]);
    lua_pop(L, 1);
}
