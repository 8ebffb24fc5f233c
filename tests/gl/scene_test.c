/* Tests scene rendering across a GL context loss. */
#include "support.h"
#include "surfaceless.h"

#include <GLES3/gl3.h>

constexpr int FRAMEBUFFER_SIZE = 32;

static void render_and_read_pixels(segue_runtime *runtime, GLubyte *pixels) {
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
    glReadPixels(0, 0, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

/* Covers an image with a dedicated surface, and sheet frames, particles and glyphs in the atlas. */
static void renders_a_scene_identically_after_context_loss(void **state) {
    test_fixture *fixture = *state;
    write_image(fixture, "large.png", 1200, 8, 0xFF0000FF);
    write_image(fixture, "small.png", 8, 8, 0x00FF00FF);
    write_text(fixture, "game.lua",
               "return { size = { 32, 32 }, start = 'a', transition = 'none',\n"
               "  screens = { a = { script = 'a.lua' } } }");
    write_text(fixture, "a.lua",
               "local scene = segue.scene\n"
               "local sheet = scene.sheet('small.png', 4, 4)\n"
               "local root = scene.node({ scene.sprite({ texture = 'large.png' }),\n"
               "  scene.tiles({ sheet = sheet, tiles = { { 1, 2 } }, y = 28 }),\n"
               "  scene.emitter({ sheet = sheet, x = 24, y = 24, speed = 0 }):emit(1),\n"
               "  scene.label({ text = 'A', y = 10 }) })\n"
               "return { draw = function() root:draw() end }");
    require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
    fixture->config.headless = false;
    fixture->config.gl_loader = surfaceless_load_gl_function;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    GLubyte expected_pixels[FRAMEBUFFER_SIZE * FRAMEBUFFER_SIZE][4],
        actual_pixels[FRAMEBUFFER_SIZE * FRAMEBUFFER_SIZE][4];
    render_and_read_pixels(runtime, expected_pixels[0]);
    assert_memory_equal(expected_pixels[0], "\x00\xFF\x00\xFF", 4);
    assert_memory_equal(expected_pixels[FRAMEBUFFER_SIZE * FRAMEBUFFER_SIZE - 1],
                        "\xFF\x00\x00\xFF", 4);
    require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
    assert_int_equal(segue_context_lost(runtime), SEGUE_OK);
    render_and_read_pixels(runtime, actual_pixels[0]);
    assert_memory_equal(expected_pixels, actual_pixels, sizeof expected_pixels);
    segue_destroy(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(renders_a_scene_identically_after_context_loss)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
