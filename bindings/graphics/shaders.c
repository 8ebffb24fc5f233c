#include "bindings/graphics/shaders.h"

#include "bindings/assets/assets.h"
#include "bindings/graphics/matrices.h"
#include "bindings/values/asset_handle.h"
#include "bindings/vm/chunks.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/painter.h"
#include "runtime/assets/shader.h"
#include "runtime/base/path.h"
#include "runtime/draw/declarations.h"

#include <stdlib.h>

static seg_program *check_program(lua_State *L, int index) {
    seg_asset *asset = seg_check_asset(L, index, SEG_ASSET_SHADER);
    seg_ensure_asset_loaded(L, asset);
    return asset->program;
}

/* Returns the line number at which `text` starts in the file `path`, or 0 if it is not found.
 * Carriage returns are stripped first, because Lua normalizes line endings in long strings. */
static int find_text_line(const seg_files *files, const char *path, const char *text) {
    seg_path normalized_path;
    seg_bytes script;
    if (!seg_path_normalize(files->env, path, &normalized_path) ||
        !seg_files_contains(files, normalized_path.text) ||
        !seg_files_read(files, normalized_path.text, &script))
        return 0;
    char *write_cursor = script.data;
    for (const char *cursor = script.data; *cursor; cursor++)
        if (*cursor != '\r') *write_cursor++ = *cursor;
    *write_cursor = '\0';
    const char *match = strstr(script.data, text);
    int line = match != nullptr;
    for (const char *cursor = script.data; match && cursor < match; cursor++)
        line += *cursor == '\n';
    seg_free(files->env, script.data);
    return line;
}

/* The argument at `index` is a path or inline source. Inline source is located in the calling
 * script, so that compile errors report the script's line numbers. */
static void load_stage(lua_State *L, int index, seg_program *program) {
    const seg_files *files = &seg_get_runtime(L)->files;
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    if (!memchr(text, '{', size) && !memchr(text, '\n', size)) {
        seg_path path;
        seg_raise_unless(L, seg_path_normalize(files->env, seg_check_name(L, index), &path) &&
                                seg_shader_load_file(files, program, path.text, false));
        return;
    }
    const char *source_location = seg_push_source_location(L),
               *colon = strrchr(source_location, ':');
    seg_shader_source source = {(char *)text, "inline shader", 1, 1};
    if (colon) {
        source.file =
            (char *)lua_pushlstring(L, source_location, (size_t)(colon - source_location));
        source.fallback_line = (int)strtol(colon + 1, nullptr, 10);
        source.first_line = find_text_line(files, source.file, text);
    }
    if (seg_program_set_source(files->env, program, &source, size, false)) return;
    lua_pushstring(L, files->env->error);
    lua_error(L);
}

static int new_shader(lua_State *L) {
    seg_assets *assets = &seg_get_runtime(L)->assets;
    int stage_count = lua_isnoneornil(L, 2) ? 1 : 2;
    for (int i = 1; i <= stage_count; i++) luaL_checktype(L, i, LUA_TSTRING);
    seg_asset *shader = seg_assets_create(assets, SEG_ASSET_SHADER, "shader");
    if (!shader) seg_raise_last_error(L);
    seg_push_asset(L, shader);
    int handle_index = lua_gettop(L);
    shader->program = seg_program_new(assets->env);
    seg_raise_unless(L, shader->program);
    for (int i = 1; i <= stage_count; i++) load_stage(L, i, shader->program);
    lua_settop(L, handle_index);
    return 1;
}

static int request_shader(lua_State *L) {
    return seg_push_requested_asset(
        L, &(seg_asset_source){.kind = SEG_ASSET_SHADER, .path = seg_check_name(L, 1)});
}

static void resolve_sampler_textures(lua_State *L, seg_program *program) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_raise_unless(L, seg_shader_resolve_textures(
                            &runtime->assets, seg_flow_get_asset_scope(&runtime->flow), program));
}

static int set_shader(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        seg_painter_set_program(seg_get_painter(L), nullptr, nullptr);
        return 0;
    }
    seg_program *program = check_program(L, 1);
    seg_asset *shader = seg_check_asset(L, 1, SEG_ASSET_SHADER);
    resolve_sampler_textures(L, program);
    seg_assets_pin(&seg_get_runtime(L)->assets, shader);
    seg_painter_set_program(seg_get_painter(L), program, shader);
    return 0;
}

