#include "bindings/graphics/meshes.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/gc_pressure.h"
#include "bindings/graphics/graphics.h"
#include "bindings/graphics/vertices.h"
#include "bindings/values/asset_handle.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"
#include "runtime/draw/mesh_draw.h"

#include <stdckdint.h>

constexpr int MAX_MESH_BYTES = 1 << 30; /* total of all meshes */

typedef struct mesh_object {
    const seg_userdata_type *type;
    seg_geometry *geometry;
    seg_asset *texture; /* the mesh holds one handle reference */
    seg_vertex_format format;
    seg_primitive primitive;
    int range_start, range_count; /* a `range_count` of 0 draws the entire mesh */
} mesh_object;

static const seg_userdata_type MESH = {"Mesh", sizeof(mesh_object)};
static const char *const DRAW_MODES[] = {"fan", "strip", "triangles", "points", nullptr};

static mesh_object *check_mesh(lua_State *L) { return seg_check_object(L, 1, &MESH); }

static void set_geometry(seg_assets *assets, mesh_object *mesh, seg_geometry *geometry) {
    if (mesh->geometry) assets->mesh_bytes -= seg_geometry_get_size_bytes(mesh->geometry);
    if (geometry) assets->mesh_bytes += seg_geometry_get_size_bytes(geometry);
    seg_atlas_retire(assets->atlas, mesh->geometry);
    mesh->geometry = geometry;
    if (geometry) geometry->version = seg_atlas_allocate_owner_id(assets->atlas);
}

/* Saturates at SIZE_MAX, because the length of a sparse table can be arbitrarily large. */
static size_t compute_geometry_bytes(size_t vertex_count, size_t index_count) {
    size_t vertex_bytes, index_bytes, total_bytes;
    bool has_overflowed = ckd_mul(&vertex_bytes, vertex_count, sizeof(seg_mesh_vertex)) ||
                          ckd_mul(&index_bytes, index_count, sizeof(uint32_t)) ||
                          ckd_add(&total_bytes, vertex_bytes, index_bytes);
    return has_overflowed ? SIZE_MAX : total_bytes;
}

static void reallocate_geometry(lua_State *L, mesh_object *mesh, size_t vertex_count,
                                size_t index_count) {
    seg_assets *assets = &seg_get_runtime(L)->assets;
    size_t byte_count = compute_geometry_bytes(vertex_count, index_count);
    seg_add_gc_pressure(L, byte_count, &assets->mesh_bytes, MAX_MESH_BYTES);
    if (byte_count <= MAX_MESH_BYTES && assets->mesh_bytes + byte_count > MAX_MESH_BYTES)
        luaL_error(L, "%I bytes of meshes exceed the total limit of %d MiB",
                   (lua_Integer)assets->mesh_bytes + (lua_Integer)byte_count, MAX_MESH_BYTES >> 20);
    seg_geometry *new_geometry = seg_geometry_new(assets->env, vertex_count, index_count);
    if (!new_geometry) seg_raise_last_error(L);
    const seg_geometry *old_geometry = mesh->geometry;
    if (old_geometry)
        memcpy(new_geometry->vertices.items, old_geometry->vertices.items,
               vertex_count * sizeof(seg_mesh_vertex));
    for (size_t i = 0; i < index_count; i++)
        new_geometry->indices.items[i] =
            old_geometry && i < old_geometry->indices.count ? old_geometry->indices.items[i] : 0;
    set_geometry(assets, mesh, new_geometry);
}

/* Copy-on-write: geometry that the current draw list references must not change until that list has
 * been submitted to the GPU. */
static seg_geometry *get_writable_geometry(lua_State *L, mesh_object *mesh) {
    seg_painter *painter = seg_get_painter(L);
    if (mesh->geometry->list_generation == painter->list.generation)
        reallocate_geometry(L, mesh, mesh->geometry->vertices.count, mesh->geometry->indices.count);
    mesh->geometry->version++;
    return mesh->geometry;
}

static void read_vertices(lua_State *L, mesh_object *mesh, int table_index, size_t first_vertex,
                          size_t vertex_count) {
    seg_mesh_vertex *vertices = get_writable_geometry(L, mesh)->vertices.items + first_vertex;
    for (size_t i = 0; i < vertex_count; i++) {
        luaL_argcheck(L, lua_rawgeti(L, table_index, (lua_Integer)i + 1) == LUA_TTABLE, table_index,
                      lua_pushfstring(L, "vertex %I must be a list of numbers, got %s",
                                      (lua_Integer)i + 1, luaL_typename(L, -1)));
        vertices[i] = seg_check_vertex(L, lua_gettop(L), table_index, &mesh->format);
        lua_pop(L, 1);
    }
}

