/* Serializable values that are passed between a host and scripts. Segue deep-copies the values that
 * it receives. Values that it passes to a callback are valid only until the callback returns. A
 * NULL segue_value pointer is equivalent to nil. */
#ifndef SEGUE_VALUE_H
#define SEGUE_VALUE_H

#include <segue/segue.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum segue_type {
    SEGUE_NIL,
    SEGUE_BOOLEAN,
    SEGUE_INTEGER,
    SEGUE_NUMBER, /* a Lua float */
    SEGUE_STRING,
    SEGUE_LIST, /* a Lua table whose keys are 1 to `count`, or an empty table */
    SEGUE_MAP   /* any other Lua table */
} segue_type;

/* A tagged value; `type` selects the valid fields. It does not own `string` or `items`.
 *
 * A boolean or number from a script sets all of `boolean`, `integer` and `number`. A boolean
 * converts to 0 or 1. A number sets `boolean` to true, even if it is 0. A float is truncated to
 * `integer`, which is 0 if the float is out of range.
 *
 * A value is invalid if `type` is unknown, a required pointer is NULL, a map key is nil or NaN, or
 * it exceeds 4194304 elements in total or a nesting depth of 64. */
typedef struct segue_value {
    segue_type type;
    bool boolean;
    int64_t integer;
    double number;
    const char *string; /* `count` bytes; a string from a script is followed by a NUL byte */
    /* A list's `count` elements, or a map's 2 * `count` alternating keys and values. May be NULL if
     * `count` is 0. */
    const struct segue_value *items;
    size_t count; /* the number of string bytes, list elements or map entries */
} segue_value;

/* The constructors do not allocate, copy or fail. The result references the array or string that is
 * passed in, which must stay valid while the result is in use. */
SEGUE_API segue_value segue_boolean(bool boolean);
SEGUE_API segue_value segue_integer(int64_t integer);
SEGUE_API segue_value segue_number(double number);

/* Returns a string value for the NUL-terminated `string`, or nil if `string` is NULL. */
SEGUE_API segue_value segue_string(const char *string);

/* Returns a list of the `count` elements of `items`. */
SEGUE_API segue_value segue_list(const segue_value *items, size_t count);

/* Returns a map of `count` entries. `keys_and_values` has 2 * `count` elements: key, value, ... */
SEGUE_API segue_value segue_map(const segue_value *keys_and_values, size_t count);

/* Return a pointer into `map` or `list`: to the value for the string `key`, or to the element at
 * the zero-based `index`. If there is no such value, or an argument is NULL or has the wrong type,
 * they return a static nil value. The result is never NULL, so calls can be nested. */
SEGUE_API const segue_value *segue_field(const segue_value *map, const char *key);
SEGUE_API const segue_value *segue_item(const segue_value *list, size_t index);

#ifdef __cplusplus
}
#endif
#endif
