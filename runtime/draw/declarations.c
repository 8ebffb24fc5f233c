#include "runtime/draw/declarations.h"

#include <stdio.h>

static const char IDENTIFIER_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* An identifier, a number or one other character. `length` is 0 at the end of the source. */
typedef struct token {
    const char *start;
    size_t length;
} token;

static token get_next_token(token previous) {
    const char *cursor = previous.start + previous.length;
    for (;;) {
        cursor += strspn(cursor, " \t\r\n\f\v");
        if (cursor[0] != '/' || (cursor[1] != '/' && cursor[1] != '*')) break;
        const char *terminator = cursor[1] == '/' ? "\n" : "*/",
                   *comment_end = strstr(cursor + 2, terminator);
        cursor = comment_end ? comment_end + strlen(terminator) : cursor + strlen(cursor);
    }
    size_t length = strspn(cursor, IDENTIFIER_CHARACTERS);
    return (token){cursor, length ? length : *cursor != '\0'};
}

static bool is_token(token candidate, const char *expected) {
    return strncmp(candidate.start, expected, candidate.length) == 0 &&
           expected[candidate.length] == '\0';
}

bool seg_has_stage_function(const char *text, seg_shader_stage stage) {
    const char *name = stage == SEG_STAGE_VERTEX ? "position" : "effect";
    for (token current = get_next_token((token){text, 0}); current.length;
         current = get_next_token(current))
        if (is_token(current, "vec4") && is_token(get_next_token(current), name) &&
            is_token(get_next_token(get_next_token(current)), "("))
            return true;
    return false;
}

static seg_uniform_declaration parse_uniform_type(token type) {
    static const struct {
        const char *name;
        seg_uniform_kind kind;
    } BASIC_TYPES[] = {{"float", SEG_UNIFORM_NUMBERS},     {"number", SEG_UNIFORM_NUMBERS},
                       {"int", SEG_UNIFORM_NUMBERS},       {"bool", SEG_UNIFORM_NUMBERS},
                       {"Image", SEG_UNIFORM_IMAGE},       {"sampler2D", SEG_UNIFORM_IMAGE},
                       {"VolumeImage", SEG_UNIFORM_VOLUME}};
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(BASIC_TYPES); i++)
        if (is_token(type, BASIC_TYPES[i].name))
            return (seg_uniform_declaration){BASIC_TYPES[i].kind, 1};
    token prefix = {type.start, type.length ? type.length - 1 : 0};
    int dimension = prefix.start[prefix.length] - '0';
    if (dimension >= 2 && dimension <= 4 && is_token(prefix, "mat"))
        return (seg_uniform_declaration){SEG_UNIFORM_MATRIX, dimension};
    if (dimension >= 2 && dimension <= 4 &&
        (is_token(prefix, "vec") || is_token(prefix, "ivec") || is_token(prefix, "bvec")))
        return (seg_uniform_declaration){SEG_UNIFORM_NUMBERS, dimension};
    return (seg_uniform_declaration){SEG_UNIFORM_OTHER, 1};
}

static void add_hint_candidate(seg_spelling_hint *hint, token name) {
    char candidate[SEG_HINT_MAX_LENGTH];
    snprintf(candidate, sizeof candidate, "%.*s", (int)name.length, name.start);
    seg_spelling_hint_add_candidate(hint, candidate);
}

static seg_uniform_declaration find_in_source(const char *text, token uniform_name,
                                              seg_spelling_hint *hint) {
    for (token current = get_next_token((token){text, 0}); current.length;
         current = get_next_token(current)) {
        if (!is_token(current, "uniform") && !is_token(current, "extern")) continue;
        current = get_next_token(current);
        if (is_token(current, "lowp") || is_token(current, "mediump") || is_token(current, "highp"))
            current = get_next_token(current);
        seg_uniform_declaration declaration = parse_uniform_type(current);
        do {
            current = get_next_token(current);
            declaration.is_array = is_token(get_next_token(current), "[");
            if (current.length == uniform_name.length &&
                memcmp(current.start, uniform_name.start, current.length) == 0)
                return declaration;
            if (hint) add_hint_candidate(hint, current);
            while (current.length && !is_token(current, ",") && !is_token(current, ";"))
                current = get_next_token(current);
        } while (is_token(current, ","));
    }
    return (seg_uniform_declaration){SEG_UNIFORM_MISSING};
}

seg_uniform_declaration seg_find_declaration(const seg_program *program, const char *name,
                                             seg_spelling_hint *hint) {
    token base_name = {name, strspn(name, IDENTIFIER_CHARACTERS)};
    seg_uniform_declaration declaration = {SEG_UNIFORM_MISSING};
    for (int stage = 0; stage < SEG_STAGE_COUNT && base_name.length && !declaration.kind; stage++)
        if (program->sources[stage].text)
            declaration = find_in_source(program->sources[stage].text, base_name, hint);
    /* Only a SEG_UNIFORM_OTHER accepts a member or index suffix: an array is set as a whole, by its
     * base name. */
    if (name[base_name.length] && declaration.kind != SEG_UNIFORM_OTHER)
        declaration.kind = SEG_UNIFORM_MISSING;
    return declaration;
}