static int new_mesh(lua_State *L) {
    static const char *const USAGES[] = {"dynamic", "static", "stream", nullptr};
    bool has_format = seg_is_vertex_format(L, 1);
    seg_vertex_format format =
        has_format ? seg_check_vertex_format(L, 1) : SEG_DEFAULT_VERTEX_FORMAT;
    int vertices_index = 1 + has_format;
    bool is_table = lua_istable(L, vertices_index);
    size_t vertex_count = is_table ? lua_rawlen(L, vertices_index)
                                   : (size_t)seg_check_integer_in_range(
                                         L, vertices_index, "vertexCount", 1, SEG_MAX_VERTICES);
    luaL_argcheck(L, vertex_count > 0, vertices_index,
                  "expected at least one vertex, got an empty list");
    seg_primitive primitive =
        (seg_primitive)seg_check_option(L, vertices_index + 1, SEG_PRIMITIVE_FAN, DRAW_MODES);
    seg_check_option(L, vertices_index + 2, 0, USAGES);
    mesh_object *mesh = seg_new_object(L, &MESH, 0);
    mesh->format = format;
    mesh->primitive = primitive;
    reallocate_geometry(L, mesh, vertex_count, 0);
    if (is_table) read_vertices(L, mesh, vertices_index, 0, vertex_count);
    return 1;
}

static void replace_texture(seg_assets *assets, mesh_object *mesh, seg_asset *texture) {
    if (texture) seg_asset_add_handle(texture);
    if (mesh->texture) seg_assets_release_handle(assets, mesh->texture);
    mesh->texture = texture;
}

static int finalize_mesh(lua_State *L) {
    mesh_object *mesh = lua_touserdata(L, 1);
    mesh->type = nullptr;
    replace_texture(&seg_get_runtime(L)->assets, mesh, nullptr);
    set_geometry(&seg_get_runtime(L)->assets, mesh, nullptr);
    return 0;
}

bool seg_try_draw_mesh(lua_State *L, seg_painter *painter) {
    const mesh_object *mesh = seg_test_object(L, 1, &MESH);
    if (!mesh) return false;
    seg_affine transform = seg_read_mesh_transform(L, painter);
    uint32_t element_count = (uint32_t)seg_geometry_get_element_count(mesh->geometry),
             first_element = (uint32_t)mesh->range_start;
    if (first_element >= element_count) return true;
    seg_submesh mesh_draw = {mesh->geometry, mesh->primitive, first_element,
                             element_count - first_element, .color = {1, 1, 1, 1}};
    if (mesh->range_count && (uint32_t)mesh->range_count < mesh_draw.element_count)
        mesh_draw.element_count = (uint32_t)mesh->range_count;
    if (mesh->texture) {
        seg_surface_region region;
        seg_ensure_asset_loaded(L, mesh->texture);
        seg_raise_unless(
            L, seg_texture_resolve_dedicated_region(&mesh->texture->texture, nullptr, &region));
        mesh_draw.surface = region.surface;
        mesh_draw.filter = mesh->texture->texture.filter;
    }
    seg_raise_unless(L, seg_paint_submesh(painter, &mesh_draw, &transform));
    return true;
}

static size_t check_vertex_index(lua_State *L, int index, const mesh_object *mesh) {
    return (size_t)seg_check_integer_in_range(L, index, "index", 1,
                                              (int)mesh->geometry->vertices.count) -
           1;
}

static int set_vertex(lua_State *L) {
    mesh_object *mesh = check_mesh(L);
    size_t vertex_index = check_vertex_index(L, 2, mesh);
    seg_mesh_vertex vertex = seg_check_vertex(L, 3, 3, &mesh->format);
    get_writable_geometry(L, mesh)->vertices.items[vertex_index] = vertex;
    return 0;
}

static int get_vertex(lua_State *L) {
    const mesh_object *mesh = check_mesh(L);
    return seg_push_vertex(L, &mesh->geometry->vertices.items[check_vertex_index(L, 2, mesh)],
                           &mesh->format);
}

static int set_vertices(lua_State *L) {
    mesh_object *mesh = check_mesh(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    size_t first_vertex = lua_isnoneornil(L, 3) ? 0 : check_vertex_index(L, 3, mesh),
           vertex_count = lua_rawlen(L, 2);
    luaL_argcheck(L, vertex_count <= mesh->geometry->vertices.count - first_vertex, 2,
                  lua_pushfstring(L,
                                  "%I vertices from index %d exceed the mesh's vertex count of %d",
                                  (lua_Integer)vertex_count, (int)first_vertex + 1,
                                  (int)mesh->geometry->vertices.count));
    read_vertices(L, mesh, 2, first_vertex, vertex_count);
    return 0;
}

static int get_vertex_count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_mesh(L)->geometry->vertices.count);
    return 1;
}

