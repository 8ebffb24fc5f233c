/* Tests rendering on a mock GPU with a small maximum texture size. */
#include "support.h"
#include "surfaceless.h"

#include <GLES2/gl2.h>
#include <string.h>

constexpr int MAX_TEXTURE_SIZE = 2048;

static void mock_get_integers(GLenum name, GLint *values) {
    glGetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE) *values = MAX_TEXTURE_SIZE;
}

static void *load_gl_function(void *user, const char *name) {
    void *function = surfaceless_load_gl_function(user, name);
    PFNGLGETINTEGERVPROC mock = mock_get_integers;
    if (strcmp(name, "glGetIntegerv") == 0) memcpy(&function, &mock, sizeof function);
    return function;
}

static void reports_an_image_that_exceeds_the_maximum_texture_size(void **state) {
    test_fixture *fixture = *state;
    write_text(fixture, "game.lua",
               "return { start = 'a', screens = { a = { script = 'a.lua' } } }");
    write_text(
        fixture, "a.lua",
        "return { draw = function() segue.graphics.draw(segue.assets.texture('a.png')) end }");
    require(surfaceless_create_context(8, 8));
    fixture->config.headless = false;
    fixture->config.gl_loader = load_gl_function;
    for (int width = MAX_TEXTURE_SIZE; width <= MAX_TEXTURE_SIZE + 1; width++) {
        write_image(fixture, "a.png", width, 2, 0xFFFFFFFF);
        segue_runtime *runtime;
        require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
        assert_int_equal(segue_step(runtime, 9), SEGUE_OK);
        assert_int_equal(segue_render(runtime, 8, 8) == SEGUE_OK, width == MAX_TEXTURE_SIZE);
        if (width > MAX_TEXTURE_SIZE)
            assert_contains(
                segue_last_error(runtime),
                "'a.png' is 2049 x 2 pixels, which exceeds the GPU's maximum texture size of 2048");
        segue_destroy(runtime);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reports_an_image_that_exceeds_the_maximum_texture_size)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
