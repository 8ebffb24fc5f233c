/* Generates a game.lua from the input, then a sequence of screen stack operations. For any input,
 * each loaded screen must be unloaded exactly once, and at most one screen may have focus. */
#include "target.h"

#include <segue/host.h>
#include <segue/reload.h>
#include <stdio.h>
#include <string.h>

typedef struct game_generator {
    const uint8_t *cursor, *end;
    char source[16384];
} game_generator;

static size_t consume_choice(game_generator *generator, size_t choice_count) {
    return generator->cursor < generator->end ? *generator->cursor++ % choice_count : 0;
}

#define CONSUME_ELEMENT(generator, list)                                                           \
    (list)[consume_choice(generator, sizeof(list) / sizeof *(list))]

static const char *const SCREEN_NAMES[] = {"a", "b", "c", "d", "e"};
static const char *const EVENT_NAMES[] = {"x", "y", "z"};

/* Template placeholders: $N is a screen name, $T a transition, $R a route, and $K fields of a
 * screen definition. */
static const char *const TRANSITIONS[] = {"'none'",
                                          "'fade'",
                                          "'crossFade'",
                                          "{ kind = 'slideLeft', on = 0.05 }",
                                          "{ on = 0, off = 0.04 }",
                                          "{ on = 0.03, off = 0 }"};
static const char *const ROUTES[] = {"{ push = $N }",
                                     "{ replace = $N, transition = $T }",
                                     "{ pop = true }",
                                     "{ popTo = $N, params = { $N } }",
                                     "{ reset = { $N, $N }, transition = $T }",
                                     "{ reset = {} }",
                                     "{ quit = true }"};
static const char *const SCREEN_FIELDS[] = {"",
                                            "kind = 'popup', dim = 0.3,",
                                            "kind = 'popup', passInput = true,",
                                            "kind = 'overlay', input = true,",
                                            "kind = 'overlay', persistent = true,",
                                            "kind = 'backdrop',",
                                            "update = 'always', $K",
                                            "overlays = { 'e' }, $K",
                                            "transition = $T, $K",
                                            "on = { x = $R, y = $R }, $K"};
static const char *const INVALID_VALUES[] = {
    "nil",        "false", "0 / 0",  "-1",
    "1e300",      "''",    "'a\\0'", "'../a.lua'",
    "{}",         "type",  "{ {} }", "{ [2] = $N }",
    "{ $N, $T }", "$R",    "_G",     "setmetatable({}, { __index = function() return $N end })"};
#define SCREEN_TEMPLATE(name) name " = { script = 'a.lua', $K },\n"
static const char GAME_TEMPLATE[] =
    "return { start = { $N, $N }, fallback = 'a', transition = $T,\n"
    "on = { x = $R, y = $R, z = $R }, screens = { a = { script = 'a.lua' },\n" SCREEN_TEMPLATE("b")
        SCREEN_TEMPLATE("c") SCREEN_TEMPLATE("d") "e = { script = 'a.lua', kind = 'overlay' } } }";

static void append_source(game_generator *generator, const char *text, size_t length) {
    size_t source_length = strlen(generator->source);
    snprintf(generator->source + source_length, sizeof generator->source - source_length, "%.*s",
             (int)length, text);
}

static void expand_template(game_generator *generator, const char *template_text) {
    for (const char *placeholder; (placeholder = strchr(template_text, '$'));
         template_text = placeholder + 2) {
        append_source(generator, template_text, (size_t)(placeholder - template_text));
        char name[8];
        snprintf(name, sizeof name, "'%s'", CONSUME_ELEMENT(generator, SCREEN_NAMES));
        if (placeholder[1] == 'K')
            expand_template(generator, CONSUME_ELEMENT(generator, SCREEN_FIELDS));
        else if (consume_choice(generator, 64) == 63)
            expand_template(generator, CONSUME_ELEMENT(generator, INVALID_VALUES));
        else if (placeholder[1] == 'N')
            expand_template(generator, name);
        else
            expand_template(generator, placeholder[1] == 'T'
                                           ? CONSUME_ELEMENT(generator, TRANSITIONS)
                                           : CONSUME_ELEMENT(generator, ROUTES));
    }
    append_source(generator, template_text, strlen(template_text));
}

