/* Tests each row of docs/limits.md with one value within its limit and one that exceeds it. Each
 * case runs in a separate process, with resource limits on memory and CPU time. */
#include "support.h"

#include <math.h>
#include <segue/host.h>
#include <segue/input.h>
#include <segue/replay.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zip.h>

constexpr int MAX_CPU_SECONDS = 20;
[[maybe_unused]] constexpr int MAX_ADDRESS_SPACE_MIB = 1536;

/* `valid_value` is below the limit in cases where reaching the limit would be slow. */
typedef struct limit_case {
    const char *row_label;
    double valid_value, invalid_value;
    const char *expected_message;
    /* The tested value is the variable `value`, in both the Lua `source` and `set_up`. `source` can
     * also use `graphics` and `host`, and may return a `draw` callback. */
    const char *source;
    void (*set_up)(test_fixture *fixture, double value);
} limit_case;

static void write_game(test_fixture *fixture, const char *settings) {
    char text[1024];
    snprintf(text, sizeof text,
             "return { id = 'g', start = 'a', screens = { a = { script = 'a.lua' }, b = { host = "
             "true } }, %s }",
             settings);
    write_text(fixture, "game.lua", text);
}

static void write_setting(test_fixture *fixture, const char *format, double value) {
    char settings[256];
    snprintf(settings, sizeof settings, format, value);
    write_game(fixture, settings);
}

static void set_timestep(test_fixture *fixture, double value) {
    write_setting(fixture, "step = %g", value);
}
static void set_logical_height(test_fixture *fixture, double value) {
    write_setting(fixture, "size = { 8, %g }", value);
}
static void set_window_height(test_fixture *fixture, double value) {
    fixture->config.width = 8;
    fixture->config.height = (int)value;
}

static void write_language_file(test_fixture *fixture, const char *format, double value) {
    char text[256];
    snprintf(text, sizeof text, format, value);
    write_text(fixture, "en.lua", text);
    write_game(fixture, "languages = { en = 'en.lua' }, language = 'en'");
}

static void write_nested_translations(test_fixture *fixture, double value) {
    write_language_file(fixture,
                        "local group = 'x' for _ = 1, %g do group = { a = group } end return group",
                        value);
}

static void write_translations(test_fixture *fixture, double value) {
    write_language_file(
        fixture,
        "local groups, group = {}, {} for i = 1, 1000 do group['k' .. i] = 'x' end\n"
        "for i = 1, %.0f // 1000 do groups['g' .. i] = group end return groups",
        value);
}

static void write_sparse_file(test_fixture *fixture, double value) {
    write_text(fixture, "large", "");
    require(truncate(get_fixture_path(fixture, "large"), (off_t)value) == 0);
}

/* Writes a run-length encoded TGA file of one color. */
static void write_tga(test_fixture *fixture, int width, int height) {
    FILE *file = fopen(get_fixture_path(fixture, "a.tga"), "wb");
    require(file);
    fwrite((uint8_t[18]){[2] = 11,
                         [12] = (uint8_t)width,
                         (uint8_t)(width >> 8),
                         (uint8_t)height,
                         (uint8_t)(height >> 8),
                         8},
           18, 1, file);
    for (long remaining_pixels = (long)width * height; remaining_pixels > 0;
         remaining_pixels -= 128)
        fputs("\xFF\xFF", file);
    fclose(file);
}

static void write_wide_image(test_fixture *fixture, double value) {
    write_tga(fixture, (int)value, 1);
}
static void write_square_image(test_fixture *fixture, double value) {
    write_tga(fixture, (int)value, (int)value);
}

static void write_sound(test_fixture *fixture, int channel_count, int sample_rate) {
    SNDFILE *file =
        sf_open(get_fixture_path(fixture, "a.wav"), SFM_WRITE,
                &(SF_INFO){0, sample_rate, channel_count, SF_FORMAT_WAV | SF_FORMAT_PCM_16});
    sf_writef_float(file, (float[32]){}, 8);
    sf_close(file);
}

