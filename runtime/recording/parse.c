/* Parses the text of a recording. */
#include "runtime/recording/format.h"

#include "runtime/input/buttons.h"
#include "runtime/input/input.h"
#include "runtime/view/viewport.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* More than four years at 60 ticks per second. */
constexpr int64_t MAX_TICK = (int64_t)1 << 33;

/* Parses one line, and decodes its tokens in place. After a syntax error, the read functions return
 * safe default values. */
typedef struct line_parser {
    char *cursor;
    size_t token_length;  /* of the last token */
    const char *expected; /* describes the first syntax error, or is NULL */
    const char *actual;   /* the token that caused the error, or NULL */
    char range_text[80];  /* holds `expected` for an integer that is out of range */
} line_parser;

static void check_syntax(line_parser *parser, bool is_valid, const char *expected,
                         const char *actual) {
    if (is_valid || parser->expected) return;
    parser->expected = expected;
    parser->actual = actual;
}

static bool has_more_tokens(line_parser *parser) {
    parser->cursor += strspn(parser->cursor, " \t\r");
    return *parser->cursor != '\0';
}

static char *read_quoted_token(line_parser *parser) {
    char *token = ++parser->cursor, *output = token;
    while (*parser->cursor && *parser->cursor != '"') {
        bool is_escape = parser->cursor[0] == '\\' && isxdigit((unsigned char)parser->cursor[1]) &&
                         isxdigit((unsigned char)parser->cursor[2]);
        check_syntax(parser, is_escape || parser->cursor[0] != '\\',
                     "two hexadecimal digits after a backslash", nullptr);
        *output++ = (char)(is_escape ? strtol((char[]){parser->cursor[1], parser->cursor[2], '\0'},
                                              nullptr, 16)
                                     : parser->cursor[0]);
        parser->cursor += is_escape ? 3 : 1;
    }
    check_syntax(parser, *parser->cursor == '"', "a closing quote", nullptr);
    parser->token_length = (size_t)(output - token);
    return token;
}

static const char *read_token(line_parser *parser) {
    check_syntax(parser, has_more_tokens(parser), "another token on this line", nullptr);
    char *token = parser->cursor;
    if (*token == '"')
        token = read_quoted_token(parser);
    else
        parser->cursor += parser->token_length = strcspn(token, " \t\r");
    if (*parser->cursor) parser->cursor++;
    token[parser->token_length] = '\0';
    return token;
}

static int64_t read_integer(line_parser *parser, int base, int64_t minimum, int64_t maximum) {
    const char *token = read_token(parser);
    char *end;
    errno = 0;
    int64_t value = strtoll(token, &end, base);
    check_syntax(parser, end != token && !*end, "an integer", token);
    if (!parser->expected && (errno != 0 || value < minimum || value > maximum)) {
        snprintf(parser->range_text, sizeof parser->range_text,
                 base == 16 ? "a hexadecimal integer from %" PRIx64 " to %" PRIx64
                            : "an integer from %" PRId64 " to %" PRId64,
                 minimum, maximum);
        check_syntax(parser, false, parser->range_text, token);
    }
    return parser->expected ? minimum : value;
}

static float read_decimal(line_parser *parser) {
    static const char DIGITS[] = "0123456789";
    const char *token = read_token(parser), *integer_part = token + (*token == '-');
    size_t integer_digits = strspn(integer_part, DIGITS);
    const char *fraction = integer_part + integer_digits + (integer_part[integer_digits] == '.');
    size_t fraction_digits = strspn(fraction, DIGITS);
    check_syntax(parser,
                 integer_digits >= 1 && integer_digits <= 7 && fraction_digits <= 3 &&
                     !fraction[fraction_digits],
                 "a decimal number with 1 to 7 integer digits and at most 3 fraction digits",
                 token);
    if (parser->expected) return 0;
    int64_t thousandths = strtoll(integer_part, nullptr, 10);
    for (size_t i = 0; i < 3; i++)
        thousandths = thousandths * 10 + (i < fraction_digits ? fraction[i] - '0' : 0);
    return seg_from_thousandths(*token == '-' ? -thousandths : thousandths);
}

static int find_keyword(const char *const *keywords, const char *token) {
    for (int i = 0; token[0] && keywords[i]; i++)
        if (strcmp(keywords[i], token) == 0) return i;
    return -1;
}

