/* Argument checks and stack helpers for bindings. A check raises a Lua error if the argument is
 * invalid. */
#ifndef SEG_BINDINGS_VM_ARGUMENTS_H
#define SEG_BINDINGS_VM_ARGUMENTS_H

#include "bindings/vm/state.h"

/* Each userdata starts with a pointer to its type. Comparing that pointer is much faster than
 * luaL_checkudata, which matters for per-sprite calls. */
typedef struct seg_userdata_type {
    const char *name;
    size_t size;
} seg_userdata_type;

/* Creates the metatable of `type`. `methods` becomes its __index, unless `metamethods` defines
 * __index. */
void seg_define_type(lua_State *L, const seg_userdata_type *type, const luaL_Reg *methods,
                     const luaL_Reg *metamethods);

/* Pushes a userdata that is zero-initialized except for its type pointer. */
void *seg_new_object(lua_State *L, const seg_userdata_type *type, int user_value_count);

static inline void *seg_test_object(lua_State *L, int index, const seg_userdata_type *type) {
    const seg_userdata_type **object = lua_touserdata(L, index);
    return object && lua_rawlen(L, index) == type->size && *object == type ? object : nullptr;
}

[[noreturn]] void seg_raise_type_error(lua_State *L, int index, const char *expected_type);

static inline void *seg_check_object(lua_State *L, int index, const seg_userdata_type *type) {
    void *object = seg_test_object(L, index, type);
    if (!object) seg_raise_type_error(L, index, type->name);
    return object;
}

static inline float seg_check_float(lua_State *L, int index) {
    int is_number;
    lua_Number value = lua_tonumberx(L, index, &is_number);
    if (!is_number) seg_raise_type_error(L, index, "number");
    return (float)value;
}

static inline float seg_check_optional_float(lua_State *L, int index, float default_value) {
    int is_number;
    lua_Number value = lua_tonumberx(L, index, &is_number);
    if (is_number) return (float)value;
    if (!lua_isnoneornil(L, index)) seg_raise_type_error(L, index, "number");
    return default_value;
}

static inline seg_point seg_check_point(lua_State *L, int index) {
    float x = seg_check_float(L, index);
    return (seg_point){x, seg_check_float(L, index + 1)};
}

static inline seg_rect seg_check_rect(lua_State *L, int index) {
    seg_point origin = seg_check_point(L, index), size = seg_check_point(L, index + 2);
    return (seg_rect){origin.x, origin.y, size.x, size.y};
}

/* Returns an integer argument in the inclusive range. `name` identifies it in the error. */
int seg_check_integer_in_range(lua_State *L, int index, const char *name, int minimum, int maximum);

/* Returns a string argument that contains no NUL byte, so that it is complete as a C string. */
const char *seg_check_name(lua_State *L, int index);

/* Returns the argument's index in the NULL-terminated `options`. `default_index` is -1 for a
 * required argument. */
int seg_check_option(lua_State *L, int index, int default_index, const char *const *options);

/* Reads red, green, blue and an optional alpha, as separate arguments or as one table. */
void seg_check_color(lua_State *L, int index, float color[4]);

/* Pushes an integral `value` as a Lua integer, so that it prints as in LÖVE. */
void seg_push_number(lua_State *L, double value);
int seg_push_point(lua_State *L, seg_point point);
int seg_push_rect(lua_State *L, seg_rect rect);

/* Adds `functions` to the subtable `name` of the table on top of the stack, creating the subtable
 * if needed. */
void seg_add_functions(lua_State *L, const char *name, const luaL_Reg *functions);

/* Replaces the function `name` of the global `library` with `wrapper`, whose upvalue is the
 * original function. */
void seg_wrap_function(lua_State *L, const char *library, const char *name, lua_CFunction wrapper);

/* Copies each field of the table at `source_index` into the table on top of the stack. */
void seg_copy_fields(lua_State *L, int source_index);

/* Makes the table on top of the stack weak. `mode` is "k" or "v". */
void seg_set_weak_mode(lua_State *L, const char *mode);
void seg_set_slot_weak_mode(lua_State *L, seg_registry_slot slot, const char *mode);

#endif
