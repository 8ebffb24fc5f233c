/* Tests the scale modes, rotation and coordinate mapping of the viewport. */
#include "runtime/view/viewport.h"
#include "support.h"

static seg_viewport compute_viewport(seg_scale_mode mode, int rotation, int width, int height) {
    return seg_viewport_compute(&(seg_view_settings){480, 320, mode, rotation}, width, height);
}

static void assert_maps_to_logical(const seg_viewport *viewport, float pixel_x, float pixel_y,
                                   float x, float y) {
    seg_point logical = seg_viewport_to_logical(viewport, pixel_x, pixel_y);
    assert_float_equal(logical.x, x, 0.01F);
    assert_float_equal(logical.y, y, 0.01F);
}

static void positions_the_content_in_each_scale_mode(void **) {
    seg_viewport viewport = compute_viewport(SEG_SCALE_FIT, 0, 1920, 1080);
    assert_true(seg_box_equals(viewport.content_box, (seg_pixel_box){150, 0, 1770, 1080}));
    assert_maps_to_logical(&viewport, 1770, 1080, 480, 320);

    viewport = compute_viewport(SEG_SCALE_FILL, 0, 1920, 1080);
    assert_true(seg_box_equals(viewport.content_box, (seg_pixel_box){0, 0, 1920, 1080}));
    assert_maps_to_logical(&viewport, 0, 0, 0, 25);
    assert_near(seg_viewport_get_visible_area(&viewport).height, 270);

    viewport = compute_viewport(SEG_SCALE_EXPAND, 0, 1920, 1080);
    assert_int_equal(viewport.width, 569);
    assert_int_equal(viewport.height, 320);
    assert_maps_to_logical(&viewport, 0, 1080, 0, 320);

    viewport = compute_viewport(SEG_SCALE_INTEGER, 0, 1920, 1080);
    assert_true(seg_box_equals(viewport.content_box, (seg_pixel_box){240, 60, 1680, 1020}));
    assert_near(compute_viewport(SEG_SCALE_INTEGER, 0, 240, 240).density, 0.5);

    viewport = compute_viewport(SEG_SCALE_STRETCH, 0, 1920, 1080);
    assert_maps_to_logical(&viewport, 960, 270, 240, 80);
}

static void rotates_clockwise(void **) {
    seg_viewport viewport = compute_viewport(SEG_SCALE_FIT, 90, 640, 960);
    assert_near(viewport.density, 2);
    assert_maps_to_logical(&viewport, 640, 0, 0, 0);
    assert_maps_to_logical(&viewport, 640, 960, 480, 0);
    viewport = compute_viewport(SEG_SCALE_FIT, 180, 480, 320);
    assert_maps_to_logical(&viewport, 470, 300, 10, 20);
    viewport = compute_viewport(SEG_SCALE_FIT, 270, 320, 480);
    assert_maps_to_logical(&viewport, 20, 470, 10, 20);
}

static void round_trips_coordinates_at_any_window_size(void **) {
    uint64_t seed = 3;
    for (int iteration = 0; iteration < 20000; iteration++) {
        int width = 50 + generate_random_below(&seed, 4000),
            height = 50 + generate_random_below(&seed, 4000);
        seg_scale_mode mode = (seg_scale_mode)generate_random_below(&seed, 5);
        seg_viewport viewport =
            compute_viewport(mode, 90 * generate_random_below(&seed, 4), width, height);
        float x = (float)generate_random_below(&seed, viewport.width),
              y = (float)generate_random_below(&seed, viewport.height);
        seg_affine logical_to_framebuffer =
            seg_affine_compose(&viewport.to_framebuffer, &viewport.to_unrotated);
        seg_point pixel = seg_affine_apply(&logical_to_framebuffer, x, y);
        assert_maps_to_logical(&viewport, pixel.x, pixel.y, x, y);

        seg_pixel_box window = {0, 0, viewport.unrotated_width, viewport.unrotated_height};
        assert_true(
            seg_box_equals(seg_box_intersect(window, viewport.content_box), viewport.content_box));
        if (mode != SEG_SCALE_FIT && mode != SEG_SCALE_INTEGER)
            assert_true(seg_box_equals(window, viewport.content_box));
        assert_true(viewport.width >= 480 && viewport.height >= 320);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_the_content_in_each_scale_mode),
        cmocka_unit_test(rotates_clockwise),
        cmocka_unit_test(round_trips_coordinates_at_any_window_size),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