static void read_event(line_parser *parser, segue_event *event) {
    if (seg_get_event_fields(event) & SEG_EVENT_HAS_CODE) {
        const char *name = read_token(parser);
        event->code = event->type == SEGUE_EVENT_PAD_AXIS ? find_keyword(SEG_AXIS_NAMES, name)
                                                          : seg_find_button_code(name);
        check_syntax(parser, event->code >= 0,
                     event->type == SEGUE_EVENT_PAD_AXIS ? "an axis name" : "a button name", name);
    }
    unsigned fields = seg_get_event_fields(event);
    if (fields & SEG_EVENT_HAS_DEVICE)
        event->device = read_integer(parser, 10, INT64_MIN, INT64_MAX);
    if (fields & SEG_EVENT_HAS_X) event->x = read_decimal(parser);
    if (fields & SEG_EVENT_HAS_Y) event->y = read_decimal(parser);
    if (!(fields & SEG_EVENT_HAS_TEXT)) return;
    const char *text = read_token(parser);
    static_assert(sizeof event->text == 32, "the error message states the limit");
    check_syntax(parser, parser->token_length < sizeof event->text,
                 "event text of at most 31 bytes", text);
    if (!parser->expected) memcpy(event->text, text, parser->token_length);
}

static void read_fields(line_parser *parser, seg_recording_entry *entry) {
    if (entry->type == SEG_ENTRY_VALUE || entry->type == SEG_ENTRY_CHECKPOINT)
        entry->name = read_token(parser);
    switch (entry->type) {
    case SEG_ENTRY_EVENT: read_event(parser, &entry->event); break;
    case SEG_ENTRY_RESIZE:
        for (int i = 0; i < 2; i++)
            entry->numbers[i] = read_integer(parser, 10, 1, SEG_MAX_FRAMEBUFFER_DIMENSION);
        break;
    case SEG_ENTRY_INSETS:
        for (int i = 0; i < 4; i++)
            entry->numbers[i] = read_integer(parser, 10, 0, SEG_MAX_FRAMEBUFFER_DIMENSION);
        break;
    case SEG_ENTRY_FULLSCREEN: entry->numbers[0] = read_integer(parser, 10, 0, 1); break;
    case SEG_ENTRY_RESTART: entry->numbers[0] = read_integer(parser, 10, 0, INT32_MAX); break;
    case SEG_ENTRY_DRAW:
        entry->numbers[0] = read_integer(parser, 10, 0, 1000);
        entry->numbers[1] = read_integer(parser, 10, 1, MAX_TICK);
        break;
    case SEG_ENTRY_CHECKPOINT: entry->numbers[0] = read_integer(parser, 16, 0, UINT32_MAX); break;
    case SEG_ENTRY_VALUE:
    case SEG_ENTRY_RELOAD:
    case SEG_ENTRY_HOST_COMMAND:
    case SEG_ENTRY_EVAL:
        entry->text = read_token(parser);
        entry->text_length = parser->token_length;
        break;
    default: break;
    }
}

static void read_header_field(line_parser *parser, seg_recording_header *header) {
    enum { GAME, SEED, LOCALE, SIZE, EMBEDDED, START };
    static const char *const HEADER_KEYWORDS[] = {"game",     "seed",  "locale", "size",
                                                  "embedded", "start", nullptr};
    const char *keyword = read_token(parser);
    switch (find_keyword(HEADER_KEYWORDS, keyword)) {
    case GAME: header->game_id = read_token(parser); break;
    case SEED: header->seed = (uint64_t)read_integer(parser, 10, INT64_MIN, INT64_MAX); break;
    case LOCALE: header->locale = read_token(parser); break;
    case SIZE:
        header->width = (int)read_integer(parser, 10, 1, SEG_MAX_FRAMEBUFFER_DIMENSION);
        header->height = (int)read_integer(parser, 10, 1, SEG_MAX_FRAMEBUFFER_DIMENSION);
        break;
    case EMBEDDED: header->is_embedded = true; break;
    case START: header->start_screen = read_token(parser); break;
    default: check_syntax(parser, false, "a header keyword or a tick number", keyword); break;
    }
}

static const seg_recording_entry *get_last_entry(const seg_recording *recording) {
    static const seg_recording_entry EMPTY_ENTRY = {};
    return recording->entries.count ? &recording->entries.items[recording->entries.count - 1]
                                    : &EMPTY_ENTRY;
}

