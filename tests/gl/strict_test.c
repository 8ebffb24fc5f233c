/* Tests conformance to OpenGL ES 2.0. Mesa accepts many calls that the specification forbids, so
 * these mocks intercept Segue's calls and validate them like a driver without extensions. */
#include "support.h"
#include "surfaceless.h"

#include <GLES2/gl2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int FRAMEBUFFER_SIZE = 96;
constexpr int MAX_TEXTURES = 256;

static struct {
    bool is_npot[MAX_TEXTURES]; /* by GL name: a dimension is not a power of two */
    int draw_count, shader_count, depth_buffer_count, mipmap_count;
} mock_state;

static const GLubyte *mock_get_string(GLenum name) {
    if (name == GL_VERSION) return (const GLubyte *)"OpenGL ES 2.0";
    return name == GL_EXTENSIONS ? (const GLubyte *)"" : glGetString(name);
}

static bool *get_npot_flag() {
    GLint texture;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    require(texture < MAX_TEXTURES);
    return &mock_state.is_npot[texture];
}

static void mock_tex_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                           GLsizei height, GLint border, GLenum format, GLenum type,
                           const void *pixels) {
    assert_true(internal_format == GL_RGBA && format == GL_RGBA && type == GL_UNSIGNED_BYTE);
    *get_npot_flag() = (width & (width - 1)) || (height & (height - 1));
    glTexImage2D(target, level, internal_format, width, height, border, format, type, pixels);
}

static void mock_tex_parameter(GLenum target, GLenum name, GLint value) {
    if (*get_npot_flag())
        assert_true(value == GL_CLAMP_TO_EDGE || value == GL_LINEAR || value == GL_NEAREST);
    glTexParameteri(target, name, value);
}

static void mock_generate_mipmap(GLenum target) {
    assert_false(*get_npot_flag());
    mock_state.mipmap_count++;
    glGenerateMipmap(target);
}

static void mock_draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    assert_int_equal(type, GL_UNSIGNED_SHORT);
    mock_state.draw_count++;
    glDrawElements(mode, count, type, indices);
}

static void mock_renderbuffer_storage(GLenum target, GLenum format, GLsizei width, GLsizei height) {
    assert_int_equal(format, GL_DEPTH_COMPONENT16);
    mock_state.depth_buffer_count++;
    glRenderbufferStorage(target, format, width, height);
}

static void mock_blend_equation(GLenum mode) {
    assert_true(mode == GL_FUNC_ADD || mode == GL_FUNC_REVERSE_SUBTRACT);
    glBlendEquation(mode);
}

static void mock_active_texture(GLenum unit) {
    assert_in_range(unit, GL_TEXTURE0, GL_TEXTURE7);
    glActiveTexture(unit);
}

static void mock_shader_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                               const GLint *lengths) {
    static const char *const FORBIDDEN_SUBSTRINGS[] = {"for (", "while", "sampler3D", ": require",
                                                       "dFd"};
    assert_memory_equal(strings[0], "#version 100\n", strlen("#version 100\n"));
    for (int i = 0; i < count; i++)
        for (size_t j = 0; j < sizeof FORBIDDEN_SUBSTRINGS / sizeof *FORBIDDEN_SUBSTRINGS; j++)
            assert_null(strstr(strings[i], FORBIDDEN_SUBSTRINGS[j]));
    mock_state.shader_count++;
    glShaderSource(shader, count, strings, lengths);
}

typedef void (*gl_function)();

static void *load_gl_function(void *user, const char *name) {
    static const struct {
        const char *name;
        gl_function function;
    } MOCKS[] = {{"glGetString", (gl_function)mock_get_string},
                 {"glTexImage2D", (gl_function)mock_tex_image},
                 {"glTexParameteri", (gl_function)mock_tex_parameter},
                 {"glGenerateMipmap", (gl_function)mock_generate_mipmap},
                 {"glDrawElements", (gl_function)mock_draw_elements},
                 {"glRenderbufferStorage", (gl_function)mock_renderbuffer_storage},
                 {"glBlendEquation", (gl_function)mock_blend_equation},
                 {"glActiveTexture", (gl_function)mock_active_texture},
                 {"glShaderSource", (gl_function)mock_shader_source}};
    char declaration[128];
    snprintf(declaration, sizeof declaration, " %s (", name);
    assert_contains(user, declaration);
    void *function = surfaceless_load_gl_function(nullptr, name);
    for (size_t i = 0; i < sizeof MOCKS / sizeof *MOCKS; i++)
        if (strcmp(name, MOCKS[i].name) == 0)
            memcpy(&function, &MOCKS[i].function, sizeof function);
    return function;
}

