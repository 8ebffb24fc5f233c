/* Tests asset loading, reference counting and path validation. */
#include "fixture.h"
#include "runtime/assets/names.h"
#include "runtime/base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static seg_asset *request_asset(segue_runtime *runtime, seg_asset_scope *scope, seg_asset_kind kind,
                                const char *name, float size) {
    return seg_assets_request(&runtime->assets, scope,
                              &(seg_asset_source){kind, name, size, false});
}

static seg_asset *request_texture(segue_runtime *runtime, seg_asset_scope *scope,
                                  const char *name) {
    return request_asset(runtime, scope, SEG_ASSET_TEXTURE, name, 0);
}

static size_t count_assets(const segue_runtime *runtime) {
    return seg_assets_get_stats(&runtime->assets).count;
}

static void loads_an_asset_once_and_frees_it_with_its_last_scope(void **state) {
    write_image(*state, "a.png", 4, 2, 0xFF000080);
    segue_runtime *runtime = create_runtime(*state);
    seg_asset_scope first_scope = {}, second_scope = {};
    seg_asset *asset = request_texture(runtime, &first_scope, "a.png");
    require(asset);
    assert_memory_equal(asset->texture.image.pixels, "\x80\0\0\x80", 4);
    assert_ptr_equal(request_texture(runtime, &first_scope, "./a.png"), asset);
    assert_ptr_equal(request_texture(runtime, &second_scope, "x\\..\\a.png"), asset);
    assert_int_equal(seg_assets_get_stats(&runtime->assets).size_bytes, 32);
    seg_assets_release_scope(&runtime->assets, &first_scope);
    assert_int_equal(count_assets(runtime), 1);
    seg_assets_release_scope(&runtime->assets, &second_scope);
    assert_int_equal(count_assets(runtime), 0);
    assert_null(runtime->assets.dictionaries[SEG_ASSET_TEXTURE].head);
    seg_runtime_free(runtime);
}

static void keeps_handles_valid_across_random_retains_and_releases(void **state) {
    static const char *const FILE_NAMES[] = {"0.txt", "1.txt", "2.txt"};
    for (int i = 0; i < 3; i++) write_text(*state, FILE_NAMES[i], FILE_NAMES[i]);
    segue_runtime *runtime = create_runtime(*state);
    seg_asset_scope scopes[4] = {};
    seg_asset *handles[3] = {};
    unsigned scope_masks[3] = {};
    uint64_t seed = 5;
    for (int iteration = 0; iteration < 5000; iteration++) {
        int file_index = generate_random_below(&seed, 3),
            scope_index = generate_random_below(&seed, 4),
            operation = generate_random_below(&seed, 4);
        if (operation == 0) {
            seg_asset *asset = request_asset(runtime, &scopes[scope_index], SEG_ASSET_DATA,
                                             FILE_NAMES[file_index], 0);
            require(asset && (!handles[file_index] || handles[file_index] == asset));
            if (!handles[file_index]) seg_asset_add_handle(handles[file_index] = asset);
            scope_masks[file_index] |= 1U << scope_index;
        } else if (operation == 1) {
            seg_assets_release_scope(&runtime->assets, &scopes[scope_index]);
            for (int i = 0; i < 3; i++) scope_masks[i] &= ~(1U << scope_index);
        } else if (operation == 2 && handles[file_index]) {
            assert_true(seg_assets_ensure_loaded(&runtime->assets, &scopes[scope_index],
                                                 handles[file_index]));
            assert_string_equal(handles[file_index]->data.data, FILE_NAMES[file_index]);
            if (!scope_masks[file_index]) scope_masks[file_index] = 1U << scope_index;
        } else if (handles[file_index]) {
            seg_assets_release_handle(&runtime->assets, handles[file_index]);
            handles[file_index] = nullptr;
        }
        assert_int_equal(count_assets(runtime),
                         !!scope_masks[0] + !!scope_masks[1] + !!scope_masks[2]);
    }
    for (int i = 0; i < 4; i++) seg_assets_release_scope(&runtime->assets, &scopes[i]);
    seg_runtime_free(runtime);
}

static void selects_the_image_variant_for_the_pixel_density(void **state) {
    write_image(*state, "a.png", 33, 10, 0xFF0000FF);
    write_image(*state, "a@2x.png", 65, 20, 0x00FF00FF);
    write_image(*state, "only@3x.png", 30, 30, 0x0000FFFF);
    segue_runtime *runtime = create_runtime(*state);
    assert_int_equal(segue_resize(runtime, 1000, 750), SEGUE_OK);
    seg_asset *asset = request_texture(runtime, &runtime->assets.game_scope, "a.png");
    seg_asset *variant_only_asset =
        request_texture(runtime, &runtime->assets.game_scope, "only.png");
    require(asset && variant_only_asset);
    assert_int_equal(asset->texture.image.width, 65);
    assert_near(asset->texture.size.x, 33);
    assert_near(variant_only_asset->texture.size.x, 10);
    seg_atlas_begin_frame(&runtime->painter.atlas, 1);
    assert_non_null(seg_texture_resolve_region(&asset->texture));
    assert_int_equal(asset->texture.image.width, 33);
    seg_runtime_free(runtime);
}

