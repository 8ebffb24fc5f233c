#include "bindings/values/host_value.h"

#include "bindings/values/iterator.h"
#include "bindings/vm/errors.h"

/* MAX_VALUE_COUNT bounds the expansion of a table that is referenced many times. */
constexpr int MAX_DEPTH = 64;
constexpr int MAX_VALUE_COUNT = 1 << 22;

typedef struct conversion_state {
    lua_State *L;
    int anchor_index;
    bool is_lenient;
    size_t value_count;
    const void *ancestors[MAX_DEPTH]; /* the tables being converted, for cycle detection */
} conversion_state;

static bool is_within_limits(const conversion_state *state, size_t count, int depth) {
    return depth < MAX_DEPTH && count <= MAX_VALUE_COUNT - state->value_count;
}

static void count_values(conversion_state *state, size_t count, int depth) {
    seg_env *env = &seg_get_runtime(state->L)->env;
    if (depth >= MAX_DEPTH)
        seg_raise_unless(
            state->L,
            seg_fail(env, "host value exceeds the limit of %d nesting levels", MAX_DEPTH));
    if (!is_within_limits(state, count, depth))
        seg_raise_unless(
            state->L, seg_fail(env, "host value exceeds the limit of %d elements, got at least %zu",
                               MAX_VALUE_COUNT,
                               count > MAX_VALUE_COUNT ? count : state->value_count + count));
    state->value_count += count;
    luaL_checkstack(state->L, LUA_MINSTACK, nullptr);
}

static void check_value(lua_State *L, const segue_value *value) {
    seg_env *env = &seg_get_runtime(L)->env;
    if ((unsigned)value->type > SEGUE_MAP)
        seg_fail(env,
                 "invalid segue_value: `type` must be SEGUE_NIL to SEGUE_MAP (0 to %d), got %d",
                 SEGUE_MAP, (int)value->type);
    else if (value->type == SEGUE_STRING && !value->string)
        seg_fail(env, "invalid segue_value: `string` of a SEGUE_STRING must not be NULL");
    else if ((value->type == SEGUE_LIST || value->type == SEGUE_MAP) && value->count > 0 &&
             !value->items)
        seg_fail(env, "invalid segue_value: `items` must not be NULL when `count` is %zu",
                 value->count);
    else
        return;
    seg_raise_last_error(L);
}

static bool validate_map_key(seg_env *env, const segue_value *key, size_t entry_index) {
    bool is_nan = key->type == SEGUE_NUMBER && isnan(key->number);
    return (key->type != SEGUE_NIL && !is_nan) ||
           seg_fail(env, "invalid segue_value: map key %zu must not be %s (`items[%zu]`)",
                    entry_index + 1, is_nan ? "NaN" : "nil", 2 * entry_index);
}

static void push_converted_value(conversion_state *state, const segue_value *value, int depth) {
    lua_State *L = state->L;
    bool has_children = value->type == SEGUE_LIST || value->type == SEGUE_MAP;
    check_value(L, value);
    if (has_children) count_values(state, value->count, depth);
    switch (value->type) {
    case SEGUE_NIL: lua_pushnil(L); break;
    case SEGUE_BOOLEAN: lua_pushboolean(L, value->boolean); break;
    case SEGUE_INTEGER: lua_pushinteger(L, value->integer); break;
    case SEGUE_NUMBER: lua_pushnumber(L, value->number); break;
    case SEGUE_STRING: lua_pushlstring(L, value->string, value->count); break;
    default: lua_newtable(L); break;
    }
    const segue_value *child = value->items;
    for (size_t i = 0; has_children && i < value->count; i++) {
        if (value->type == SEGUE_LIST) {
            lua_pushinteger(L, (lua_Integer)i + 1);
        } else {
            seg_raise_unless(L, validate_map_key(&seg_get_runtime(L)->env, child, i));
            push_converted_value(state, child++, depth + 1);
        }
        push_converted_value(state, child++, depth + 1);
        lua_rawset(L, -3);
    }
}