static void write_sound_with_channels(test_fixture *fixture, double value) {
    write_sound(fixture, (int)value, 8000);
}
static void write_sound_with_rate(test_fixture *fixture, double value) {
    write_sound(fixture, 1, (int)value);
}

static void add_to_zip(zip_t *zip, const char *name, const char *text) {
    zip_int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0);
    zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
}

static void write_zip_of_files(test_fixture *fixture, double value) {
    static char path[512];
    fixture->config.game = strncpy(path, get_fixture_path(fixture, "game.zip"), sizeof path - 1);
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    add_to_zip(zip, "game.lua", "return { start = {}, screens = {} }");
    for (int i = 1; i < (int)value; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        add_to_zip(zip, name, "");
    }
    require(zip_close(zip) == 0);
}

/* Each entry except the first declares an uncompressed size of 1 GiB. */
static void write_zip_of_gibibytes(test_fixture *fixture, double value) {
    constexpr int UNCOMPRESSED_SIZE_OFFSET = 24;
    write_zip_of_files(fixture, value + 1);
    size_t size;
    char *bytes = read_file(fixture->config.game, &size);
    for (size_t offset = 0, entry_count = 0; offset + UNCOMPRESSED_SIZE_OFFSET + 4 < size; offset++)
        if (memcmp(bytes + offset, "PK\1\2", 4) == 0 && entry_count++ > 0)
            bytes[offset + UNCOMPRESSED_SIZE_OFFSET + 3] = 0x40;
    write_bytes(fixture, "game.zip", bytes, size);
    free(bytes);
}

static void set_replay(test_fixture *fixture, double value) {
    static const char TEXT[] = "segue recording 1\ngame g\n9 done\n";
    static segue_replay replay;
    char *text = calloc(1, (size_t)value);
    require(text);
    replay = (segue_replay){"run.rec", memcpy(text, TEXT, sizeof TEXT), (size_t)value};
    fixture->config.replay = &replay;
}

#ifndef NO_MODELS
/* Writes a model of one triangle with `node_count` nodes: a parent-child chain if `is_nested`,
 * otherwise siblings. */