static int get_shader(lua_State *L) {
    seg_asset *shader = seg_get_painter(L)->style.shader;
    if (shader)
        seg_push_asset(L, shader);
    else
        lua_pushnil(L);
    return 1;
}

static seg_uniform *check_uniform(lua_State *L, seg_program *program) {
    const char *name = seg_check_name(L, 2);
    seg_uniform *uniform = seg_map_find_name(&program->uniforms, name);
    if (uniform && uniform->declaration_version == program->version) return uniform;
    seg_spelling_hint hint = seg_spelling_hint_create(name);
    seg_uniform_declaration declaration = seg_find_declaration(program, name, &hint);
    if (strlen(name) > SEG_MAX_UNIFORM_NAME_LENGTH)
        luaL_error(L, "uniform name '%s' of %I bytes exceeds the limit of %d bytes", name,
                   (lua_Integer)strlen(name), (int)SEG_MAX_UNIFORM_NAME_LENGTH);
    if (declaration.kind == SEG_UNIFORM_MISSING)
        luaL_error(L, "unknown shader uniform '%s'%s", name, hint.text);
    uniform = seg_program_ensure_uniform(&seg_get_runtime(L)->env, program, name);
    if (!uniform) seg_raise_last_error(L);
    uniform->declaration = declaration;
    uniform->declaration_version = program->version;
    return uniform;
}

typedef struct uniform_buffer {
    size_t count;
    float values[SEG_MAX_UNIFORM_NUMBERS];
} uniform_buffer;

static void append_number(lua_State *L, uniform_buffer *buffer, float value) {
    if (buffer->count == SEG_MAX_UNIFORM_NUMBERS)
        luaL_error(L, "the value of uniform '%s' exceeds the limit of %d numbers",
                   lua_tostring(L, 2), SEG_MAX_UNIFORM_NUMBERS);
    buffer->values[buffer->count++] = value;
}

/* Pops a value and appends its numbers to `buffer`. A Matrix contributes its top-left `matrix_size`
 * by `matrix_size` submatrix, in the order that `is_row_major` selects. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is at most 2 */
static void flatten_value(lua_State *L, int argument_index, int depth, int matrix_size,
                          bool is_row_major, uniform_buffer *buffer) {
    const seg_matrix *matrix = seg_test_matrix(L, -1);
    int type = lua_type(L, -1);
    if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        append_number(L, buffer,
                      (float)(type == LUA_TNUMBER ? lua_tonumber(L, -1) : lua_toboolean(L, -1)));
    } else if (matrix && matrix_size) {
        for (int i = 0; i < matrix_size * matrix_size; i++)
            append_number(L, buffer,
                          matrix->columns[is_row_major ? i % matrix_size : i / matrix_size]
                                         [is_row_major ? i / matrix_size : i % matrix_size]);
    } else {
        luaL_argcheck(L, type == LUA_TTABLE, argument_index,
                      lua_pushfstring(L, "expected a number or a list of numbers, got %s",
                                      lua_typename(L, type)));
        luaL_argcheck(L, depth < 2, argument_index,
                      "expected lists nested at most 2 levels deep, got 3 levels");
        luaL_argcheck(L, lua_rawlen(L, -1) > 0, argument_index,
                      "expected a list of numbers, got an empty list");
        for (int i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++)
            flatten_value(L, argument_index, depth + 1, matrix_size, is_row_major, buffer);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void transpose_matrices(uniform_buffer *buffer, int matrix_size) {
    for (float *matrix = buffer->values; matrix < buffer->values + buffer->count;
         matrix += (ptrdiff_t)matrix_size * matrix_size) {
        for (int i = 0; i < matrix_size * matrix_size; i++) {
            int transposed_index = i % matrix_size * matrix_size + i / matrix_size;
            float element = matrix[i];
            if (transposed_index <= i) continue;
            matrix[i] = matrix[transposed_index];
            matrix[transposed_index] = element;
        }
    }
}

static void send_numbers(lua_State *L, seg_program *program, const seg_uniform *uniform) {
    static const char *const LAYOUTS[] = {"column", "row", nullptr};
    seg_uniform_declaration declaration = uniform->declaration;
    int first_index = 3,
        matrix_size = declaration.kind == SEG_UNIFORM_MATRIX ? declaration.dimension : 0;
    bool is_row_major = true;
    if (matrix_size && lua_type(L, first_index) == LUA_TSTRING)
        is_row_major = seg_check_option(L, first_index++, -1, LAYOUTS);
    luaL_checkany(L, first_index);
    uniform_buffer buffer;
    buffer.count = 0;
    for (int i = first_index, last_index = lua_gettop(L); i <= last_index; i++) {
        lua_pushvalue(L, i);
        flatten_value(L, i, 0, matrix_size, is_row_major, &buffer);
    }
    int component_count = matrix_size ? matrix_size * matrix_size : declaration.dimension,
        number_count = (int)buffer.count;
    if (declaration.kind != SEG_UNIFORM_OTHER &&
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): `dimension` is at least 1 */
        (declaration.is_array ? number_count % component_count : number_count - component_count))
        luaL_error(L, "uniform '%s' expects %d number%s%s, got %d", seg_map_get_key(uniform),
                   component_count, component_count == 1 ? "" : "s",
                   declaration.is_array ? " per array element" : "", number_count);
    if (matrix_size && is_row_major) transpose_matrices(&buffer, matrix_size);
    seg_raise_unless(L, seg_program_set_uniform(&seg_get_runtime(L)->env, program,
                                                seg_map_get_key(uniform), buffer.values,
                                                buffer.count));
}