static void shares_one_font_file_between_sizes(void **state) {
    size_t size;
    char *font_bytes = read_file(SOURCE_DIR "/content/fonts/DejaVuSans.ttf", &size);
    write_bytes(*state, "f.ttf", font_bytes, size);
    segue_runtime *runtime = create_runtime(*state);
    seg_asset *small_font =
        request_asset(runtime, &runtime->assets.game_scope, SEG_ASSET_FONT, "f.ttf", 12);
    seg_asset *large_font =
        request_asset(runtime, &runtime->assets.game_scope, SEG_ASSET_FONT, "f.ttf", 24);
    require(small_font && large_font);
    assert_int_equal(small_font->font.height, 14);
    assert_int_equal(large_font->font.height, 28);
    assert_int_equal(count_assets(runtime), 2);
    assert_int_equal(seg_assets_get_stats(&runtime->assets).size_bytes, size);
    for (size_t truncated_size = 0; truncated_size < size - 4;
         truncated_size = truncated_size * 2 + 1) {
        write_bytes(*state, "truncated.ttf", font_bytes, truncated_size);
        assert_null(request_asset(runtime, &runtime->assets.game_scope, SEG_ASSET_FONT,
                                  "truncated.ttf", 12));
        assert_contains(segue_last_error(runtime), "'truncated.ttf' is not a complete");
    }
    free(font_bytes);
    seg_runtime_free(runtime);
}

static void rejects_a_truncated_image(void **state) {
    static const char *const FILE_NAMES[] = {"a.png", "a.bmp", "a.tga", "a.jpg"};
    segue_runtime *runtime = create_runtime(*state);
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(FILE_NAMES); i++) {
        size_t size;
        write_image(*state, FILE_NAMES[i], 8, 8, 0x336699FF);
        char *bytes = read_file(get_fixture_path(*state, FILE_NAMES[i]), &size);
        assert_non_null(request_texture(runtime, &runtime->assets.game_scope, FILE_NAMES[i]));
        for (size_t truncated_size = 0; truncated_size < size; truncated_size++) {
            write_bytes(*state, "truncated.image", bytes, truncated_size);
            if (request_texture(runtime, &runtime->assets.game_scope, "truncated.image"))
                fail_msg("%s was accepted at %zu bytes", FILE_NAMES[i], truncated_size);
            assert_contains(segue_last_error(runtime), "cannot decode 'truncated.image'");
        }
        free(bytes);
    }
    seg_runtime_free(runtime);
}

static void reads_only_files_in_the_game_directory(void **state) {
    write_image(*state, "Logo.png", 1, 1, 0);
    assert_int_equal(symlink(SOURCE_DIR "/CMakeLists.txt", get_fixture_path(*state, "link.txt")),
                     0);
    segue_runtime *runtime = create_runtime(*state);
    static const struct {
        const char *path, *expected_error;
    } CASES[] = {{"../x.txt", "is outside the game directory"},
                 {"a/../../x", "is outside the game directory"},
                 {"/x.txt", "is outside the game directory"},
                 {"C:\\x.txt", "is outside the game directory"},
                 {"link.txt", "through a symlink to a path outside"},
                 {"logo.png", "did you mean 'Logo.png'?"},
                 {"./", "has no file name"},
                 {"missing", "unknown asset or file 'missing'"}};
    for (size_t i = 0; i < SEG_ELEMENT_COUNT(CASES); i++) {
        assert_null(
            request_asset(runtime, &runtime->assets.game_scope, SEG_ASSET_DATA, CASES[i].path, 0));
        assert_contains(segue_last_error(runtime), CASES[i].expected_error);
    }
    seg_runtime_free(runtime);
}

static void normalizes_paths_idempotently_without_traversal(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    uint64_t seed = 6;
    for (int iteration = 0; iteration < 50000; iteration++) {
        char raw_path[12] = {}, delimited_path[16] = {};
        for (int i = generate_random_below(&seed, 12); i-- > 0;)
            raw_path[i] = "../\\a"[generate_random_below(&seed, 5)];
        seg_path normalized, renormalized;
        if (!seg_path_normalize(&runtime->env, raw_path, &normalized)) continue;
        snprintf(delimited_path, sizeof delimited_path, "/%.12s/", normalized.text);
        assert_false(strstr(delimited_path, "/../") || strstr(delimited_path, "/./") ||
                     strstr(delimited_path, "//"));
        assert_true(seg_path_normalize(&runtime->env, normalized.text, &renormalized));
        assert_string_equal(normalized.text, renormalized.text);
    }
    seg_runtime_free(runtime);
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(loads_an_asset_once_and_frees_it_with_its_last_scope),
        FIXTURE_TEST(keeps_handles_valid_across_random_retains_and_releases),
        FIXTURE_TEST(selects_the_image_variant_for_the_pixel_density),
        FIXTURE_TEST(shares_one_font_file_between_sizes),
        FIXTURE_TEST(rejects_a_truncated_image),
        FIXTURE_TEST(reads_only_files_in_the_game_directory),
        FIXTURE_TEST(normalizes_paths_idempotently_without_traversal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