static void write_model(test_fixture *fixture, int node_count, bool is_nested) {
    FILE *file = fopen(get_fixture_path(fixture, "a.gltf"), "wb");
    require(file);
    write_bytes(fixture, "a.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    fputs("{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"a.bin\",\"byteLength\":36}],"
          "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"accessors\":[{\"bufferView\":0,"
          "\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],\"meshes\":[{\"primitives\":"
          "[{\"attributes\":{\"POSITION\":0}}]}],\"scene\":0,\"nodes\":[",
          file);
    for (int i = 1; i < node_count; i++)
        fprintf(file, is_nested ? "{\"children\":[%d]}," : "{\"mesh\":0,\"name\":\"%d\"},", i);
    fputs("{\"mesh\":0}],\"scenes\":[{\"nodes\":[0", file);
    for (int i = 1; !is_nested && i < node_count; i++) fprintf(file, ",%d", i);
    fputs("]}]}", file);
    fclose(file);
}

static void write_wide_model(test_fixture *fixture, double value) {
    write_model(fixture, (int)value, false);
}
static void write_deep_model(test_fixture *fixture, double value) {
    write_model(fixture, (int)value, true);
}
#endif

static void set_script_timeout(test_fixture *fixture, double value) {
    fixture->config.script_seconds = value;
}
static void set_load_timeout(test_fixture *fixture, double value) {
    fixture->config.load_seconds = value;
}

static void set_total_memory(test_fixture *fixture, double value) {
    fixture->config.total_memory = (size_t)value << 20;
}

#define NEST_TABLES(table) "local items = {} for _ = 2, value do items = " table " end "
#define REPEAT(call) "for i = 1, value do " call " end "
#define RETURN_DRAW(call) "return function() " call " end"
#define CREATE_SHADER(declarations)                                                                \
    "local shader = graphics.newShader(" declarations                                              \
    " .. ' vec4 effect(vec4 color, Image image, vec2 uv, vec2 xy) { return color; }') "
#define DECLARE_UNIFORMS(type)                                                                     \
    "local items = {} " REPEAT("items[i] = 'extern " type " u' .. i .. ';'")                       \
        CREATE_SHADER("table.concat(items)")
#define IMPORT_SCENE "local scene = segue.scene "

static const limit_case LIMIT_CASES[] = {
    {"Callback timeout", 30, 0.05, "infinite loop",
     RETURN_DRAW("for _ = 1, value < 1 and 1e18 or 1 do end"), set_script_timeout},
    {"Timeout of `load`, `main` or a reload", 30, 0.2, "infinite loop",
     "for _ = 1, value < 1 and 1e18 or 1 do end", set_load_timeout},
    {"Lua heap size", 64, 600, "limit of 512 MiB",
     "local items, text = {}, ('x'):rep(1 << 20) " REPEAT("items[i] = text .. i")},
    {"Total memory", 256, 32, "limit of 32 MiB", "local text = ('x'):rep(40 << 20)",
     set_total_memory},
    {"Lua call depth", 100000, 1e6, "stack overflow",
     "local function recurse(i) return i > 0 and 1 + recurse(i - 1) or 0 end recurse(value)"},
    {"C call depth", 150, 200, "stack overflow",
     "local function recurse(i) return i == 0 or assert(pcall(recurse, i - 1)) end recurse(value)"},
    {"Elements per `table.move`", 1000, (1 << 25) + 1, "limit of 33554432 items",
     "table.move({}, 1, value, 2)"},

    {"Screens on the stack", 1024, 1025, "limit of 1024 screens",
     "for _ = 2, value do segue.screens.push('b') end"},
    {"Stack requests per tick", 4000, 4097, "limit of 4096 per tick",
     REPEAT("segue.screens.popTo('a')")},
    {"Screens per `segue.screens.reset` call", 64, 65, "screens exceed the limit of 64",
     "local items = {} " REPEAT("items[i] = 'b'") "segue.screens.reset(items)"},
    {"Timestep (`step`)", 0.001, 0.0009, "0.001", "", set_timestep},
    {"Timestep (`step`)", 1, 1.1, "0.001", "", set_timestep},
    {"Transition duration", 3600, 3601, "3600",
     "segue.screens.push('b', {}, { transition = { on = value } })"},
    {"Logical or window width and height", 16384, 16385, "16384", "", set_logical_height},
    {"Logical or window width and height", 16384, 16385, "16384", "", set_window_height},

    {"File size", 1 << 20, (512 << 20) + 1, "512 MiB", "segue.assets.data('large')",
     write_sparse_file},
    {"Path length", 1023, 1024, "1023",
     "segue.assets.data(('./'):rep(500) .. ('/'):rep(value - 1005) .. 'a.lua')"},
    {"Files in a zip, or in a directory that is checked or packed", 1000, 65536, "65535", "",
     write_zip_of_files},
    {"Uncompressed zip size", 3, 5, "4 GiB", "", write_zip_of_gibibytes},
    {"Image width and height", 16384, 16385, "16384", "segue.assets.texture('a.tga')",
     write_wide_image},
    {"Pixels per image", 1024, 8193, "67108864", "segue.assets.texture('a.tga')",
     write_square_image},
    {"Sound format", 2, 3, "must have 1 or 2 channels, got 3", "segue.assets.sound('a.wav')",
     write_sound_with_channels},
    {"Sound format", 4000, 3999, "4000 to 384000", "segue.assets.sound('a.wav')",
     write_sound_with_rate},
    {"Sound format", 384000, 384001, "4000 to 384000", "segue.assets.sound('a.wav')",
     write_sound_with_rate},
    {"Volume groups", 256, 257, "limit is 256 groups",
     REPEAT("segue.audio.setVolume('g' .. i, 1)")},
    {"Save data nesting depth", 200, 201, "more than 200",
     NEST_TABLES("{ items }") "assert(segue.save.write('s', items) and segue.save.read('s'))"},
    {"Recording size", 1000, (256 << 20) + 1, "256 MiB", "", set_replay},

    {"Font size", 1024, 1025, "1024", "segue.assets.font(value)"},
    {"Fonts per fallback list", 8, 9, "at most 8",
     "local fonts = {} for i = 1, value do fonts[i] = segue.assets.font(9 + i) end "
     "segue.assets.font(9):setFallbacks(table.unpack(fonts))"},
    {"Text length", 1 << 17, (1 << 20) + 1, "1048576",
     "graphics.getFont():getWidth(('a'):rep(value))"},
    {"Language file size", 10000, 1002000, "1000000", "", write_translations},
    {"Language file size", 16, 18, "16 nesting levels", "", write_nested_translations},
    {"Sprites, glyphs and shape parts per frame", 100000, (1 << 21) + 1, "2097152",
     RETURN_DRAW(REPEAT("graphics.rectangle('fill', 0, 0, 1, 1)"))},
    {"Segments per shape", 65536, 65537, "65536",
     RETURN_DRAW("graphics.circle('fill', 9, 9, 9, value)")},
    {"Graphics `push` stack depth", 128, 129, "maximum depth 128",
     RETURN_DRAW(REPEAT("graphics.push()") REPEAT("graphics.pop()"))},

    {"Canvas width and height", 16384, 16385, "16384",
     "graphics.newCanvas(value, 1, { dpiscale = 1 })"},
    {"Total canvas memory", 16, 17, "1024 MiB",
     "local items = {} " REPEAT("items[i] = graphics.newCanvas(4096, 4096, { dpiscale = 1 })")},
    {"Mesh size", 100000, (1 << 22) + 1, "4194304", "graphics.newMesh(value)"},
    {"Mesh size", 100000, (3 << 22) + 1, "12582912",
     "local items = {} " REPEAT("items[i] = 1") "graphics.newMesh(3):setVertexMap(items)"},
    {"Total mesh memory", 2, 64, "1024 MiB",
     "local items = {} " REPEAT("items[i] = graphics.newMesh(1 << 20)")},
    {"Meshes and model parts per frame", 1 << 18, (1 << 18) + 1, "262144",
     "local mesh = graphics.newMesh(300) " RETURN_DRAW(REPEAT("graphics.draw(mesh)"))},
#ifndef NO_MODELS
    {"Model size", 1000, 65537, "65536 parts", "segue.assets.model('a.gltf')", write_wide_model},
    {"Model size", 256, 258, "256 nesting levels", "segue.assets.model('a.gltf')",
     write_deep_model},
    {"Model size", 1, 200000, "8192 nodes with children", "segue.assets.model('a.gltf')",
     write_deep_model},
#endif
    {"Shader size", 1000000, 1 << 20, "1 MiB", CREATE_SHADER("(' '):rep(value)")},
    {"Shader size", 1024, 1025, "1024 uniforms",
     DECLARE_UNIFORMS("float") REPEAT("shader:send('u' .. i, 1)")},
    {"Shader size", 7, 8, "7 textures",
     DECLARE_UNIFORMS("Image") REPEAT("shader:send('u' .. i, segue.assets.texture('a.png'))")},
    {"Components per uniform", 4096, 4097, "4096",
     CREATE_SHADER("'extern float u[5000];'") "shader:send('u', ('x'):rep(value):byte(1, -1))"},
    {"Uniform data per frame", 100, 5000, "64 MiB",
     CREATE_SHADER("'extern float u[4000];'") "local text = ('xy'):rep(2001) " RETURN_DRAW(
         "graphics.setShader(shader) " REPEAT(
             "shader:send('u', text:byte(1 + i % 2, 4000 + i % 2)) "
             "graphics.rectangle('fill', 0, 0, 1, 1)"))},

    {"Scene graph depth", 256, 257, "256",
     IMPORT_SCENE
     "local root = scene.node() for _ = 2, value do root = scene.node({ root }) end " RETURN_DRAW(
         "root:draw()")},
    {"Frames per sprite sheet", 65535, 65536, "65535",
     IMPORT_SCENE
     "local items = {} " REPEAT("items[i] = { 0, 0, 1, 1 }") "scene.sheet('a.png', items)"},
    {"Cells per tile layer", 4096, 4097, "16777216",
     IMPORT_SCENE "scene.tiles({ columns = value, rows = 4096 })"},
    {"Particles per emitter", 1 << 20, (1 << 20) + 1, "1048576",
     IMPORT_SCENE "scene.emitter({ limit = value })"},
    {"Total particles in all emitters", 1, 5, "4194304",
     IMPORT_SCENE REPEAT("scene.emitter({ limit = 1 << 20 }):emit(1 << 20)")},
    {"Tween group nesting depth", 32, 34, "maximum group nesting depth of 32",
     "local tween = segue.tween.to({ x = 0 }, 1, { x = 1 }) " REPEAT(
         "tween = segue.tween.sequence({ tween })")},
    {"Fields per tween", 65536, 65537, "65536",
     "local items = {} " REPEAT("items[i] = 0") "segue.tween.to(items, 1, items)"},
    {"Fields per tween", 8, 9, "maximum nesting depth of 8",
     "local items = { 0 } for _ = 2, value do items = { items } end "
     "segue.tween.to(items, 1, items)"},
    {"Rows per list widget", 1e9, 1e9 + 1, "0 to 1000000000",
     "segue.ui.list({ count = value, row = tostring })"},
    {"Columns per grid widget", 1024, 1025, "1024", "segue.ui.grid({ columns = value })"},
    {"Grapheme clusters per text field", 4096, 4097, "4096",
     "segue.ui.field({ maxLength = value })"},

    {"Buttons per input action", 32, 33, "limit is 32 buttons",
     "local characters, buttons = 'abcdefghijklmnopqrstuvwxyz0123456789', {}\n"
     "for i = 1, value do buttons[i] = 'key:' .. characters:sub(i, i) end\n"
     "segue.input.bind('x', buttons)"},
    {"Queued input events", 65536, 65537, "65536", REPEAT("host.pressKey()")},
    {"Size of a value passed to or from a host", 64, 65, "64 nesting levels",
     NEST_TABLES("{ items }") "host.acceptValue(items)"},
    {"Size of a value passed to or from a host", 100, 4200, "4194304",
     "local items, row = {}, {} for i = 1, 1000 do row[i] = i end " REPEAT(
         "items[i] = row") "host.acceptValue(items)"},
    {"Queued host messages in each direction", 60000, 65537, "65536", REPEAT("host.send('m')")},
    {"Queued host messages in each direction", 65536, 65537, "65536", REPEAT("host.postMessage()")},
};

/* Rows that apply to the `segue` command or require a GPU. */
static const char *const TESTED_ELSEWHERE[] = {
#ifdef NO_MODELS
    "Model size",
#endif
    "Parallel test jobs",                 /* command/test_test.sh */
    "Texture width and height on the GPU" /* gl/limits_test.c */
};

static segue_status press_key(segue_runtime *runtime, void *, const segue_value *) {
    return segue_send(runtime, &(segue_event){SEGUE_EVENT_BUTTON_DOWN, segue_button_code("key:a")},
                      nullptr);
}

static segue_status post_message(segue_runtime *runtime, void *, const segue_value *) {
    return segue_send_message(runtime, "m", nullptr);
}

static segue_status accept_value(segue_runtime *, void *, const segue_value *) { return SEGUE_OK; }

static void ignore_notice(void *, segue_runtime *, const segue_notice *) {}

/* Returns whether the game ran without an error. The error message is in the fixture's log. */
static bool run_case(test_fixture *fixture, const limit_case *test_case, double value) {
    static const segue_function HOST_FUNCTIONS[] = {
        {"pressKey", press_key}, {"postMessage", post_message}, {"acceptValue", accept_value}, {}};
    char script[2048];
    snprintf(script, sizeof script,
             "local graphics, host, value = segue.graphics, segue.host, %.17g\n"
             "local function runCase() %s end\n"
             "return { load = function(self) self.draw = runCase() end }",
             value, test_case->source);
    write_text(fixture, "a.lua", script);
    write_game(fixture, "");
    fixture->log[0] = '\0';
    fixture->config.headless = false;
    fixture->config.functions = HOST_FUNCTIONS;
    fixture->config.notice = ignore_notice;
    fixture->config.script_seconds = fixture->config.load_seconds = INFINITY;
    if (test_case->set_up) test_case->set_up(fixture, value);
    segue_runtime *runtime;
    bool has_changed, ok = segue_create(&fixture->config, &runtime) == SEGUE_OK &&
                           segue_step(runtime, 2) == SEGUE_OK &&
                           segue_frame_changed(runtime, 64, 64, &has_changed) == SEGUE_OK;
    segue_destroy(runtime);
    return ok;
}

static void set_resource_limits() {
    setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_CPU_SECONDS, MAX_CPU_SECONDS});