static int send_uniform(lua_State *L) {
    segue_runtime *runtime = seg_get_runtime(L);
    seg_program *program = check_program(L, 1);
    const seg_uniform *uniform = check_uniform(L, program);
    seg_uniform_kind kind = uniform->declaration.kind;
    seg_asset_mark_customized(seg_check_asset(L, 1, SEG_ASSET_SHADER));
    seg_draw_list_close_batch(&runtime->painter.list);
    if (kind != SEG_UNIFORM_IMAGE && kind != SEG_UNIFORM_VOLUME) {
        send_numbers(L, program, uniform);
        return 0;
    }
    luaL_argcheck(L, !uniform->declaration.is_array, 2,
                  lua_pushfstring(L,
                                  "uniform '%s' is a sampler array, which is not supported; "
                                  "declare one uniform per texture",
                                  seg_map_get_key(uniform)));
    seg_asset *texture =
        seg_check_asset(L, 3, kind == SEG_UNIFORM_IMAGE ? SEG_ASSET_TEXTURE : SEG_ASSET_VOLUME);
    if (texture->is_generated) seg_ensure_asset_loaded(L, texture);
    seg_raise_unless(
        L, seg_shader_set_texture(&runtime->assets, program, seg_map_get_key(uniform), texture));
    if (runtime->painter.style.program || runtime->painter.saved_count)
        resolve_sampler_textures(L, program);
    return 0;
}

static int has_uniform(lua_State *L) {
    const seg_program *program = check_program(L, 1);
    lua_pushboolean(L, seg_find_declaration(program, seg_check_name(L, 2), nullptr).kind !=
                           SEG_UNIFORM_MISSING);
    return 1;
}

void seg_open_shaders(lua_State *L) {
    static const luaL_Reg ASSET_FUNCTIONS[] = {{"shader", request_shader}, {nullptr, nullptr}};
    static const luaL_Reg GRAPHICS_FUNCTIONS[] = {{"newShader", new_shader},
                                                  {"setShader", set_shader},
                                                  {"getShader", get_shader},
                                                  {nullptr, nullptr}};
    static const luaL_Reg METHODS[] = {{"send", send_uniform},
                                       {"sendColor", send_uniform},
                                       {"hasUniform", has_uniform},
                                       {nullptr, nullptr}};
    seg_add_functions(L, "assets", ASSET_FUNCTIONS);
    seg_add_functions(L, "graphics", GRAPHICS_FUNCTIONS);
    seg_define_handle_type(L, SEG_ASSET_SHADER, METHODS);
}
