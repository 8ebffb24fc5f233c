#include "bindings/stdlib/sort.h"

#include <lauxlib.h>
#include <limits.h>
#include <string.h>

enum { LIST_INDEX = 1, COMPARATOR_INDEX, VALUES_INDEX };

typedef struct sort_context {
    lua_State *L;
    bool has_comparator;
    int *merge_buffer;
} sort_context;

/* Whether the top stack value sorts before the value below it. Pops neither value. */
static bool is_top_value_less(const sort_context *context) {
    lua_State *L = context->L;
    if (!context->has_comparator) return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, COMPARATOR_INDEX);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    bool is_less = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_less;
}

static bool is_ordered_before(const sort_context *context, int a_index, int b_index) {
    lua_rawgeti(context->L, VALUES_INDEX, b_index);
    lua_rawgeti(context->L, VALUES_INDEX, a_index);
    bool is_less = is_top_value_less(context);
    lua_pop(context->L, 2);
    return is_less;
}

static void sort_indices(const sort_context *context, int *indices, int count) {
    if (count < 2) return;
    int half_count = count / 2;
    sort_indices(context, indices, half_count);
    sort_indices(context, indices + half_count, count - half_count);
    /* Skip the merge if the halves are already in order: games often sort nearly sorted lists. */
    if (count > 8 && !is_ordered_before(context, indices[half_count], indices[half_count - 1]))
        return;
    memcpy(context->merge_buffer, indices, (size_t)half_count * sizeof *indices);
    for (int left_index = 0, right_index = half_count, output_index = 0; left_index < half_count;
         output_index++) {
        bool is_right_less =
            right_index < count &&
            is_ordered_before(context, indices[right_index], context->merge_buffer[left_index]);
        indices[output_index] =
            is_right_less ? indices[right_index++] : context->merge_buffer[left_index++];
    }
}

static int sort_list(lua_State *L) {
    if (!lua_isuserdata(L, LIST_INDEX)) luaL_checktype(L, LIST_INDEX, LUA_TTABLE);
    lua_Integer length = luaL_len(L, LIST_INDEX);
    if (length < 2) return 0;
    luaL_argcheck(L, length < INT_MAX, LIST_INDEX, "array too big");
    if (!lua_isnoneornil(L, COMPARATOR_INDEX)) luaL_checktype(L, COMPARATOR_INDEX, LUA_TFUNCTION);
    lua_settop(L, COMPARATOR_INDEX);
    int count = (int)length;
    lua_createtable(L, count, 0);
    int *indices = lua_newuserdatauv(L, ((size_t)count + (size_t)count / 2) * sizeof *indices, 0);
    for (int i = 0; i < count; i++) {
        lua_geti(L, LIST_INDEX, indices[i] = i + 1);
        lua_rawseti(L, VALUES_INDEX, i + 1);
    }
    sort_indices(&(sort_context){L, !lua_isnil(L, COMPARATOR_INDEX), indices + count}, indices,
                 count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, VALUES_INDEX, indices[i]);
        lua_seti(L, LIST_INDEX, i + 1);
    }
    return 0;
}

void seg_open_stable_sort(lua_State *L) {
    lua_getglobal(L, "table");
    lua_pushcfunction(L, sort_list);
    lua_setfield(L, -2, "sort");
    lua_pop(L, 1);
}