static char *es2_header;

static segue_runtime *create_runtime(test_fixture *fixture) {
    memset(&mock_state, 0, sizeof mock_state);
    require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
    fixture->config.headless = false;
    fixture->config.gl_loader = load_gl_function;
    fixture->config.gl_loader_user = es2_header;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    return runtime;
}

static void eval_and_render(segue_runtime *runtime, const char *source, int tick_count) {
    assert_int_equal(segue_eval(runtime, source), SEGUE_OK);
    assert_int_equal(segue_step(runtime, tick_count), SEGUE_OK);
    if (segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE) != SEGUE_OK)
        fail_msg("%s", segue_last_error(runtime));
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void renders_the_gallery_with_only_es2(void **state) {
    static const char *const SCREEN_NAMES[] = {"triangle", "model", "grading"};
    static const char *const TRANSITIONS[] = {"'fade'",
                                              "'crossFade'",
                                              "'zoom'",
                                              "'flip'",
                                              "'pixelate'",
                                              "'iris'",
                                              "'dissolve'",
                                              "'blinds'",
                                              "'wipeUp'",
                                              "{ mask = 'assets/star.png' }",
                                              "{ shader = 'fx/ripple.glsl' }",
                                              "{ script = 'fx/drop.lua' }"};
    test_fixture *fixture = *state;
    fixture->config.game = SOURCE_DIR "/content/gallery";
    segue_runtime *runtime = create_runtime(fixture);
    for (size_t i = 0; i < sizeof TRANSITIONS / sizeof *TRANSITIONS; i++) {
        char source[256];
        snprintf(source, sizeof source, "segue.screens.reset('%s', nil, { transition = %s })",
                 SCREEN_NAMES[i % 3], TRANSITIONS[i]);
        eval_and_render(runtime, source, 25);
        eval_and_render(runtime, "", 40);
    }
    assert_true(mock_state.draw_count > 50 && mock_state.shader_count >= 16 &&
                mock_state.depth_buffer_count && mock_state.mipmap_count);
    segue_destroy(runtime);
}

static void emulates_or_rejects_features_that_es2_lacks(void **state) {
    test_fixture *fixture = *state;
    write_image(fixture, "npot.png", 6, 10, 0x00FF00FF);
    write_text(fixture, "m.mtl", "newmtl m\nmap_Kd npot.png\n");
    write_text(fixture, "m.obj",
               "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 9 0 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    write_text(fixture, "game.lua",
               "return { size = { 96, 96 }, start = 'a', transition = 'none',\n"
               "  screens = { a = { script = 'a.lua' } } }");
    write_text(fixture, "a.lua",
               "graphics = segue.graphics return { draw = function() drawFrame() end }");
    segue_runtime *runtime = create_runtime(fixture);
    eval_and_render(
        runtime,
        "function drawFrame()\n"
        "  local image = graphics.newImage('npot.png') image:setWrap('repeat')\n"
        "  graphics.draw(image, graphics.newQuad(0, 0, 96, 96, image))\n"
        "  graphics.draw(segue.assets.model('m.obj'))\n"
        "  local mesh = graphics.newMesh(70000, 'triangles') mesh:setVertexMap(1, 2, 70000)\n"
        "  graphics.draw(mesh)\n"
        "end",
        1);
    GLubyte pixel[4];
    glReadPixels(50, 50, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_memory_equal(pixel, ((GLubyte[]){0, 255, 0, 255}), sizeof pixel);

    segue_eval(runtime,
               "function drawFrame() graphics.setBlendMode('darken') graphics.print('x') end");
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE),
                     SEGUE_ERROR_GRAPHICS);
    assert_contains(segue_last_error(runtime), "GL_EXT_blend_minmax");
    segue_eval(
        runtime,
        "function drawFrame()\n"
        "  local canvas = graphics.newCanvas() canvas:setWrap('repeat') graphics.draw(canvas)\n"
        "end");
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE),
                     SEGUE_ERROR_GRAPHICS);
    assert_contains(segue_last_error(runtime), "a power of two");
    segue_destroy(runtime);
}

int main() {
    size_t size;
    setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    es2_header = read_file(GLES_INCLUDE_DIR "/GLES2/gl2.h", &size);
    const struct CMUnitTest tests[] = {FIXTURE_TEST(renders_the_gallery_with_only_es2),
                                       FIXTURE_TEST(emulates_or_rejects_features_that_es2_lacks)};
    int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    free(es2_header);
    return failure_count;
}
