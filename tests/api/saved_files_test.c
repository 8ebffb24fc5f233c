/* Tests of text encodings, line endings and paths from various editors and operating systems. */
#include "support.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *path, *text;
} FILES[] = {
    {"game.lua", "-- Café\nreturn {\n  start = 'a', language = 'en',\n"
                 "  languages = { en = 'Mes données\\\\en.LUA' },\n"
                 "  screens = { a = { script = '.\\\\Mes données\\\\écran 1.LUA' } } }\n"},
    {"Mes données/écran 1.LUA",
     "return { load = function()\n"
     "  print([[one\ntwo]], segue.locale.text('hi'), require('module'),\n"
     "    segue.assets.data('data.lua'):getTable().name,\n"
     "    segue.assets.texture('Mes données\\\\Été.PNG'):getWidth())\n"
     "  error('last')\nend }\n"},
    {"Mes données/en.LUA", "return {\n  hi = 'Grüß dich',\n}\n"},
    {"module.lua", "-- A comment\nreturn 'größe'\n"},
    {"data.lua", "return {\n  name = 'Zoë',\n} -- A trailing comment\n"},
};

constexpr size_t FILE_COUNT = sizeof FILES / sizeof *FILES;

typedef struct text_format {
    const char *byte_order_mark, *newline;
    bool has_final_newline, is_utf16;
} text_format;

static void write_formatted_file(const test_fixture *fixture, size_t file_index,
                                 text_format format) {
    FILE *file = fopen(get_fixture_path(fixture, FILES[file_index].path), "wb");
    require(file);
    fputs(format.byte_order_mark, file);
    for (const char *cursor = FILES[file_index].text;
         *cursor && (cursor[1] || format.has_final_newline); cursor++) {
        fputs(*cursor == '\n' ? format.newline : (char[]){*cursor, '\0'}, file);
        if (format.is_utf16) fputc('\0', file);
    }
    fclose(file);
}

static void write_game(const test_fixture *fixture, text_format format) {
    mkdir(get_fixture_path(fixture, "Mes données"), 0700);
    write_image(fixture, "Mes données/Été.PNG", 3, 1, 0);
    for (size_t file_index = 0; file_index < FILE_COUNT; file_index++)
        write_formatted_file(fixture, file_index, format);
}

static const char *run_game(test_fixture *fixture) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    if (segue_create(&fixture->config, &runtime) == SEGUE_OK) segue_step(runtime, 1);
    segue_destroy(runtime);
    return fixture->log;
}

static const text_format DEFAULT_FORMAT = {"", "\n", true};

static void accepts_byte_order_marks_and_all_line_endings(void **state) {
    test_fixture *fixture = *state;
    for (int variant = 0; variant < 24; variant++) {
        fixture->config.reload = variant / 12;
        write_game(fixture, (text_format){variant % 2 ? "\xEF\xBB\xBF" : "",
                                          (const char *[]){"\n", "\r\n", "\r"}[variant / 4 % 3],
                                          variant / 2 % 2});
        assert_contains(run_game(fixture),
                        "one\ntwo\tGrüß dich\tgröße\tZoë\t3\nMes données/écran 1.LUA:6: last");
    }
}

static void diagnoses_utf16_files(void **state) {
    test_fixture *fixture = *state;
    for (size_t variant = 0; variant < 4 * FILE_COUNT; variant++) {
        fixture->config.reload = variant % 2;
        write_game(fixture, DEFAULT_FORMAT);
        write_formatted_file(fixture, variant / 4,
                             (text_format){variant / 2 % 2 ? "\xFF\xFE" : "", "\n", true, true});
        char expected[128];
        snprintf(expected, sizeof expected, "%s:1: expected UTF-8 text (the file may be UTF-16)",
                 FILES[variant / 4].path);
        assert_contains(run_game(fixture), expected);
    }
}

static void diagnoses_curly_quotes_and_no_break_spaces(void **state) {
    write_game(*state, DEFAULT_FORMAT);
    write_text(*state, "module.lua", "\nreturn\u00A0“hello”");
    assert_contains(run_game(*state), "module.lua:2: ");
    assert_contains(run_game(*state), "curly quotes, no-break spaces");
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(accepts_byte_order_marks_and_all_line_endings),
                                       FIXTURE_TEST(diagnoses_utf16_files),
                                       FIXTURE_TEST(diagnoses_curly_quotes_and_no_break_spaces)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
