/* Tests rendering into a host's GL context. */
#include "support.h"
#include "surfaceless.h"

#include <GLES3/gl3.h>
#include <segue/host.h>
#include <string.h>

constexpr int FRAMEBUFFER_SIZE = 64;

/* The game uses a large image, an atlas, a canvas, a shader, a depth-tested mesh and, while the
 * popup fades in, a layer. */
static segue_runtime *create_runtime(test_fixture *fixture) {
    write_image(fixture, "large.png", 600, 8, 0xFF0000FF);
    write_text(fixture, "game.lua",
               "return { size = { 64, 64 }, start = 'a', transition = { on = 1 },\n"
               "  screens = { a = { script = 'a.lua', kind = 'popup', dim = 0 } } }");
    write_text(fixture, "a.lua",
               "local graphics = segue.graphics\n"
               "local canvas = graphics.newCanvas(4, 4)\n"
               "local mesh = graphics.newMesh({ { 0, -1 }, { 1, -1 }, { 1, 0 }, { 0, 0 } })\n"
               "local shader = graphics.newShader([[extern Image source;\n"
               "  vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) {\n"
               "    return Texel(source, uv);\n"
               "  }]])\n"
               "shader:send('source', canvas)\n"
               "return { draw = function()\n"
               "  graphics.draw(segue.assets.texture('large.png'))\n"
               "  if canvas:isBlank() then canvas:renderTo(graphics.clear, 1, 1, 0) end\n"
               "  graphics.push('all')\n"
               "  graphics.setShader(shader) graphics.setMeshCullMode('back') graphics.scale(0.8)\n"
               "  graphics.setProjection(segue.matrix.orthographic(-1, 1, -1, 1, -1, 1))\n"
               "  graphics.draw(mesh)\n"
               "  graphics.pop()\n"
               "  graphics.setColor(0, 1, 0) graphics.print(segue.state.text or '█', 20, 20)\n"
               "end }");
    require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
    fixture->config.headless = false;
    fixture->config.embedded = true;
    fixture->config.gl_loader = surfaceless_load_gl_function;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(segue_step(runtime, 30), SEGUE_OK);
    return runtime;
}

