/* Runs the demo with random input, reloads, resizes and context losses. Memory usage must not grow.
 *
 * `gl_soak_test TICKS` overrides the number of ticks. */
#include "support.h"
#include "surfaceless.h"

#include <GLES2/gl2.h>
#include <ftw.h>
#include <segue/host.h>
#include <segue/input.h>
#include <segue/reload.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEMO_DIRECTORY SOURCE_DIR "/content/demo"

constexpr int FRAMEBUFFER_SIZE = 256;
constexpr int PHASE_COUNT = 10;
constexpr int HALF_PHASE_COUNT = PHASE_COUNT / 2;
constexpr int MAX_FILES = 256;
constexpr int MAX_SCREENS = 64;
constexpr int NAME_SIZE = 128;

static long total_tick_count = 40000;

static struct {
    segue_runtime *runtime;
    uint64_t seed;
    int width, height;
    size_t allocated_bytes;
    long asset_count, frame_count, reload_count, resize_count, context_loss_count;
    char file_paths[MAX_FILES][NAME_SIZE], screen_names[MAX_SCREENS][NAME_SIZE];
    int file_count, screen_count;
} soak_state = {.seed = 1, .width = FRAMEBUFFER_SIZE, .height = FRAMEBUFFER_SIZE};

static int get_random_below(int bound) { return generate_random_below(&soak_state.seed, bound); }

static void *reallocate_block(void *, void *block, size_t size) {
    union {
        size_t size;
        max_align_t alignment;
    } *header = block;
    if (header) soak_state.allocated_bytes -= (--header)->size;
    if (size == 0) {
        free(header);
        return nullptr;
    }
    void *resized_block = realloc(header, sizeof *header + size);
    require(resized_block);
    header = resized_block;
    soak_state.allocated_bytes += header->size = size;
    return header + 1;
}

static void on_log_message(void *, segue_log_level level, const char *message) {
    if (level == SEGUE_LOG_ERROR) fail_msg("%s", message);
    if (level == SEGUE_LOG_PRINT) soak_state.asset_count = strtol(message, nullptr, 10);
}

static void record_screen_name(void *, segue_runtime *, const segue_notice *notice) {
    int index = 0;
    while (index < soak_state.screen_count &&
           strcmp(soak_state.screen_names[index], notice->name) != 0)
        index++;
    if (notice->type == SEGUE_NOTICE_OPENED && index == soak_state.screen_count &&
        index < MAX_SCREENS)
        snprintf(soak_state.screen_names[soak_state.screen_count++], NAME_SIZE, "%s", notice->name);
}

static int record_file_path(const char *path, const struct stat *, int type) {
    if (type == FTW_F && !strstr(path + sizeof DEMO_DIRECTORY, "tests/") &&
        soak_state.file_count < MAX_FILES)
        snprintf(soak_state.file_paths[soak_state.file_count++], NAME_SIZE, "%s",
                 path + sizeof DEMO_DIRECTORY);
    return 0;
}

static int compare_names(const void *a, const void *b) { return strcmp(a, b); }

static void assert_ok(segue_status status) {
    if (status != SEGUE_OK) fail_msg("%s", segue_last_error(soak_state.runtime));
}

static void send_random_input() {
    static const char *const BUTTON_NAMES[] = {
        "key:return", "key:return", "key:escape", "key:up",    "key:down",
        "key:down",   "key:left",   "key:right",  "key:space", "pad:a",
        "pad:dpdown", "pad:start",  "mouse:left"};
    segue_event event = {
        .code = segue_button_code(
            BUTTON_NAMES[get_random_below(sizeof BUTTON_NAMES / sizeof *BUTTON_NAMES)]),
        .device = get_random_below(2),
        .text = "é"};
    event.type = get_random_below(3)
                     ? get_random_below(2) ? SEGUE_EVENT_BUTTON_DOWN : SEGUE_EVENT_BUTTON_UP
                     : (segue_event_type)get_random_below(SEGUE_EVENT_FOCUS_LOST + 1);
    event.x = (float)get_random_below(soak_state.width);
    event.y = (float)get_random_below(soak_state.height);
    if (event.type == SEGUE_EVENT_PAD_AXIS) event.code = get_random_below(SEGUE_AXIS_COUNT);
    if (event.type == SEGUE_EVENT_PAD_AXIS || event.type == SEGUE_EVENT_WHEEL)
        event.x = event.y = (float)(get_random_below(3) - 1);
    assert_ok(segue_send(soak_state.runtime, &event, nullptr));
}

static void render_frame() {
    assert_ok(segue_render(soak_state.runtime, soak_state.width, soak_state.height));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    soak_state.frame_count++;
}

