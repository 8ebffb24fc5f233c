/* Tests loading on the worker thread. The game's files come from a store that can block reads. */
#include "support.h"
#include "surfaceless.h"

#include <GLES2/gl2.h>
#include <pthread.h>
#include <sched.h>
#include <segue/replay.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr int FRAMEBUFFER_SIZE = 32;
constexpr int LARGE_IMAGE_SIZE = 1400;

static atomic_bool is_read_blocked;
static atomic_int worker_read_count;
static pthread_t main_thread;
static size_t uploaded_bytes;

static int64_t get_file_size(void *directory, const char *path) {
    char full_path[512];
    struct stat file_info;
    snprintf(full_path, sizeof full_path, "%s/%s", (char *)directory, path);
    return stat(full_path, &file_info) == 0 ? file_info.st_size : -1;
}

static const char *read_file_when_unblocked(void *directory, const char *path, void *buffer,
                                            size_t size) {
    if (!pthread_equal(pthread_self(), main_thread)) {
        worker_read_count++;
        while (is_read_blocked) sched_yield();
    }
    char full_path[512];
    snprintf(full_path, sizeof full_path, "%s/%s", (char *)directory, path);
    FILE *file = fopen(full_path, "rb");
    bool ok = file && fread(buffer, 1, size, file) == size;
    if (file) fclose(file);
    return ok ? nullptr : "fopen or fread failed";
}

