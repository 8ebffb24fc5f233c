/* Mesh vertex formats, and conversion of vertices to and from Lua numbers. */
#ifndef SEG_BINDINGS_GRAPHICS_VERTICES_H
#define SEG_BINDINGS_GRAPHICS_VERTICES_H

#include "bindings/vm/arguments.h"

constexpr int SEG_MAX_VERTEX_COMPONENTS = 12;

/* `slots` maps each component to a seg_mesh_vertex member: 0 to 7 are the floats in declaration
 * order, and 8 to 11 are the color channels. */
typedef struct seg_vertex_format {
    int component_count;
    uint8_t slots[SEG_MAX_VERTEX_COMPONENTS];
} seg_vertex_format;

extern const seg_vertex_format SEG_DEFAULT_VERTEX_FORMAT;

/* Whether the value at `index` is a list of attributes rather than a list of vertices. */
bool seg_is_vertex_format(lua_State *L, int index);
seg_vertex_format seg_check_vertex_format(lua_State *L, int index);

/* Reads a vertex from the table at `index`, or from the arguments that start at `index`. Errors are
 * attributed to `argument_index`. */
seg_mesh_vertex seg_check_vertex(lua_State *L, int index, int argument_index,
                                 const seg_vertex_format *format);
int seg_push_vertex(lua_State *L, const seg_mesh_vertex *vertex, const seg_vertex_format *format);

#endif