static void run_random_ticks(long tick_count) {
    for (long tick = 1; tick <= tick_count; tick++) {
        if (get_random_below(3) == 0) send_random_input();
        assert_ok(segue_step(soak_state.runtime, 1));
        if (get_random_below(100) == 0) {
            float samples[2 * 256];
            assert_ok(segue_read_audio(soak_state.runtime, samples, 256, 48000));
            render_frame();
        }
        if (get_random_below(500) == 0) {
            assert_ok(segue_reload(soak_state.runtime,
                                   soak_state.file_paths[get_random_below(soak_state.file_count)]));
            soak_state.reload_count++;
        }
        if (get_random_below(1000) == 0) {
            soak_state.width = 1 + get_random_below(FRAMEBUFFER_SIZE);
            soak_state.height = 1 + get_random_below(FRAMEBUFFER_SIZE);
            assert_ok(segue_resize(soak_state.runtime, soak_state.width, soak_state.height));
            soak_state.resize_count++;
        }
        if (tick == tick_count / 2 || get_random_below(50000) == 0) {
            assert_ok(segue_context_lost(soak_state.runtime));
            require(surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
            soak_state.context_loss_count++;
        }
    }
}

static int count_gl_objects() {
    int count = 0;
    for (GLuint name = 1; name < 100000; name++)
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) +
                 glIsRenderbuffer(name) + glIsProgram(name) + glIsShader(name);
    return count;
}

/* Ends a phase in a comparable state: on the title screen, with the caches cleared. */
static void reset_to_title_screen() {
    assert_ok(
        segue_send(soak_state.runtime, &(segue_event){.type = SEGUE_EVENT_FOCUS_LOST}, nullptr));
    for (int pad = 0; pad < 2; pad++)
        assert_ok(segue_send(soak_state.runtime,
                             &(segue_event){SEGUE_EVENT_PAD_REMOVED, .device = pad}, nullptr));
    assert_ok(segue_resize(soak_state.runtime, soak_state.width = FRAMEBUFFER_SIZE,
                           soak_state.height = FRAMEBUFFER_SIZE));
    for (int pass = 0; pass < 3; pass++) {
        if (pass == 1) assert_ok(segue_reset(soak_state.runtime, "title", nullptr, nullptr));
        assert_ok(segue_low_memory(soak_state.runtime));
        for (int tick = 0; tick < 600; tick++) assert_ok(segue_step(soak_state.runtime, 1));
    }
    render_frame();
    assert_ok(segue_eval(soak_state.runtime, "collectgarbage() print(segue.assets.stats().count)"));
}

static int compare_longs(const void *a, const void *b) {
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

static long compute_median(long *samples) {
    qsort(samples, HALF_PHASE_COUNT, sizeof *samples, compare_longs);
    return samples[HALF_PHASE_COUNT / 2];
}

static void bounds_memory_usage_and_leaks_nothing(void **state) {
    test_fixture *fixture = *state;
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    require(ftw(DEMO_DIRECTORY, record_file_path, 8) == 0 &&
            surfaceless_create_context(FRAMEBUFFER_SIZE, FRAMEBUFFER_SIZE));
    qsort(soak_state.file_paths, (size_t)soak_state.file_count, NAME_SIZE, compare_names);
    segue_config config = {DEMO_DIRECTORY,
                           .reload = true,
                           .script_seconds = 60,
                           .notice = record_screen_name,
                           .allocate = reallocate_block,
                           .log = on_log_message,
                           .gl_loader = surfaceless_load_gl_function};
    require(segue_create(&config, &soak_state.runtime) == SEGUE_OK);
    long byte_counts[PHASE_COUNT], asset_counts[PHASE_COUNT], object_counts[PHASE_COUNT];
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        run_random_ticks(total_tick_count / PHASE_COUNT);
        reset_to_title_screen();
        byte_counts[phase] = (long)soak_state.allocated_bytes;
        asset_counts[phase] = soak_state.asset_count;
        object_counts[phase] = count_gl_objects();
        print_message("%9ld ticks: %ld bytes, %ld assets, %ld GL objects\n",
                      (phase + 1) * (total_tick_count / PHASE_COUNT), byte_counts[phase],
                      asset_counts[phase], object_counts[phase]);
    }
    /* The tolerance of 3 GL objects allows for one lazily compiled shader program. */
    assert_in_range(compute_median(byte_counts + HALF_PHASE_COUNT), 1,
                    compute_median(byte_counts) + compute_median(byte_counts) / 25);
    assert_in_range(compute_median(asset_counts + HALF_PHASE_COUNT), 1,
                    compute_median(asset_counts));
    assert_in_range(compute_median(object_counts + HALF_PHASE_COUNT), 1,
                    compute_median(object_counts) + 3);
    print_message("%d screens, %ld frames, %ld reloads, %ld resizes, %ld context losses\n",
                  soak_state.screen_count, soak_state.frame_count, soak_state.reload_count,
                  soak_state.resize_count, soak_state.context_loss_count);
    assert_true(soak_state.screen_count >= 6);
    assert_ok(segue_destroy(soak_state.runtime));
    assert_int_equal(soak_state.allocated_bytes, 0);
    assert_int_equal(count_gl_objects(), 0);
}

int main(int argc, char **argv) {
    if (argc == 2) total_tick_count = strtol(argv[1], nullptr, 10);
    const struct CMUnitTest tests[] = {FIXTURE_TEST(bounds_memory_usage_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