static void clear_to_blue() {
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void assert_pixel(int x, int y, int red, int green, int blue, int alpha) {
    GLubyte pixel[4];
    glReadPixels(x, FRAMEBUFFER_SIZE - 1 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    const int expected[] = {red, green, blue, alpha};
    for (int i = 0; i < 4; i++) assert_in_range(pixel[i] + 2, expected[i], expected[i] + 4);
}

static void assert_half_faded_over_blue() {
    assert_pixel(4, 4, 128, 0, 127, 255);
    assert_pixel(45, 45, 128, 128, 127, 255);
    assert_pixel(24, 26, 0, 128, 127, 255);
    assert_pixel(60, 60, 0, 0, 255, 255);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static bool is_es3() {
    return strstr((const char *)glGetString(GL_VERSION), "OpenGL ES 3") != nullptr;
}

typedef struct gl_state {
    GLint values[64][4], attributes[4][8];
    GLfloat clear_color[4];
    void *pointers[4];
} gl_state;

static gl_state read_gl_state() {
    constexpr int ES2_STATE_COUNT = 33;
    constexpr int ES2_ATTRIBUTE_PARAMETER_COUNT = 6;
    static const GLenum STATE_NAMES[] = {GL_CURRENT_PROGRAM,
                                         GL_ARRAY_BUFFER_BINDING,
                                         GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                         GL_FRAMEBUFFER_BINDING,
                                         GL_RENDERBUFFER_BINDING,
                                         GL_ACTIVE_TEXTURE,
                                         GL_TEXTURE_BINDING_2D,
                                         GL_VIEWPORT,
                                         GL_SCISSOR_BOX,
                                         GL_SCISSOR_TEST,
                                         GL_BLEND,
                                         GL_BLEND_SRC_RGB,
                                         GL_BLEND_DST_RGB,
                                         GL_BLEND_SRC_ALPHA,
                                         GL_BLEND_DST_ALPHA,
                                         GL_BLEND_EQUATION_RGB,
                                         GL_BLEND_EQUATION_ALPHA,
                                         GL_DEPTH_TEST,
                                         GL_DEPTH_WRITEMASK,
                                         GL_STENCIL_TEST,
                                         GL_CULL_FACE,
                                         GL_CULL_FACE_MODE,
                                         GL_FRONT_FACE,
                                         GL_DITHER,
                                         GL_COLOR_WRITEMASK,
                                         GL_UNPACK_ALIGNMENT,
                                         GL_PACK_ALIGNMENT,
                                         GL_SAMPLE_COVERAGE,
                                         GL_SAMPLE_ALPHA_TO_COVERAGE,
                                         GL_DEPTH_FUNC,
                                         GL_DEPTH_CLEAR_VALUE,
                                         GL_DEPTH_RANGE,
                                         GL_POLYGON_OFFSET_FILL,
                                         GL_VERTEX_ARRAY_BINDING,
                                         GL_READ_FRAMEBUFFER_BINDING,
                                         GL_PIXEL_UNPACK_BUFFER_BINDING,
                                         GL_UNPACK_ROW_LENGTH,
                                         GL_UNPACK_SKIP_ROWS,
                                         GL_RASTERIZER_DISCARD,
                                         GL_SAMPLER_BINDING};
    static const GLenum ATTRIBUTE_PARAMETERS[] = {
        GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_SIZE,
        GL_VERTEX_ATTRIB_ARRAY_TYPE,    GL_VERTEX_ATTRIB_ARRAY_NORMALIZED,
        GL_VERTEX_ATTRIB_ARRAY_STRIDE,  GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
        GL_VERTEX_ATTRIB_ARRAY_INTEGER, GL_VERTEX_ATTRIB_ARRAY_DIVISOR};
    gl_state state;
    memset(&state, 0, sizeof state);
    for (size_t i = 0; i < (is_es3() ? sizeof STATE_NAMES / sizeof *STATE_NAMES : ES2_STATE_COUNT);
         i++)
        glGetIntegerv(STATE_NAMES[i], state.values[i]);
    for (GLuint i = 0; i < 4; i++) {
        for (int parameter_index = 0;
             parameter_index < (is_es3() ? 8 : ES2_ATTRIBUTE_PARAMETER_COUNT); parameter_index++)
            glGetVertexAttribiv(i, ATTRIBUTE_PARAMETERS[parameter_index],
                                &state.attributes[i][parameter_index]);
        glGetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &state.pointers[i]);
    }
    glGetFloatv(GL_COLOR_CLEAR_VALUE, state.clear_color);
    glActiveTexture(GL_TEXTURE1);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, state.values[61]);
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, state.values[62]);
    if (is_es3()) glGetIntegerv(GL_SAMPLER_BINDING, state.values[63]);
    glActiveTexture((GLenum)state.values[5][0]);
    return state;
}

static void randomize_gl_state(uint64_t *seed) {
    static const GLenum CAPABILITIES[] = {GL_BLEND,          GL_SCISSOR_TEST, GL_DEPTH_TEST,
                                          GL_STENCIL_TEST,   GL_CULL_FACE,    GL_DITHER,
                                          GL_SAMPLE_COVERAGE};
    static const GLfloat CLIENT_ARRAY[4] = {};
    for (size_t i = 0; i < sizeof CAPABILITIES / sizeof *CAPABILITIES; i++)
        (generate_random_below(seed, 2) ? glEnable : glDisable)(CAPABILITIES[i]);
    GLuint buffers[3], textures[2], object;
    glGenBuffers(3, buffers);
    glGenTextures(2, textures);
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    glActiveTexture(GL_TEXTURE0 + (GLenum)generate_random_below(seed, 3));
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 12, CLIENT_ARRAY);
    if (is_es3() && generate_random_below(seed, 2)) {
        glGenVertexArrays(1, &object);
        glBindVertexArray(object);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glVertexAttribPointer(1, 1 + generate_random_below(seed, 4), GL_SHORT, GL_TRUE, 24, nullptr);
    glEnableVertexAttribArray((GLuint)generate_random_below(seed, 4));
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glClearDepthf(0);
    glDepthRangef(1, 1);
    glFrontFace(GL_CW);
    glCullFace(GL_FRONT_AND_BACK);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_SRC_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    glColorMask(generate_random_below(seed, 2), GL_FALSE, GL_TRUE, GL_FALSE);
    glClearColor(0.25F, 0.5F, 0.75F, 0.125F);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    if (!is_es3()) return;
    glGenSamplers(1, &object);
    glBindSampler(0, object);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffers[2]);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glVertexAttribIPointer(2, 2, GL_INT, 0, nullptr);
    glVertexAttribDivisor(1, 1);
    glEnable(GL_RASTERIZER_DISCARD);
}

