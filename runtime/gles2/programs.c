#include "runtime/gles2/programs.h"

#include "runtime/gles2/glsl.h"
#include "runtime/gles2/textures.h"

#include <stdlib.h>

constexpr int LOG_SIZE = 4096;
constexpr int MAX_REPORTED_LINES = 6;
constexpr int NAME_SIZE = 256;

/* A stage's source in up to three parts. `parts[1]` is the game's code. */
typedef struct stage_text {
    const char *parts[3];
    const seg_shader_source *source;
} stage_text;

static const seg_shader_source BUILT_IN_SOURCE = {.file = "a built-in shader", .fallback_line = 1};

static int count_lines(const char *text) {
    int line_count = 0;
    for (; (text = strchr(text, '\n')); text++) line_count++;
    return line_count;
}

/* Parses the prefix of a driver log line ("0:12(5): ", "0(12) : " or "ERROR: 0:12: ") into `*line`,
 * and returns the text after the prefix. */
static const char *parse_log_location(const char *message, long *line) {
    const char *cursor = message + strspn(message, "ERWANIGO: ");
    if (cursor[0] != '0' || (cursor[1] != ':' && cursor[1] != '(')) return message;
    char *end;
    *line = strtol(cursor + 2, &end, 10);
    return end + strspn(end, "():0123456789 ");
}

static int map_source_line(const stage_text *text, long line) {
    const seg_shader_source *source = text->source;
    line -= count_lines(text->parts[0]);
    if (!source->first_line || line < 1 || line > count_lines(text->parts[1]) + 1)
        return source->fallback_line;
    return source->first_line + (int)line - 1;
}

static void report_compile_error(seg_env *env, const stage_text *text, char *log) {
    seg_fail(env, "%s:%d: shader compilation failed", text->source->file,
             text->source->fallback_line);
    char *tokenizer_state = nullptr;
    int reported_count = 0;
    for (char *line = strtok_r(log, "\r\n", &tokenizer_state);
         line && reported_count < MAX_REPORTED_LINES;
         line = strtok_r(nullptr, "\r\n", &tokenizer_state)) {
        long line_number = 0;
        const char *message = parse_log_location(line, &line_number);
        if (strncmp(message, "warning", strlen("warning")) == 0) continue;
        seg_fail(env, "%s%s%s:%d: %s", reported_count ? env->error : "", reported_count ? "\n" : "",
                 text->source->file, map_source_line(text, line_number), message);
        reported_count++;
    }
}

static bool attach_shader(const seg_gl_device *device, GLuint program, seg_shader_stage stage,
                          const stage_text *text) {
    const seg_gl *gl = &device->gl;
    GLuint shader =
        gl->CreateShader(stage == SEG_STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    gl->ShaderSource(shader, SEG_ELEMENT_COUNT(text->parts), text->parts, nullptr);
    gl->CompileShader(shader);
    GLint is_compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[LOG_SIZE] = "";
        gl->GetShaderInfoLog(shader, sizeof log, nullptr, log);
        report_compile_error(device->env, text, log);
    }
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return is_compiled;
}

static GLuint link_stages(const seg_gl_device *device, const stage_text texts[SEG_STAGE_COUNT]) {
    static const char *const ATTRIBUTE_NAMES[] = {"VertexPosition", "VertexTexCoord", "VertexColor",
                                                  "VertexNormal"};
    const seg_gl *gl = &device->gl;
    GLuint program = gl->CreateProgram();
    GLint is_linked = GL_FALSE;
    if (attach_shader(device, program, SEG_STAGE_VERTEX, &texts[SEG_STAGE_VERTEX]) &&
        attach_shader(device, program, SEG_STAGE_PIXEL, &texts[SEG_STAGE_PIXEL])) {
        for (GLuint i = 0; i < SEG_ELEMENT_COUNT(ATTRIBUTE_NAMES); i++)
            gl->BindAttribLocation(program, i, ATTRIBUTE_NAMES[i]);
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program, sizeof log, nullptr, log);
        if (!is_linked)
            report_compile_error(device->env,
                                 &texts[texts[SEG_STAGE_PIXEL].source != &BUILT_IN_SOURCE], log);
    }
    if (!is_linked) gl->DeleteProgram(program);
    return is_linked ? program : 0;
}

GLuint seg_gl_link_built_in(seg_gl_device *device, const char *const texts[SEG_STAGE_COUNT]) {
    GLuint program = link_stages(device, (stage_text[]){{{texts[0], "", ""}, &BUILT_IN_SOURCE},
                                                        {{texts[1], "", ""}, &BUILT_IN_SOURCE}});
    if (!program) device->env->status = SEGUE_ERROR_GRAPHICS;
    return program;
}

