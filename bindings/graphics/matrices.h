/* segue.matrix, the Matrix type, and conversion of 3D vectors to and from Lua values. */
#ifndef SEG_BINDINGS_GRAPHICS_MATRICES_H
#define SEG_BINDINGS_GRAPHICS_MATRICES_H

#include "runtime/draw/matrix.h"

#include <lua.h>

/* Adds the module's functions to the `segue` table, which is on top of the stack. */
void seg_open_matrices(lua_State *L);

/* Returns NULL if the value at `index` is not a Matrix. */
const seg_matrix *seg_test_matrix(lua_State *L, int index);
seg_matrix *seg_check_matrix(lua_State *L, int index);
int seg_push_matrix(lua_State *L, seg_matrix value);

/* Reads three finite numbers from the arguments that start at `index`. */
seg_vector seg_check_vector(lua_State *L, int index);

/* Reads three finite numbers from the table at `index`. */
seg_vector seg_check_vector_table(lua_State *L, int index);

int seg_push_vector(lua_State *L, seg_vector vector);

#endif