static void count_upload(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                         GLsizei height, GLenum format, GLenum type, const void *pixels) {
    uploaded_bytes += (size_t)width * (size_t)height * 4;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static void *load_gl_function(void *user, const char *name) {
    void *function = surfaceless_load_gl_function(user, name);
    PFNGLTEXSUBIMAGE2DPROC mock = count_upload;
    if (strcmp(name, "glTexSubImage2D") == 0) memcpy(&function, &mock, sizeof function);
    return function;
}

static segue_runtime *create_runtime(test_fixture *fixture) {
    static segue_store store = {.size = get_file_size, .read = read_file_when_unblocked};
    write_image(fixture, "one.tga", LARGE_IMAGE_SIZE, LARGE_IMAGE_SIZE, 0xFF0000FF);
    write_image(fixture, "two.tga", LARGE_IMAGE_SIZE, LARGE_IMAGE_SIZE, 0x00FF00FF);
    write_text(
        fixture, "game.lua",
        "return { size = { 32, 32 }, start = 'menu', transition = 'none', loading = 'wait',\n"
        "  assets = { one = { texture = 'one.tga' }, two = { texture = 'two.tga' } },\n"
        "  screens = { menu = { script = 'menu.lua' }, wait = { script = 'wait.lua', kind = "
        "'overlay' },\n"
        "    level = { script = 'level.lua', assets = { 'one', 'two' } } } }");
    write_text(
        fixture, "menu.lua",
        "return { update = function(self) self.updateCount = (self.updateCount or 0) + 1 end }");
    write_text(fixture, "wait.lua",
               "return { update = function()\n"
               "  if segue.screens.progress() < (segue.state.progress or 0) then\n"
               "    print('progress decreased')\n"
               "  end\n"
               "  segue.state.progress = segue.screens.progress() end }");
    write_text(fixture, "level.lua",
               "return { load = function() segue.state.loadTick = segue.getTick() end,\n"
               "  draw = function() segue.graphics.draw(segue.assets.texture('two')) end }");
    require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
    store.user = fixture->directory;
    main_thread = pthread_self();
    is_read_blocked = false;
    worker_read_count = 0;
    fixture->config.files = &store;
    fixture->config.allocate = nullptr;
    fixture->config.headless = false;
    fixture->config.gl_loader = load_gl_function;
    fixture->config.loading = SEGUE_LOAD_ON_WORKER;
    fixture->config.record = SEGUE_RECORD_CHECKED;
    segue_runtime *runtime;
    require(segue_create(&fixture->config, &runtime) == SEGUE_OK);
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    return runtime;
}

static const char *get_top_screen_name(segue_runtime *runtime) {
    return segue_screen_name(runtime, segue_screen_count(runtime) - 1);
}

static void run_frame(segue_runtime *runtime) {
    uploaded_bytes = 0;
    assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
    assert_in_range(uploaded_bytes, 0, (4 << 20) + 4 * LARGE_IMAGE_SIZE);
}

static void assert_pixel_color(GLubyte red, GLubyte green, GLubyte blue) {
    GLubyte pixel[4];
    glReadPixels(5, 5, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_memory_equal(pixel, ((GLubyte[]){red, green, blue}), 3);
}

static void shows_the_loading_screen_during_a_slow_load_and_replays_identically(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    is_read_blocked = true;
    segue_eval(runtime, "segue.screens.push('level')");
    for (int i = 0; i < 10; i++) run_frame(runtime);
    assert_string_equal(get_top_screen_name(runtime), "menu");
    for (int i = 0; i < 10; i++) run_frame(runtime);
    assert_string_equal(get_top_screen_name(runtime), "wait");
    is_read_blocked = false;
    while (strcmp(get_top_screen_name(runtime), "level") != 0) run_frame(runtime);
    assert_int_equal(uploaded_bytes, 0);
    assert_int_equal(worker_read_count, 2);
    assert_pixel_color(0, 255, 0);
    for (int i = 0; i < 20; i++) run_frame(runtime);
    assert_string_equal(fixture->log, "");

    segue_recording recording;
    require(segue_get_recording(runtime, true, &recording) == SEGUE_OK);
    fixture->config.replay = &(segue_replay){"run.rec", recording.text, recording.size};
    fixture->config.headless = true;
    fixture->config.loading = SEGUE_LOAD_AT_ONCE;
    segue_runtime *replay;
    require(segue_create(&fixture->config, &replay) == SEGUE_OK);
    while (segue_get_replay_progress(replay).playing) require(segue_step(replay, 1) == SEGUE_OK);
    assert_true(segue_get_replay_progress(replay).checks >= 2);
    assert_string_equal(get_top_screen_name(replay), "level");
    segue_destroy(replay);
    segue_destroy(runtime);
}

static void opens_a_preloaded_screen_in_the_next_tick(void **state) {
    segue_runtime *runtime = create_runtime(*state);
    segue_eval(runtime, "segue.screens.preload('level')");
    while (segue_eval(runtime, "assert(segue.screens.progress() == 1)") != SEGUE_OK)
        run_frame(runtime);
    segue_eval(runtime, "segue.screens.push('level')");
    run_frame(runtime);
    assert_string_equal(get_top_screen_name(runtime), "level");
    assert_int_equal(uploaded_bytes, 0);
    segue_destroy(runtime);
}

static void keeps_the_current_screen_when_a_load_fails(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    write_text(fixture, "two.tga", "corrupt TGA");
    segue_eval(runtime, "segue.screens.replace('level')");
    while (!fixture->log[0]) run_frame(runtime);
    assert_contains(fixture->log, "game.lua:2: cannot decode 'two.tga'");
    for (int i = 0; i < 20; i++) run_frame(runtime);
    assert_int_equal(segue_screen_count(runtime), 1);
    assert_string_equal(get_top_screen_name(runtime), "menu");
    assert_int_equal(segue_eval(runtime, "assert(segue.assets.stats().count == 0)"), SEGUE_OK);
    segue_destroy(runtime);
}

static void completes_a_load_without_rendering_and_rereads_a_modified_file(void **state) {
    test_fixture *fixture = *state;
    segue_runtime *runtime = create_runtime(fixture);
    segue_eval(runtime, "segue.screens.preload('level')");
    while (worker_read_count < 2) sched_yield();
    write_image(fixture, "two.tga", FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE, 0x0000FFFF);
    segue_eval(runtime, "segue.screens.push('level')");
    while (strcmp(get_top_screen_name(runtime), "level") != 0)
        require(segue_step(runtime, 1) == SEGUE_OK);
    assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
    assert_pixel_color(0, 0, 255);
    segue_destroy(runtime);
}

static void tolerates_random_operations_during_a_load(void **state) {
    static const char *const SCRIPTS[] = {
        "segue.screens.preload('level')", "segue.screens.push('level')",
        "segue.screens.reset('menu')", "segue.assets.texture('two')",
        "segue.assets.remove('two') collectgarbage()"};
    for (uint64_t seed = 1, iteration = 0; iteration < 4; iteration++) {
        segue_runtime *runtime = create_runtime(*state);
        for (int i = 0; i < 30; i++) {
            int operation = generate_random_below(&seed, 8);
            if (operation < 5) assert_int_equal(segue_eval(runtime, SCRIPTS[operation]), SEGUE_OK);
            if (operation == 5 && surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE))
                segue_context_lost(runtime);
            assert_int_equal(segue_step(runtime, 1), SEGUE_OK);
            assert_int_equal(segue_render(runtime, FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE), SEGUE_OK);
            if (strcmp(get_top_screen_name(runtime), "level") == 0) assert_pixel_color(0, 255, 0);
        }
        segue_destroy(runtime);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(shows_the_loading_screen_during_a_slow_load_and_replays_identically),
        FIXTURE_TEST(opens_a_preloaded_screen_in_the_next_tick),
        FIXTURE_TEST(keeps_the_current_screen_when_a_load_fails),
        FIXTURE_TEST(completes_a_load_without_rendering_and_rereads_a_modified_file),
        FIXTURE_TEST(tolerates_random_operations_during_a_load)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
