/* Tile layers. */
#include "runtime/scene/tiles.h"

#include "bindings/scene/nodes.h"

static void check_grid_size(lua_State *L, lua_Unsigned column_count, lua_Unsigned row_count) {
    if (column_count > SEG_MAX_TILES || row_count > SEG_MAX_TILES ||
        column_count * row_count > SEG_MAX_TILES)
        luaL_error(L, "%I by %I cells exceed the tile layer limit of %d", (lua_Integer)column_count,
                   (lua_Integer)row_count, SEG_MAX_TILES);
}

/* The cells are a Lua userdata, so that they count toward garbage collection and the memory
 * limit. */
static void resize_grid(lua_State *L, seg_tiles *tiles, lua_Unsigned column_count,
                        lua_Unsigned row_count) {
    check_grid_size(L, column_count, row_count);
    const seg_node_field cells_field = {"cells"};
    size_t size = (size_t)(column_count * row_count) * sizeof *tiles->cells;
    seg_get_stored_value(L, &tiles->node, &cells_field);
    uint16_t *cells = memset(lua_newuserdatauv(L, size, 0), 0, size);
    seg_set_stored_value(L, &tiles->node, &cells_field);
    seg_tiles_resize(tiles, (int)column_count, (int)row_count, cells);
}

enum { COLUMNS, ROWS };

static void get_dimension(lua_State *L, seg_node *node, const seg_node_field *field) {
    const seg_tiles *tiles = (seg_tiles *)node;
    lua_pushinteger(L, field->offset == COLUMNS ? tiles->column_count : tiles->row_count);
}

static void set_dimension(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_tiles *tiles = (seg_tiles *)node;
    int dimensions[] = {tiles->column_count, tiles->row_count};
    dimensions[field->offset] = seg_check_field_integer(L, field->name, 0, SEG_MAX_TILES);
    resize_grid(L, tiles, (lua_Unsigned)dimensions[COLUMNS], (lua_Unsigned)dimensions[ROWS]);
}

static int check_tile(lua_State *L, const seg_node *node) {
    return seg_check_field_integer(L, "tile", 0,
                                   node->state->image.sheet ? node->state->image.sheet->frame_count
                                                            : SEG_MAX_FRAMES);
}

static void get_cells(lua_State *L, seg_node *node, const seg_node_field *) {
    const seg_tiles *tiles = (seg_tiles *)node;
    lua_createtable(L, tiles->row_count, 0);
    for (int row = 0; row < tiles->row_count; row++) {
        lua_createtable(L, tiles->column_count, 0);
        for (int column = 0; column < tiles->column_count && row < tiles->row_count; column++) {
            lua_pushinteger(L, seg_tiles_get_cell(tiles, column, row));
            lua_rawseti(L, -2, column + 1);
        }
        lua_rawseti(L, -2, row + 1);
    }
}

/* Accepts a list of rows, or a flat list that is split into rows of `columns` cells. Pass 0 only
 * validates, so that an invalid tile leaves the layer unchanged. */
static void set_cells(lua_State *L, seg_node *node, const seg_node_field *field) {
    seg_tiles *tiles = (seg_tiles *)node;
    if (!lua_istable(L, -1))
        seg_raise_field_error(L, field->name, "a list of rows, or a flat list of frame indices");
    int list_index = lua_gettop(L);
    bool is_nested = lua_rawgeti(L, list_index, 1) == LUA_TTABLE;
    lua_Unsigned length = lua_rawlen(L, list_index),
                 column_count = is_nested ? lua_rawlen(L, -1) : (lua_Unsigned)tiles->column_count;
    if (!is_nested && length > 0 && (column_count == 0 || length % column_count != 0))
        luaL_error(L,
                   "the length of a flat `tiles` list must be a multiple of `columns` (%I), got %I",
                   (lua_Integer)column_count, (lua_Integer)length);
    lua_Unsigned row_count = is_nested || column_count == 0 ? length : length / column_count;
    check_grid_size(L, column_count, row_count);
    for (int pass = 0; pass < 2; pass++) {
        if (pass == 1) resize_grid(L, tiles, column_count, row_count);
        for (lua_Unsigned row = 0; row < row_count; row++) {
            lua_settop(L, list_index);
            if (is_nested && lua_rawgeti(L, list_index, (lua_Integer)row + 1) != LUA_TTABLE)
                luaL_error(L, "row %I of `tiles` must be a list, like row 1, got %s",
                           (lua_Integer)row + 1, luaL_typename(L, -1));
            if (is_nested && lua_rawlen(L, -1) != column_count)
                luaL_error(L, "row %I of `tiles` must have the length of row 1 (%I), got %I",
                           (lua_Integer)row + 1, (lua_Integer)column_count,
                           (lua_Integer)lua_rawlen(L, -1));
            for (lua_Unsigned column = 0; column < column_count; column++, lua_pop(L, 1)) {
                lua_rawgeti(L, -1,
                            (lua_Integer)((is_nested ? 0 : row * column_count) + column + 1));
                int frame = check_tile(L, node);
                if (pass == 1) seg_tiles_set_cell(tiles, (int)column, (int)row, frame);
            }
        }
    }
}

static int get_tile(lua_State *L) {
    const seg_tiles *tiles = seg_check_node_kind(L, 1, SEG_NODE_TILES);
    lua_Integer column = luaL_checkinteger(L, 2), row = luaL_checkinteger(L, 3);
    if (column >= 1 && column <= tiles->column_count && row >= 1 && row <= tiles->row_count)
        lua_pushinteger(L, seg_tiles_get_cell(tiles, (int)column - 1, (int)row - 1));
    else
        lua_pushnil(L);
    return 1;
}

static int set_tile(lua_State *L) {
    seg_tiles *tiles = seg_check_node_kind(L, 1, SEG_NODE_TILES);
    int column = seg_check_integer_in_range(L, 2, "column", 1, tiles->column_count),
        row = seg_check_integer_in_range(L, 3, "row", 1, tiles->row_count);
    lua_settop(L, 4);
    seg_tiles_set_cell(tiles, column - 1, row - 1, check_tile(L, &tiles->node));
    return 0;
}

static int get_cell(lua_State *L) {
    const seg_tiles *tiles = seg_check_node_kind(L, 1, SEG_NODE_TILES);
    seg_point point = seg_check_point(L, 2);
    seg_rect box = seg_compute_local_box(
        tiles->node.state->current,
        seg_resolve_size(tiles->node.state->current, seg_tiles_get_size(tiles)));
    double column = floor((double)(point.x - box.x) * tiles->column_count / box.width);
    double row = floor((double)(point.y - box.y) * tiles->row_count / box.height);
    if (!(column >= 0 && column < tiles->column_count && row >= 0 && row < tiles->row_count)) {
        lua_pushnil(L);
        return 1;
    }
    return seg_push_point(L, (seg_point){(float)column + 1, (float)row + 1});
}

static const seg_node_field FIELDS[] = {{"columns", get_dimension, set_dimension, COLUMNS},
                                        {"rows", get_dimension, set_dimension, ROWS},
                                        {"tiles", get_cells, set_cells},
                                        {nullptr}};

static const luaL_Reg METHODS[] = {
    {"getTile", get_tile}, {"setTile", set_tile}, {"getCell", get_cell}, {nullptr, nullptr}};

const seg_node_class SEG_TILES_CLASS = {
    "tiles", SEG_NODE_TYPE("Tiles", seg_tiles), {SEG_IMAGE_FIELDS, FIELDS}, METHODS};
