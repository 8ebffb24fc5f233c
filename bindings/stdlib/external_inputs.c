#include "bindings/stdlib/external_inputs.h"

#include "bindings/stdlib/finalizers.h"
#include "bindings/vm/arguments.h"

#include <stdio.h>
#include <stdlib.h>

lua_Integer seg_record_or_replay_integer(lua_State *L, const char *name, lua_Integer value) {
    char digits[32];
    const char *text = digits;
    size_t length = (size_t)snprintf(digits, sizeof digits, "%lld", (long long)value);
    seg_journal_replay_value(seg_get_runtime(L), name, &text, &length);
    seg_journal_record_value(seg_get_runtime(L), name, text, length);
    return strtoll(text, nullptr, 10);
}

static int collect_garbage(lua_State *L) {
    const char *option = luaL_optstring(L, 1, "collect");
    bool is_count = strcmp(option, "count") == 0, is_step = strcmp(option, "step") == 0,
         is_collect = strcmp(option, "collect") == 0;
    /* The generational collector of Lua 5.4.4 has a known bug. */
    if (strcmp(option, "generational") == 0) {
        lua_settop(L, 0);
        lua_pushliteral(L, "incremental");
    }
    int result_count = lua_tocfunction(L, lua_upvalueindex(1))(L);
    if (is_collect || is_step) seg_run_finalizers(L);
    if (is_count && lua_isnumber(L, -1))
        lua_pushnumber(L, (double)seg_record_or_replay_integer(
                              L, "memory", (lua_Integer)(lua_tonumber(L, -1) * 1024)) /
                              1024);
    if (is_step && lua_isboolean(L, -1))
        lua_pushboolean(L, seg_record_or_replay_integer(L, "collected", lua_toboolean(L, -1)) != 0);
    return result_count;
}

void seg_open_external_inputs(lua_State *L) {
    seg_wrap_function(L, LUA_GNAME, "collectgarbage", collect_garbage);
}