static uint32_t check_vertex_map_entry(lua_State *L, const mesh_object *mesh, bool is_table,
                                       size_t entry_index) {
    if (is_table) lua_rawgeti(L, 2, (lua_Integer)entry_index + 1);
    int stack_index = is_table ? -1 : (int)entry_index + 2;
    lua_Integer vertex_number = lua_tointeger(L, stack_index);
    if (vertex_number < 1 || (size_t)vertex_number > mesh->geometry->vertices.count)
        luaL_error(
            L, "setVertexMap: entry %d of the vertex map must be an integer from 1 to %d, got %s",
            (int)entry_index + 1, (int)mesh->geometry->vertices.count,
            lua_isnumber(L, stack_index) ? lua_tostring(L, stack_index)
                                         : luaL_typename(L, stack_index));
    if (is_table) lua_pop(L, 1);
    return (uint32_t)vertex_number - 1;
}

static int set_vertex_map(lua_State *L) {
    mesh_object *mesh = check_mesh(L);
    bool is_table = lua_istable(L, 2);
    size_t index_count = is_table                ? lua_rawlen(L, 2)
                         : lua_isnoneornil(L, 2) ? 0
                                                 : (size_t)lua_gettop(L) - 1;
    for (size_t i = 0; i < index_count; i++) check_vertex_map_entry(L, mesh, is_table, i);
    if (index_count != mesh->geometry->indices.count)
        reallocate_geometry(L, mesh, mesh->geometry->vertices.count, index_count);
    uint32_t *indices = get_writable_geometry(L, mesh)->indices.items;
    for (size_t i = 0; i < index_count; i++)
        indices[i] = check_vertex_map_entry(L, mesh, is_table, i);
    return 0;
}

static int get_vertex_map(lua_State *L) {
    const mesh_object *mesh = check_mesh(L);
    if (mesh->geometry->indices.count == 0) return 0;
    lua_createtable(L, (int)mesh->geometry->indices.count, 0);
    for (size_t i = 0; i < mesh->geometry->indices.count; i++) {
        lua_pushinteger(L, mesh->geometry->indices.items[i] + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int set_texture(lua_State *L) {
    mesh_object *mesh = check_mesh(L);
    replace_texture(&seg_get_runtime(L)->assets, mesh,
                    lua_isnoneornil(L, 2) ? nullptr : seg_check_asset(L, 2, SEG_ASSET_TEXTURE));
    return 0;
}

static int get_texture(lua_State *L) {
    const mesh_object *mesh = check_mesh(L);
    if (mesh->texture) seg_push_asset(L, mesh->texture);
    return mesh->texture != nullptr;
}

static int set_draw_mode(lua_State *L) {
    mesh_object *mesh = check_mesh(L);
    mesh->primitive = (seg_primitive)seg_check_option(L, 2, -1, DRAW_MODES);
    return 0;
}

static int get_draw_mode(lua_State *L) {
    lua_pushstring(L, DRAW_MODES[check_mesh(L)->primitive]);
    return 1;
}

static int set_draw_range(lua_State *L) {
    mesh_object *mesh = check_mesh(L);
    bool is_full_range = lua_isnoneornil(L, 2);
    int start = is_full_range ? 1 : seg_check_integer_in_range(L, 2, "start", 1, SEG_MAX_INDICES);
    mesh->range_count =
        is_full_range ? 0 : seg_check_integer_in_range(L, 3, "count", 1, SEG_MAX_INDICES);
    mesh->range_start = start - 1;
    return 0;
}

static int get_draw_range(lua_State *L) {
    const mesh_object *mesh = check_mesh(L);
    lua_pushinteger(L, mesh->range_start + 1);
    lua_pushinteger(L, mesh->range_count);
    return mesh->range_count ? 2 : 0;
}

void seg_open_meshes(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"newMesh", new_mesh}, {nullptr, nullptr}};
    static const luaL_Reg METHODS[] = {{"setVertex", set_vertex},
                                       {"getVertex", get_vertex},
                                       {"setVertices", set_vertices},
                                       {"getVertexCount", get_vertex_count},
                                       {"setVertexMap", set_vertex_map},
                                       {"getVertexMap", get_vertex_map},
                                       {"setTexture", set_texture},
                                       {"getTexture", get_texture},
                                       {"setDrawMode", set_draw_mode},
                                       {"getDrawMode", get_draw_mode},
                                       {"setDrawRange", set_draw_range},
                                       {"getDrawRange", get_draw_range},
                                       {nullptr, nullptr}};
    seg_add_functions(L, "graphics", FUNCTIONS);
    seg_define_type(L, &MESH, METHODS,
                    (const luaL_Reg[]){{"__gc", finalize_mesh}, {nullptr, nullptr}});
}