static void preserves_and_ignores_the_host_gl_state(void **state) {
    for (uint64_t seed = 1, iteration = 0; iteration < 8; iteration++) {
        segue_runtime *runtime = create_runtime(*state);
        clear_to_blue();
        randomize_gl_state(&seed);
        gl_state expected_state = read_gl_state();
        assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
        gl_state actual_state = read_gl_state();
        assert_memory_equal(&expected_state, &actual_state, sizeof expected_state);
        assert_half_faded_over_blue();
        segue_destroy(runtime);
        actual_state = read_gl_state();
        assert_memory_equal(&expected_state, &actual_state, sizeof expected_state);
    }
}

static void restores_a_deleted_current_program_as_zero(void **state) {
    static const char *const SOURCES[] = {"void main() { gl_Position = vec4(0.0); }",
                                          "void main() { gl_FragColor = vec4(0.0); }"};
    segue_runtime *runtime = create_runtime(*state);
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &SOURCES[i], nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glDeleteProgram(program);
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(read_gl_state().values[0][0], 0);
    segue_destroy(runtime);
}

static void renders_to_a_texture(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    assert_int_equal(segue_render_to_texture(runtime, texture, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE),
                     SEGUE_ERROR_GRAPHICS);
    assert_contains(segue_last_error(runtime), "cannot render to texture");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    clear_to_blue();
    assert_int_equal(segue_render_to_texture(runtime, texture, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE),
                     SEGUE_OK);
    assert_pixel(4, 4, 0, 0, 255, 255);

    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    assert_pixel(4, 4, 128, 0, 0, 128);
    assert_pixel(60, 60, 0, 0, 0, 0);
    clear_to_blue();
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
    assert_half_faded_over_blue();
    segue_destroy(runtime);
}

static int count_gl_objects() {
    int count = 0;
    for (GLuint name = 1; name < 100; name++)
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsProgram(name) +
                 glIsShader(name) + glIsRenderbuffer(name);
    return count;
}

static void recovers_from_context_loss_without_leaking_gl_objects(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    GLuint host_textures[8];
    for (int iteration = 0; iteration < 3; iteration++) {
        assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
        require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
        assert_int_equal(segue_context_lost(runtime), SEGUE_OK);
        /* `host_textures` reuses the GL names of Segue's lost textures, so Segue must not delete
         * those names. */
        glGenTextures(8, host_textures);
        for (int i = 0; i < 8; i++) glBindTexture(GL_TEXTURE_2D, host_textures[i]);
        clear_to_blue();
        assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
        assert_half_faded_over_blue();
    }
    segue_destroy(runtime);
    assert_int_equal(count_gl_objects(), 8);
}

static bool has_frame_changed(segue_runtime *runtime, int framebuffer_size) {
    bool is_changed;
    assert_int_equal(segue_frame_changed(runtime, framebuffer_size, framebuffer_size, &is_changed),
                     SEGUE_OK);
    assert_int_equal(segue_render(runtime, framebuffer_size, framebuffer_size), SEGUE_OK);
    return is_changed;
}

static void reports_whether_the_frame_changed(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
    assert_true(has_frame_changed(runtime, FRAMEBUFFER_SIZE));
    assert_false(has_frame_changed(runtime, FRAMEBUFFER_SIZE));
    segue_step(runtime, 60);
    assert_true(has_frame_changed(runtime, FRAMEBUFFER_SIZE));
    segue_step(runtime, 60);
    assert_false(has_frame_changed(runtime, FRAMEBUFFER_SIZE));
    segue_eval(runtime, "segue.state.text = 'x'");
    assert_true(has_frame_changed(runtime, FRAMEBUFFER_SIZE));
    assert_true(has_frame_changed(runtime, FRAMEBUFFER_SIZE / 2));
    segue_context_lost(runtime);
    assert_true(has_frame_changed(runtime, FRAMEBUFFER_SIZE / 2));
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(preserves_and_ignores_the_host_gl_state),
        FIXTURE_TEST(restores_a_deleted_current_program_as_zero),
        FIXTURE_TEST(renders_to_a_texture),
        FIXTURE_TEST(recovers_from_context_loss_without_leaking_gl_objects),
        FIXTURE_TEST(reports_whether_the_frame_changed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
