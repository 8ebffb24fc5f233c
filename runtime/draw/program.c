#include "runtime/draw/program.h"

#include "runtime/draw/declarations.h"

seg_program *seg_program_new(seg_env *env) {
    seg_program *program = seg_alloc(env, sizeof *program);
    if (program) *program = (seg_program){.resource.kind = SEG_RESOURCE_PROGRAM, .version = 1};
    return program;
}

static void release_source(seg_env *env, seg_shader_source *source) {
    seg_free(env, source->text);
    seg_free(env, source->file);
    *source = (seg_shader_source){};
}

void seg_program_free(seg_env *env, seg_program *program) {
    for (int stage = 0; stage < SEG_STAGE_COUNT; stage++)
        release_source(env, &program->sources[stage]);
    SEG_MAP_EACH (seg_uniform, uniform, &program->uniforms)
        SEG_ARRAY_RELEASE(env, uniform->numbers);
    seg_map_clear(env, &program->uniforms);
    seg_free(env, program);
}

static bool validate_source(seg_env *env, const seg_shader_source *source, size_t size) {
    const char *text = source->text;
    if (size > SEG_MAX_SHADER_SIZE)
        return seg_fail(env, "%s:%d: shader source of %zu bytes exceeds the limit of %d MiB",
                        source->file, source->fallback_line, size, SEG_MAX_SHADER_SIZE >> 20);
    if (strlen(text) != size)
        return seg_fail(env,
                        "%s:%d: shader source contains a NUL byte at offset %zu; if it is UTF-16, "
                        "save it as UTF-8",
                        source->file, source->fallback_line, strlen(text));
    if (seg_has_stage_function(text, SEG_STAGE_VERTEX) ||
        seg_has_stage_function(text, SEG_STAGE_PIXEL))
        return true;
    return seg_fail(env,
                    "%s:%d: a shader must define `vec4 effect(vec4 color, Image image, vec2 uv, "
                    "vec2 screen_position)` or `vec4 position(mat4 transform, vec4 vertex)`",
                    source->file, source->fallback_line);
}

/* Replaces non-ASCII bytes with spaces: GLSL ES 1.00 is ASCII-only, and some drivers reject other
 * characters even in comments. */
static bool copy_source(seg_env *env, const seg_shader_source *source, seg_shader_source *copy) {
    *copy =
        (seg_shader_source){seg_copy_string(env, source->text), seg_copy_string(env, source->file),
                            source->first_line, source->fallback_line, source->is_file};
    for (char *cursor = copy->text; cursor && *cursor; cursor++)
        if ((unsigned char)*cursor > 0x7F) *cursor = ' ';
    return copy->text && copy->file;
}

bool seg_program_set_source(seg_env *env, seg_program *program, const seg_shader_source *source,
                            size_t size, bool resets_other_stage) {
    if (!validate_source(env, source, size)) return false;
    seg_shader_source new_sources[SEG_STAGE_COUNT] = {};
    bool ok = true;
    for (int stage = 0; stage < SEG_STAGE_COUNT && ok; stage++)
        if (seg_has_stage_function(source->text, (seg_shader_stage)stage))
            ok = copy_source(env, source, &new_sources[stage]);
    for (int stage = 0; stage < SEG_STAGE_COUNT; stage++) {
        bool should_replace = ok && (new_sources[stage].text || resets_other_stage);
        release_source(env, should_replace ? &program->sources[stage] : &new_sources[stage]);
        if (should_replace) program->sources[stage] = new_sources[stage];
    }
    program->version += ok;
    return ok;
}

seg_uniform *seg_program_ensure_uniform(seg_env *env, seg_program *program, const char *name) {
    seg_uniform *uniform = seg_map_find_name(&program->uniforms, name);
    if (uniform) return uniform;
    if (HASH_COUNT(program->uniforms.head) < SEG_MAX_UNIFORMS)
        return seg_map_add_name(env, &program->uniforms, name, sizeof *uniform);
    seg_fail(env, "cannot add uniform '%s': a shader is limited to %d uniforms", name,
             SEG_MAX_UNIFORMS);
    return nullptr;
}

bool seg_program_set_uniform(seg_env *env, seg_program *program, const char *name,
                             const float *numbers, size_t number_count) {
    seg_uniform *uniform = seg_program_ensure_uniform(env, program, name);
    if (!uniform) return false;
    uniform->numbers.count = 0;
    if (!SEG_ARRAY_RESERVE(env, uniform->numbers, number_count)) return false;
    if (number_count > 0) memcpy(uniform->numbers.items, numbers, number_count * sizeof *numbers);
    uniform->numbers.count = number_count;
    return true;
}
