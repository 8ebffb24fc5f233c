/* A shader's source in LÖVE's dialect of GLSL ES 1.00, and the values of its uniforms. A backend
 * compiles the program on its first draw. */
#ifndef SEG_DRAW_PROGRAM_H
#define SEG_DRAW_PROGRAM_H

#include "runtime/base/map.h"
#include "runtime/base/memory.h"
#include "runtime/draw/surface.h"

constexpr int SEG_MAX_SHADER_SIZE = 1 << 20;
constexpr int SEG_MAX_UNIFORMS = 1024;
constexpr int SEG_MAX_UNIFORM_NAME_LENGTH = 200;
constexpr int SEG_MAX_UNIFORM_NUMBERS = 4096;
/* ES 2.0 guarantees 8 texture units, and the main texture uses one. */
constexpr int SEG_MAX_SHADER_SAMPLERS = 7;

typedef enum seg_shader_stage {
    SEG_STAGE_VERTEX,
    SEG_STAGE_PIXEL,
    SEG_STAGE_COUNT
} seg_shader_stage;

typedef struct seg_shader_source {
    char *text;        /* NULL for the default stage */
    char *file;        /* for error messages */
    int first_line;    /* the line of `file` where `text` starts; 0 if unknown */
    int fallback_line; /* reported when an error has no exact line */
    bool is_file;      /* `text` is the entire file, and is reloaded when the file changes */
} seg_shader_source;

typedef enum seg_uniform_kind {
    SEG_UNIFORM_MISSING,
    SEG_UNIFORM_NUMBERS,
    SEG_UNIFORM_MATRIX,
    SEG_UNIFORM_IMAGE,
    SEG_UNIFORM_VOLUME,
    SEG_UNIFORM_OTHER /* a struct, or a type named by a macro */
} seg_uniform_kind;

typedef struct seg_uniform_declaration {
    seg_uniform_kind kind;
    int dimension; /* the component count of an element, or a matrix's column count */
    bool is_array;
} seg_uniform_declaration;

typedef struct seg_uniform {
    seg_map_entry entry; /* keyed by the GLSL name */
    seg_uniform_declaration declaration;
    uint64_t declaration_version; /* the program version that `declaration` was parsed from */
    SEG_ARRAY(float) numbers;
    struct seg_asset *texture_asset; /* the uniform retains a handle to this asset */
    seg_surface *surface;            /* the surface of `texture_asset` at the last lookup */
    seg_filter filter;

    int gpu_location, gpu_array_length;
    unsigned gpu_type; /* 0 if the compiled program does not use it */
    bool has_gpu_info;
} seg_uniform;

constexpr int SEG_MAX_BUILT_IN_UNIFORMS = 16;

typedef struct seg_program {
    seg_gpu_resource resource;
    seg_shader_source sources[SEG_STAGE_COUNT];
    seg_map uniforms;
    uint64_t version; /* incremented when `sources` change */
    uint64_t gpu_version, failed_version;
    int gpu_locations[SEG_MAX_BUILT_IN_UNIFORMS];
} seg_program;

[[nodiscard]] seg_program *seg_program_new(seg_env *env);
void seg_program_free(seg_env *env, seg_program *program);

/* Copies `source`, whose text is `size` bytes, to each stage whose function it defines (`position`
 * or `effect`). If `resets_other_stage` is true, a stage that it does not define reverts to the
 * default. On failure, `program` is unchanged. */
[[nodiscard]] bool seg_program_set_source(seg_env *env, seg_program *program,
                                          const seg_shader_source *source, size_t size,
                                          bool resets_other_stage);

/* Finds or adds the uniform `name`, without checking that the source declares it. */
[[nodiscard]] seg_uniform *seg_program_ensure_uniform(seg_env *env, seg_program *program,
                                                      const char *name);
[[nodiscard]] bool seg_program_set_uniform(seg_env *env, seg_program *program, const char *name,
                                           const float *numbers, size_t number_count);

#endif