bool seg_gl_build_program(seg_gl_device *device, seg_program *program) {
    GLuint *program_name = &program->resource.gpu_names[SEG_GPU_PROGRAM];
    if (program->gpu_version == program->version) return true;
    if (*program_name && program->failed_version == program->version) return true;
    stage_text texts[SEG_STAGE_COUNT];
    for (int i = 0; i < SEG_STAGE_COUNT; i++) {
        const seg_shader_source *source = &program->sources[i];
        texts[i] =
            (stage_text){{SEG_GLSL_PROLOGUES[i], source->text ? source->text : SEG_GLSL_DEFAULTS[i],
                          SEG_GLSL_EPILOGUES[i]},
                         source->text ? source : &BUILT_IN_SOURCE};
    }
    GLuint new_program = link_stages(device, texts);
    *(new_program ? &program->gpu_version : &program->failed_version) = program->version;
    if (!new_program) return false;
    if (*program_name)
        device->gl.DeleteProgram(*program_name);
    else
        seg_gl_device_register_resource(device, &program->resource);
    *program_name = new_program;
    for (int i = 0; i < SEG_BUILT_IN_UNIFORM_COUNT; i++)
        program->gpu_locations[i] =
            device->gl.GetUniformLocation(new_program, SEG_BUILT_IN_UNIFORM_NAMES[i]);
    SEG_MAP_EACH (seg_uniform, uniform, &program->uniforms) uniform->has_gpu_info = false;
    return true;
}

static void query_uniform(const seg_gl *gl, GLuint program, seg_uniform *uniform) {
    const char *uniform_name = seg_map_get_key(uniform);
    size_t length = strlen(uniform_name);
    GLint uniform_count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniform_count);
    uniform->has_gpu_info = true;
    uniform->gpu_location = gl->GetUniformLocation(program, uniform_name);
    for (GLuint i = 0; i < (GLuint)uniform_count; i++) {
        char active_name[NAME_SIZE] = "";
        gl->GetActiveUniform(program, i, sizeof active_name, nullptr, &uniform->gpu_array_length,
                             &uniform->gpu_type, active_name);
        if (strncmp(active_name, uniform_name, length) == 0 &&
            (!active_name[length] || strcmp(active_name + length, "[0]") == 0))
            return;
    }
    uniform->gpu_type = 0;
}

static void upload_numbers(const seg_gl *gl, const seg_uniform_value *value) {
    static const GLenum UNIFORM_TYPES[][4] = {
        {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
        {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
        {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
        {GL_NONE, GL_FLOAT_MAT2, GL_FLOAT_MAT3, GL_FLOAT_MAT4}};
    enum { INTEGER_TYPES = 2, MATRIX_TYPES };
    const seg_uniform *uniform = value->uniform;
    int type_index = 0;
    while (type_index < 16 && UNIFORM_TYPES[type_index / 4][type_index % 4] != uniform->gpu_type)
        type_index++;
    if (type_index == 16 || uniform->gpu_type == GL_NONE) return;
    int type_row = type_index / 4, type_column = type_index % 4, dimension = type_column + 1;
    GLsizei element_count = (GLsizei)value->number_count /
                            (type_row == MATRIX_TYPES ? dimension * dimension : dimension);
    if (element_count > uniform->gpu_array_length) element_count = uniform->gpu_array_length;
    if (type_row == MATRIX_TYPES) {
        (PFNGLUNIFORMMATRIX2FVPROC[]){nullptr, gl->UniformMatrix2fv, gl->UniformMatrix3fv,
                                      gl->UniformMatrix4fv}[type_column](
            uniform->gpu_location, element_count, GL_FALSE, value->numbers);
    } else if (type_row == INTEGER_TYPES) {
        GLint integers[SEG_MAX_UNIFORM_NUMBERS];
        for (int i = 0; i < element_count * dimension; i++)
            integers[i] = (GLint)seg_clamp(value->numbers[i], -2e9F, 2e9F);
        (PFNGLUNIFORM1IVPROC[]){gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                gl->Uniform4iv}[type_column](uniform->gpu_location, element_count,
                                                             integers);
    } else {
        (PFNGLUNIFORM1FVPROC[]){gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                gl->Uniform4fv}[type_column](uniform->gpu_location, element_count,
                                                             value->numbers);
    }
}

static bool bind_sampler(seg_gl_device *device, const seg_uniform_value *value,
                         const seg_surface *target, GLint unit) {
    const seg_gl *gl = &device->gl;
    gl->Uniform1iv(value->uniform->gpu_location, 1, &unit);
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    /* Sampling the current render target is undefined behavior in GL. */
    bool ok = !value->surface || value->surface == target ||
              seg_gl_bind_surface(device, value->surface, value->filter);
    gl->ActiveTexture(GL_TEXTURE0);
    return ok;
}

bool seg_gl_apply_uniform_values(seg_gl_device *device, const seg_draw_list *list,
                                 const seg_draw_command *command) {
    GLuint program = command->state.program->resource.gpu_names[SEG_GPU_PROGRAM];
    GLint unit = 0;
    for (const seg_uniform_value *value = seg_get_first_uniform_value(list, command); value;
         value = seg_get_next_uniform_value(value)) {
        if (!value->uniform->has_gpu_info) query_uniform(&device->gl, program, value->uniform);
        if (value->uniform->gpu_type != GL_SAMPLER_2D)
            upload_numbers(&device->gl, value);
        else if (unit < SEG_MAX_SHADER_SAMPLERS &&
                 !bind_sampler(device, value, command->state.target, ++unit))
            return false;
    }
    return true;
}