#ifndef SEGUE_SANITIZED /* A sanitizer reserves terabytes of address space. */
    setrlimit(RLIMIT_AS, &(struct rlimit){(rlim_t)MAX_ADDRESS_SPACE_MIB << 20,
                                          (rlim_t)MAX_ADDRESS_SPACE_MIB << 20});
#endif
}

static bool is_limit_enforced(test_fixture *fixture, const limit_case *test_case) {
    pid_t child_pid = fork();
    require(child_pid >= 0);
    if (child_pid == 0) {
        set_resource_limits();
        bool is_valid_accepted = run_case(fixture, test_case, test_case->valid_value);
        bool ok = is_valid_accepted && !run_case(fixture, test_case, test_case->invalid_value) &&
                  strstr(fixture->log, test_case->expected_message);
        if (!ok)
            print_error("unexpected result for value %.17g: %s\n",
                        is_valid_accepted ? test_case->invalid_value : test_case->valid_value,
                        fixture->log);
        _exit(!ok);
    }
    int status;
    require(waitpid(child_pid, &status, 0) == child_pid);
    if (status != 0)
        print_error("limit case failed (wait status %d): %s\n", status, test_case->row_label);
    return status == 0;
}

static void enforces_and_reports_each_limit(void **state) {
    test_fixture *fixture = *state;
    setenv("XDG_DATA_HOME", fixture->directory, 1);
    write_image(fixture, "a.png", 4, 4, 0);
    int failure_count = 0;
    for (size_t i = 0; i < sizeof LIMIT_CASES / sizeof *LIMIT_CASES; i++)
        failure_count += !is_limit_enforced(fixture, &LIMIT_CASES[i]);
    assert_int_equal(failure_count, 0);
}