static bool read_entries(seg_env *env, line_parser *parser, seg_recording *recording,
                         int line_number) {
    const char *tick_token = parser->cursor;
    seg_recording_entry entry = {.line_number = line_number,
                                 .tick = (uint64_t)read_integer(parser, 10, 0, MAX_TICK)};
    const char *token = read_token(parser);
    int event_type = find_keyword(SEG_EVENT_KEYWORDS, token),
        type = event_type >= 0 ? SEG_ENTRY_EVENT : find_keyword(SEG_ENTRY_KEYWORDS, token);
    const seg_recording_entry *last_entry = get_last_entry(recording);
    check_syntax(parser, type >= 0, "a known entry type", token);
    check_syntax(parser, last_entry->type != SEG_ENTRY_END, "no entries after `done`", token);
    /* Host commands issued after the last tick precede the end entry, with the next tick's
     * number. */
    check_syntax(parser, entry.tick + (type == SEG_ENTRY_END) >= last_entry->tick,
                 "tick numbers in ascending order", tick_token);
    if (parser->expected) return true;
    entry.type = (seg_recording_entry_type)type;
    if (event_type >= 0) entry.event.type = (segue_event_type)event_type;
    do {
        read_fields(parser, &entry);
        if (!SEG_ARRAY_APPEND(env, recording->entries, entry)) return false;
    } while (entry.type == SEG_ENTRY_CHECKPOINT && !parser->expected && has_more_tokens(parser));
    return true;
}

static bool fail_truncated(seg_env *env, const char *source_name, int line_number) {
    return seg_fail(env, "%s:%d: the recording is truncated: the `done` entry is missing",
                    source_name, line_number);
}

static bool fail_syntax(seg_env *env, const char *source_name, int line_number,
                        const line_parser *parser) {
    seg_fail(env, "%s:%d: invalid recording: expected %s", source_name, line_number,
             parser->expected);
    if (parser->actual) seg_fail(env, "%s, got '%.40s'", env->error, parser->actual);
    return false;
}

static bool read_lines(seg_env *env, seg_recording *recording, const char *source_name, char *text,
                       const char *text_end) {
    int line_number = 1;
    for (char *line_end;
         (line_end = memchr(text, '\n', (size_t)(text_end - text))) || text < text_end;
         text = line_end + 1) {
        line_number++;
        if (!line_end) line_end = text + (text_end - text);
        *line_end = '\0';
        line_parser parser = {.cursor = text};
        if (has_more_tokens(&parser) && *parser.cursor != '#') {
            if (!isdigit((unsigned char)*parser.cursor) && recording->entries.count == 0)
                read_header_field(&parser, &recording->header);
            else if (!read_entries(env, &parser, recording, line_number))
                return false;
            bool has_extra_token = has_more_tokens(&parser);
            check_syntax(&parser, !has_extra_token, "the end of the line", parser.cursor);
        }
        if (line_end == text_end &&
            (parser.expected || get_last_entry(recording)->type != SEG_ENTRY_END))
            return fail_truncated(env, source_name, line_number);
        if (parser.expected) return fail_syntax(env, source_name, line_number, &parser);
        if (line_end == text_end) break;
    }
    return get_last_entry(recording)->type == SEG_ENTRY_END ||
           fail_truncated(env, source_name, line_number);
}

bool seg_recording_parse(seg_env *env, seg_recording *recording, const char *source_name,
                         const char *text, size_t size) {
    *recording = (seg_recording){.header = {.game_id = "", .locale = "en"}};
    if (size > SEG_MAX_RECORDING_SIZE)
        return seg_fail(env, "%s: the recording of %zu bytes exceeds the limit of %d MiB",
                        source_name, size, SEG_MAX_RECORDING_SIZE >> 20);
    text = seg_skip_byte_order_mark(text, &size);
    size_t magic_length = sizeof SEG_RECORDING_MAGIC - 1;
    if (size <= magic_length || memcmp(text, SEG_RECORDING_MAGIC, magic_length) != 0)
        return seg_fail(
            env, "%s:1: not a Segue recording; create a recording with `segue run --record FILE`",
            source_name);

    char *copy = recording->string_storage = seg_alloc(env, size + 1);
    if (!copy) return false;
    memcpy(copy, text, size);
    long version = strtol(copy + magic_length, nullptr, 10);
    if (version != SEG_RECORDING_VERSION)
        return seg_fail(env, "%s:1: unsupported recording format version %ld, expected %d; %s",
                        source_name, version, SEG_RECORDING_VERSION,
                        version > 0 ? "use a newer version of Segue" : "the file is corrupt");
    char *second_line = memchr(copy, '\n', size);
    return second_line ? read_lines(env, recording, source_name, second_line + 1, copy + size)
                       : fail_truncated(env, source_name, 1);
}

void seg_recording_release(seg_env *env, seg_recording *recording) {
    SEG_ARRAY_RELEASE(env, recording->entries);
    seg_free(env, recording->string_storage);
    recording->string_storage = nullptr;
}
