/* Tests the diagnostics for an invalid game.lua or screen script. */
#include "support.h"

#include <stdio.h>
#include <string.h>

/* Starts the game, runs one tick and returns the log. */
static const char *run_game(test_fixture *fixture) {
    fixture->log[0] = '\0';
    segue_runtime *runtime;
    if (segue_create(&fixture->config, &runtime) == SEGUE_OK) segue_step(runtime, 1);
    segue_destroy(runtime);
    return fixture->log;
}

static const char *run_game_source(test_fixture *fixture, const char *source) {
    write_text(fixture, "a.lua", "return {}");
    write_text(fixture, "game.lua", source);
    return run_game(fixture);
}

static void reports_the_line_and_cause_of_an_invalid_setting(void **state) {
    static const char *const CASES[][2] = {
        {"tilte = 'x'", "tilte: unknown key 'tilte'; did you mean 'title'?"},
        {"size = { 480 }", "size: expected { width, height }"},
        {"size = { 480, 0/0 }", "size[2]: expected an integer from 1 to 16384"},
        {"scale = 'strech'", "scale: unknown scale mode 'strech'; did you mean 'stretch'?"},
        {"rotation = 45", "rotation: unknown rotation '45'; expected one of 0, 90, 180, 270"},
        {"step = 60", "step: expected a number from 0.001 to 1, got 60"},
        {"id = '../x'", "id: expected a name"},
        {"fallback = 'titel'", "fallback: unknown screen 'titel'; did you mean 'title'?"},
        {"fallback = {}", "fallback: must include an entry of kind \"screen\" or \"popup\""},
        {"main = 'b.lua'",
         "main: file 'b.lua' not found in the game directory; did you mean 'a.lua'?"},
        {"transition = { kind = 'fdae' }",
         "transition.kind: unknown transition 'fdae'; did you mean 'fade'?"},
        {"transition = { on = -1 }", "transition.on: expected a number"},
        {"actions = { jump = { 'key:spcae' } }",
         "actions.jump[1]: unknown button 'key:spcae'; did you mean 'key:space'?"},
        {"assets = { x = { texture = '../x.png' } }",
         "assets.x.texture: path '../x.png' is outside"},
        {"assets = { x = { texture = 'x.png', size = 3 } }",
         "assets.x.size: allowed only for a font"},
        {"on = { go = { push = 'title', pop = true } }",
         "on.go: expected exactly one of the keys push, replace"},
        {"on = { ['go on'] = { reset = { 'title', 'x' } } }",
         "on[\"go on\"].reset[2]: unknown screen 'x'"},
        {"on = { { pop = true } }", "on[1]: the key must be a non-empty string"},
        {"scale = fit", "undefined global 'fit'; if it is a string, put it in quotes"},
        {"title = segue.version", "attempt to index a nil value"},
        {"title = 'x' 'y'", "'}' expected"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char source[512], expected[256];
        snprintf(
            source, sizeof source,
            "return { --[[ scale = {\n]] start = 'title', -- size = \"\n"
            "  screens = { title = { script = 'a.lua', transition = 'none', on = {} } },\n  %s,\n}",
            CASES[i][0]);
        snprintf(expected, sizeof expected, "game.lua:4: %s", CASES[i][1]);
        assert_contains(run_game_source(*state, source), expected);
    }
}

static void reports_all_diagnostics_in_line_order(void **state) {
    assert_string_equal(
        run_game_source(*state, "local screens = {\n"
                                "  z = { script = 'a.lua', dim = 0.5 },\n"
                                "  a = { scirpt = 'a.lua',\n"
                                "        overlays = { 'z' } },\n"
                                "}\n"
                                "return { screens = screens }"),
        "game.lua:2: screens.z.dim: requires kind = \"popup\", got kind 'screen'\n"
        "game.lua:3: screens.a.scirpt: unknown key 'scirpt'; did you mean 'script'?\n"
        "game.lua:4: screens.a.overlays[1]: screen 'z' must be an overlay, got kind 'screen'; set "
        "its kind = "
        "\"overlay\"\n"
        "game.lua:6: missing required key 'start'; set it to the name of the first screen\n");
    assert_contains(run_game_source(*state, ""), "game.lua:1: the file must return a table");
}

static void reports_the_line_of_a_missing_declared_asset(void **state) {
    assert_string_equal(
        run_game_source(*state, "return { start = 'a',\n"
                                "  assets = { logo = { texture = 'logo.png' } },\n"
                                "  screens = { a = { script = 'a.lua', assets = { 'logo' } } } }"),
        "game.lua:2: file 'logo.png' not found in the game directory\n");
}

static void accepts_utf8_scripts_and_diagnoses_invalid_ones(void **state) {
    test_fixture *fixture = *state;
    assert_string_equal(run_game_source(fixture,
                                        "\xEF\xBB\xBFreturn {\r\nstart = 'a',\r\nscreens = { a = { "
                                        "script = '.\\\\a.lua' } } }"),
                        "");
    write_text(fixture, "a.lua", "\xEF\xBB\xBFprint('é')\r\n\r\nerror('x')");
    assert_contains(run_game(fixture), "é\na.lua:3: x");
    write_bytes(fixture, "a.lua", "\xFF\xFEr\0e\0", 6);
    assert_contains(run_game(fixture), "a.lua:1: expected UTF-8 text");
    write_text(fixture, "a.lua", "\x1BLua");
    assert_contains(run_game(fixture), "a.lua:1: cannot load precompiled Lua bytecode");
    write_text(fixture, "a.lua", "local Screen = {}");
    assert_contains(run_game(fixture),
                    "a.lua:1: a screen's script must return a table of callbacks");
    write_text(fixture, "a.lua", "\nlocal x = = 1");
    assert_contains(run_game(fixture), "a.lua:2: unexpected symbol");
}

int main() {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reports_the_line_and_cause_of_an_invalid_setting),
        FIXTURE_TEST(reports_all_diagnostics_in_line_order),
        FIXTURE_TEST(reports_the_line_of_a_missing_declared_asset),
        FIXTURE_TEST(accepts_utf8_scripts_and_diagnoses_invalid_ones),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