void seg_push_host_value(lua_State *L, const segue_value *value) {
    if (value)
        push_converted_value(&(conversion_state){.L = L}, value, 0);
    else
        lua_pushnil(L);
}

/* Pops a value and appends it to the anchor table, which keeps it alive. */
static void anchor_value(const conversion_state *state) {
    lua_rawseti(state->L, state->anchor_index,
                (lua_Integer)lua_rawlen(state->L, state->anchor_index) + 1);
}

static segue_value *allocate_values(const conversion_state *state, size_t count) {
    segue_value *values = lua_newuserdatauv(state->L, count * sizeof *values, 0);
    anchor_value(state);
    return values;
}

static segue_value reject_value(const conversion_state *state, const char *type_name) {
    if (!state->is_lenient)
        seg_raise_unless(state->L,
                         seg_fail(&seg_get_runtime(state->L)->env,
                                  "cannot pass a %s to the host; expected nil, a boolean, a "
                                  "number, a string or an acyclic table",
                                  type_name));
    return (segue_value){SEGUE_NIL};
}

static segue_value convert_value(conversion_state *state, int depth);

static segue_value convert_table(conversion_state *state, int depth) {
    lua_State *L = state->L;
    int table_index = lua_gettop(L);
    for (int i = 0; i < depth; i++)
        if (state->ancestors[i] == lua_topointer(L, table_index))
            return reject_value(state, "cyclic table");
    seg_table_iterator iterator = seg_begin_iteration(L, table_index);
    bool is_map = iterator.key_count > 0;
    size_t count = (size_t)(iterator.item_count + iterator.key_count);
    if (state->is_lenient && !is_within_limits(state, count, depth)) {
        lua_settop(L, table_index);
        return (segue_value){SEGUE_NIL};
    }
    count_values(state, count, depth);
    state->ancestors[depth] = lua_topointer(L, table_index);
    segue_value *children = allocate_values(state, is_map ? 2 * count : count), *child = children;
    while (seg_push_next_entry(L, &iterator)) {
        if (is_map) {
            lua_pushvalue(L, -2);
            *child++ = convert_value(state, depth + 1);
            lua_pop(L, 1);
        }
        *child++ = convert_value(state, depth + 1);
    }
    lua_settop(L, table_index);
    return is_map ? segue_map(children, count) : segue_list(children, count);
}

/* Converts the value on top of the stack, without popping it. */
static segue_value convert_value(conversion_state *state, int depth) {
    lua_State *L = state->L;
    segue_value value = {.boolean = lua_toboolean(L, -1)};
    lua_Integer integer = 0;
    switch (lua_type(L, -1)) {
    case LUA_TNIL: return value;
    case LUA_TBOOLEAN:
        return (segue_value){SEGUE_BOOLEAN, value.boolean, value.boolean, value.boolean};
    case LUA_TNUMBER:
        value.number = lua_tonumber(L, -1);
        value.type = lua_isinteger(L, -1) ? SEGUE_INTEGER : SEGUE_NUMBER;
        if (value.type == SEGUE_INTEGER)
            integer = lua_tointeger(L, -1);
        else if (!lua_numbertointeger(value.number, &integer))
            integer = 0;
        value.integer = integer;
        return value;
    case LUA_TSTRING:
        value.type = SEGUE_STRING;
        value.string = lua_tolstring(L, -1, &value.count);
        lua_pushvalue(L, -1);
        anchor_value(state);
        return value;
    case LUA_TTABLE: return convert_table(state, depth);
    default: return reject_value(state, luaL_typename(L, -1));
    }
}

const segue_value *seg_convert_to_host_value(lua_State *L, int index, bool is_lenient) {
    index = lua_absindex(L, index);
    lua_newtable(L);
    conversion_state state = {L, lua_gettop(L), is_lenient};
    segue_value *root = allocate_values(&state, 1);
    lua_pushvalue(L, index);
    *root = convert_value(&state, 0);
    lua_pop(L, 1);
    return root;
}
