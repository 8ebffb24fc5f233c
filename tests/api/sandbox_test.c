/* Tests of the sandbox and of the grants that relax it. The game is in a subdirectory of the
 * fixture directory, next to secret.lua, which it must not be able to read. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char game_directory[512];

static void create_game_directory(test_fixture *fixture, const char *game_source) {
    fixture->config.game =
        strncpy(game_directory, get_fixture_path(fixture, "game"), sizeof game_directory - 1);
    mkdir(game_directory, 0700);
    write_text(fixture, "secret.lua", "return { 'hidden' }");
    write_text(fixture, "game/game.lua", game_source);
    require(symlink("../secret.lua", get_fixture_path(fixture, "game/link.lua")) == 0);
    require(symlink("..", get_fixture_path(fixture, "game/parent")) == 0);
    setenv("XDG_DATA_HOME", fixture->directory, 1);
}

static const char GAME_SOURCE[] = "return { id = 'g', start = {}, screens = {} }";

/* Returns the error message if `source` fails, otherwise the printed output. */
static const char *eval_in_new_runtime(test_fixture *fixture, const char *source) {
    segue_runtime *runtime;
    fixture->log[0] = '\0';
    if (segue_create(&fixture->config, &runtime) != SEGUE_OK) return fixture->log;
    if (segue_eval(runtime, source) != SEGUE_OK || segue_step(runtime, 1) != SEGUE_OK)
        snprintf(fixture->log, sizeof fixture->log, "%s", segue_last_error(runtime));
    segue_destroy(runtime);
    return fixture->log;
}

static void confines_reads_to_the_game_directory(void **state) {
    test_fixture *fixture = *state;
    create_game_directory(fixture, GAME_SOURCE);
    char absolute_path[512], source[1024];
    const char *const paths[] = {
        "../secret.lua",
        "a/../../secret.lua",
        "..\\secret.lua",
        "link.lua",
        "parent/secret.lua",
        "C:\\secret.lua",
        strncpy(absolute_path, get_fixture_path(fixture, "secret.lua"), sizeof absolute_path - 1)};
    static const char *const READ_CALLS[] = {
        "segue.assets.data(path)",
        "segue.assets.texture(path)",
        "segue.assets.font(path, 9)",
        "segue.audio.play(path)",
        "segue.assets.add('a', { data = path })",
        "segue.screens.register('a', { script = path }) segue.screens.push('a')"};
    for (size_t path_index = 0; path_index < sizeof paths / sizeof *paths; path_index++) {
        for (size_t call_index = 0; call_index < sizeof READ_CALLS / sizeof *READ_CALLS;
             call_index++) {
            snprintf(source, sizeof source, "local path = [[%s]] %s", paths[path_index],
                     READ_CALLS[call_index]);
            eval_in_new_runtime(fixture, source);
            if (!strstr(fixture->log, "outside the game directory"))
                fail_msg("%s: %s", source, fixture->log);
        }
    }
    assert_contains(eval_in_new_runtime(fixture, "require('link')"),
                    "symlink to a path outside the game directory");
    assert_contains(eval_in_new_runtime(fixture, "require('parent.secret')"),
                    "symlink to a path outside the game directory");
    assert_null(strstr(eval_in_new_runtime(fixture, "require('parent.secrets')"), "did you mean"));

    fixture->config.grants = SEGUE_GRANT_LINKS;
    assert_string_equal(eval_in_new_runtime(fixture, "print(require('link')[1])"), "hidden\n");
    assert_contains(eval_in_new_runtime(fixture, "segue.assets.data('../secret.lua')"),
                    "is outside the game directory");
}

/* A script prefix that replaces string.find, which name validation uses. */
#define OVERRIDE_STRING_FIND                                                                       \
    "for _, methods in ipairs({ string, getmetatable('').__index }) do\n"                          \
    "  methods.find = function() return 1 end end\n"

static void confines_slot_and_id_to_the_save_directory(void **state) {
    test_fixture *fixture = *state;
    create_game_directory(fixture, GAME_SOURCE);
    assert_string_equal(
        eval_in_new_runtime(
            fixture, OVERRIDE_STRING_FIND
            "for _, slot in ipairs({ '../a', '/a', 'a/b', 'a\\\\b', '..', '.', '', 'a\\0' }) do\n"
            "  assert(not pcall(segue.save.write, slot, {}) and not pcall(segue.save.read, slot))\n"
            "end"),
        "");
    write_text(fixture, "game/game.lua",
               OVERRIDE_STRING_FIND "return { id = '../out', start = {}, screens = {} }");
    assert_contains(eval_in_new_runtime(fixture, ""), "a name of letters");
    write_text(fixture, "game/game.lua",
               "return setmetatable({ start = {}, screens = {} },\n"
               "  { __index = function(_, key) return key == 'id' and '../out' or nil end })");
    assert_contains(eval_in_new_runtime(fixture, ""), "a name of letters");
    write_text(fixture, "game/game.lua",
               "local readCount = 0 return setmetatable({ start = {}, screens = {} }, {\n"
               "  __index = function(_, key) readCount = readCount + (key == 'id' and 1 or 0)\n"
               "    return key == 'id' and readCount > 1 and '../out' or nil end })");
    assert_contains(eval_in_new_runtime(fixture, "segue.save.write('s', {})"),
                    "is not a valid save directory name");
    assert_int_not_equal(access(get_fixture_path(fixture, "out"), F_OK), 0);
}

static void enables_only_the_granted_capabilities(void **state) {
    test_fixture *fixture = *state;
    create_game_directory(fixture, GAME_SOURCE);
    static const char PRINT_CAPABILITIES[] =
        "local names = {}\n"
        "for name in ('io os debug package dofile loadfile'):gmatch('%S+') do\n"
        "  if _G[name] then names[#names + 1] = name end end\n"
        "if load(string.dump(function() end), 'c', 'b') then names[#names + 1] = 'bytecode' end\n"
        "print(table.concat(names, ' '))";
    static const struct {
        unsigned grants;
        const char *expected_output;
    } CASES[] = {{0, "\n"},
                 {SEGUE_GRANT_IO | SEGUE_GRANT_OS, "io os\n"},
                 {SEGUE_GRANT_DEBUG, "debug\n"},
                 {SEGUE_GRANT_NATIVE, "package dofile loadfile bytecode\n"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        fixture->config.grants = CASES[i].grants;
        assert_string_equal(eval_in_new_runtime(fixture, PRINT_CAPABILITIES),
                            CASES[i].expected_output);
    }
    fixture->config.grants = 0;
    write_text(fixture, "game/compiled.lua", "\x1BLuaT");
    assert_contains(eval_in_new_runtime(fixture, "require('compiled')"),
                    "cannot load precompiled Lua bytecode");
    assert_contains(eval_in_new_runtime(fixture, "require('native')"),
                    "file 'native.lua' not found");
}

int main() {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(confines_reads_to_the_game_directory),
                                       FIXTURE_TEST(confines_slot_and_id_to_the_save_directory),
                                       FIXTURE_TEST(enables_only_the_granted_capabilities)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