/* `params.trigger` names the callback in which the screen emits an event. */
static const char SCREEN_SCRIPT[] =
    "local Screen = {}\n"
    "for name, marker in pairs({ load = '+', unload = '-', focus = '(', blur = ')',\n"
    "                            result = '', update = '' }) do\n"
    "  Screen[name] = function(self, params)\n"
    "    if name == 'load' then self.trigger = params.trigger end\n"
    "    if name == 'load' or name == 'unload' then\n"
    "      assert(self.isLoaded ~= (marker == '+'), '!')\n"
    "    end\n"
    "    self.isLoaded = name ~= 'unload'\n"
    "    print(marker)\n"
    "    if name == self.trigger then self.screen:emit('x') end\n"
    "  end\n"
    "end\n"
    "return Screen";

typedef struct callback_counts {
    int loaded_count, focused_count;
    bool has_script_error; /* if `load` fails, `unload` is not called */
} callback_counts;

static void on_log_message(void *user, segue_log_level level, const char *message) {
    callback_counts *counts = user;
    assert_invariant(!strstr(message, ": !"), "a screen was loaded or unloaded twice");
    assert_invariant(!strstr(message, "bad argument"), message);
    counts->has_script_error |= strncmp(message, "a.lua:", 6) == 0;
    if (level != SEGUE_LOG_PRINT) return;
    counts->loaded_count += (*message == '+') - (*message == '-');
    counts->focused_count += (*message == '(') - (*message == ')');
    assert_invariant(counts->focused_count == 0 || counts->focused_count == 1,
                     "focus and blur calls are unbalanced");
}

static void generate_game(game_generator *generator, memory_file *file) {
    generator->source[0] = '\0';
    expand_template(generator, GAME_TEMPLATE);
    *file = (memory_file){"game.lua", generator->source, strlen(generator->source)};
}

static void run_operation(segue_runtime *runtime, game_generator *generator, memory_file *game) {
    static const char *const CALLBACK_NAMES[] = {"",     "load",   "unload", "focus",
                                                 "blur", "result", "update"};
    segue_value param_entries[] = {segue_string("trigger"),
                                   segue_string(CONSUME_ELEMENT(generator, CALLBACK_NAMES))},
                params = segue_map(param_entries, 1);
    const char *name = CONSUME_ELEMENT(generator, SCREEN_NAMES);
    segue_screen_id screen = segue_screen_at(runtime, (int)consume_choice(generator, 6));
    bool is_changed;
    switch (consume_choice(generator, 16)) {
    case 0: segue_push(runtime, name, &params, nullptr); break;
    case 1: segue_replace(runtime, name, &params, nullptr); break;
    case 2: segue_pop(runtime, &params, nullptr); break;
    case 3: segue_pop_to(runtime, name, nullptr, nullptr); break;
    case 4: segue_reset(runtime, name, &params, nullptr); break;
    case 5: segue_emit(runtime, screen, CONSUME_ELEMENT(generator, EVENT_NAMES), &params); break;
    case 6: segue_exit(runtime, screen, nullptr); break;
    case 7: segue_remove(runtime, screen); break;
    case 8: segue_restart_screen(runtime); break;
    case 9: segue_frame_changed(runtime, 64, 48, &is_changed); break;
    case 10:
        generate_game(generator, game);
        segue_reload(runtime, "game.lua");
        break;
    default: segue_step(runtime, 1 + (int)consume_choice(generator, 3)); break;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    game_generator generator = {data, data + size};
    memory_file game[] = {{}, TEXT_FILE("a.lua", SCREEN_SCRIPT), {}};
    generate_game(&generator, game);
    segue_store files = create_memory_store(game);
    callback_counts counts = {};
    segue_config config = create_fuzz_config(&files);
    config.script_seconds = config.load_seconds = 60;
    config.reload = true;
    config.embedded = consume_choice(&generator, 2);
    config.log = on_log_message;
    config.log_user = &counts;
    segue_runtime *runtime;
    if (segue_create(&config, &runtime) != SEGUE_OK) return 0;
    while (generator.cursor < generator.end) run_operation(runtime, &generator, game);
    segue_destroy(runtime);
    assert_invariant((counts.has_script_error || counts.loaded_count == 0) &&
                         counts.focused_count == 0,
                     "a screen was never unloaded");
    return 0;
}
