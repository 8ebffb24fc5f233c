/* Reads the fields of tables that the schema in scripts/game has validated. Each function reads
 * `key` of the table at `table_index` and, except for seg_push_field, leaves the stack
 * unchanged. */
#ifndef SEG_BINDINGS_VALUES_FIELDS_H
#define SEG_BINDINGS_VALUES_FIELDS_H

#include "bindings/vm/arguments.h"

/* Pushes the field and returns true, or pushes nothing if it is nil. */
bool seg_push_field(lua_State *L, int table_index, const char *key);

bool seg_get_boolean_field(lua_State *L, int table_index, const char *key);
double seg_get_number_field(lua_State *L, int table_index, const char *key, double default_value);
int seg_get_option_field(lua_State *L, int table_index, const char *key, int default_index,
                         const char *const *options);

/* Appends the field, a string or a list of strings, to `names`. */
void seg_read_names_field(lua_State *L, int table_index, const char *key, seg_string_list *names);

/* Leaves `*width` and `*height` unchanged if the field is nil. */
void seg_read_size_field(lua_State *L, int table_index, const char *key, int *width, int *height);

/* Calls `read_entry` for each entry of the field, a table with string keys. The entry's value is at
 * `index`. */
typedef void (*seg_entry_reader)(lua_State *L, const char *name, int index, void *user);
void seg_for_each_entry(lua_State *L, int table_index, const char *key, seg_entry_reader read_entry,
                        void *user);

#endif