static bool is_tested(const char *row_label) {
    for (size_t i = 0; i < sizeof LIMIT_CASES / sizeof *LIMIT_CASES; i++)
        if (strcmp(row_label, LIMIT_CASES[i].row_label) == 0) return true;
    for (size_t i = 0; i < sizeof TESTED_ELSEWHERE / sizeof *TESTED_ELSEWHERE; i++)
        if (strcmp(row_label, TESTED_ELSEWHERE[i]) == 0) return true;
    return false;
}

static void documents_exactly_the_tested_limits(void **) {
    size_t size;
    char *manual = read_file(SOURCE_DIR "/docs/limits.md", &size), row_label[256];
    for (size_t i = 0; i < sizeof LIMIT_CASES / sizeof *LIMIT_CASES; i++) {
        snprintf(row_label, sizeof row_label, "\n| %s | ", LIMIT_CASES[i].row_label);
        if (!strstr(manual, row_label))
            fail_msg("docs/limits.md has no row '%s'", LIMIT_CASES[i].row_label);
    }
    for (const char *cursor = strstr(manual, "| --- |");
         cursor && (cursor = strstr(cursor + 1, "\n| "));) {
        snprintf(row_label, sizeof row_label, "%.*s", (int)strcspn(cursor + 3, "|") - 1,
                 cursor + 3);
        if (!is_tested(row_label)) fail_msg("add a case for '%s' to LIMIT_CASES", row_label);
    }
    free(manual);
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(enforces_and_reports_each_limit),
                                       cmocka_unit_test(documents_exactly_the_tested_limits)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
