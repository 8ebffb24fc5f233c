/* Serializes the header and the entries of a recording. */
#include "runtime/recording/format.h"

#include "runtime/input/input.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

const char *const SEG_EVENT_KEYWORDS[] = {"down",  "repeat", "up",    "mouse",     "wheel",
                                          "began", "moved",  "ended", "cancelled", "text",
                                          "plug",  "unplug", "axis",  "blur",      nullptr};

/* No other keyword starts with "done", so a truncated line cannot be parsed as the end entry. */
const char *const SEG_ENTRY_KEYWORDS[] = {"",       "resize",  "insets", "fullscreen", "lowMemory",
                                          "reload", "restart", "host",   "eval",       "value",
                                          "check",  "draw",    "done",   nullptr};

unsigned seg_get_event_fields(const segue_event *event) {
    switch (event->type) {
    case SEGUE_EVENT_BUTTON_DOWN:
    case SEGUE_EVENT_BUTTON_REPEAT:
    case SEGUE_EVENT_BUTTON_UP:
        return SEG_EVENT_HAS_CODE | (seg_is_pad_button(event->code) ? SEG_EVENT_HAS_DEVICE : 0);
    case SEGUE_EVENT_MOUSE_MOVED:
    case SEGUE_EVENT_WHEEL: return SEG_EVENT_HAS_X | SEG_EVENT_HAS_Y;
    case SEGUE_EVENT_TOUCH_BEGAN:
    case SEGUE_EVENT_TOUCH_MOVED:
    case SEGUE_EVENT_TOUCH_ENDED: return SEG_EVENT_HAS_DEVICE | SEG_EVENT_HAS_X | SEG_EVENT_HAS_Y;
    case SEGUE_EVENT_TEXT: return SEG_EVENT_HAS_TEXT;
    case SEGUE_EVENT_PAD_AXIS: return SEG_EVENT_HAS_CODE | SEG_EVENT_HAS_DEVICE | SEG_EVENT_HAS_X;
    case SEGUE_EVENT_FOCUS_LOST: return 0;
    default: return SEG_EVENT_HAS_DEVICE;
    }
}

typedef struct text_writer {
    seg_env *env;
    seg_text_buffer *buffer;
    bool ok;
} text_writer;

static void write_bytes(text_writer *writer, const char *bytes, size_t size) {
    writer->ok = writer->ok && SEG_ARRAY_RESERVE(writer->env, *writer->buffer, size);
    if (!writer->ok || size == 0) return;
    memcpy(writer->buffer->items + writer->buffer->count, bytes, size);
    writer->buffer->count += size;
}

SEG_PRINTF(2) static void write_formatted(text_writer *writer, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_bytes(writer, text, strlen(text));
}

static bool needs_escape(char c) { return (unsigned char)c < ' ' || c == '"' || c == '\\'; }

/* Quotes `text` only if it is empty, or contains a space or a character that needs an escape. */
static void write_token(text_writer *writer, const char *text, size_t length) {
    bool is_unquoted = length > 0;
    for (size_t i = 0; i < length; i++) is_unquoted &= text[i] != ' ' && !needs_escape(text[i]);
    write_formatted(writer, is_unquoted ? " " : " \"");
    for (size_t i = 0; i < length; i++) {
        if (needs_escape(text[i]))
            write_formatted(writer, "\\%02x", (unsigned char)text[i]);
        else
            write_bytes(writer, &text[i], 1);
    }
    if (!is_unquoted) write_formatted(writer, "\"");
}

static void write_string(text_writer *writer, const char *string) {
    write_token(writer, string, strlen(string));
}

/* Formats `value` from integers, so that the output does not depend on the C locale. */
static void write_decimal(text_writer *writer, float value) {
    int64_t thousandths = seg_to_thousandths(value),
            magnitude = thousandths < 0 ? -thousandths : thousandths;
    int fraction = (int)(magnitude % 1000), digit_count = 3;
    for (; digit_count > 0 && fraction % 10 == 0; digit_count--) fraction /= 10;
    write_formatted(writer, " %s%" PRId64, thousandths < 0 ? "-" : "", magnitude / 1000);
    if (digit_count > 0) write_formatted(writer, ".%0*d", digit_count, fraction);
}

static void write_event(text_writer *writer, const segue_event *event) {
    unsigned fields = seg_get_event_fields(event);
    write_string(writer, SEG_EVENT_KEYWORDS[event->type]);
    if (fields & SEG_EVENT_HAS_CODE)
        write_string(writer, event->type == SEGUE_EVENT_PAD_AXIS
                                 ? SEG_AXIS_NAMES[event->code]
                                 : seg_get_button_name(event->code));
    if (fields & SEG_EVENT_HAS_DEVICE) write_formatted(writer, " %" PRId64, event->device);
    if (fields & SEG_EVENT_HAS_X) write_decimal(writer, event->x);
    if (fields & SEG_EVENT_HAS_Y) write_decimal(writer, event->y);
    if (fields & SEG_EVENT_HAS_TEXT) write_string(writer, event->text);
}

static void write_named_hash(text_writer *writer, const seg_recording_entry *entry) {
    write_string(writer, entry->name);
    write_formatted(writer, " %08" PRIx64, (uint64_t)entry->numbers[0]);
}

bool seg_recording_write_header(seg_env *env, seg_text_buffer *buffer,
                                const seg_recording_header *header) {
    text_writer writer = {env, buffer, true};
    write_formatted(&writer, SEG_RECORDING_MAGIC "%d\ngame", SEG_RECORDING_VERSION);
    write_string(&writer, header->game_id);
    write_formatted(&writer, "\nseed %" PRId64 "\nlocale", (int64_t)header->seed);
    write_string(&writer, header->locale);
    if (header->width > 0) write_formatted(&writer, "\nsize %d %d", header->width, header->height);
    if (header->is_embedded) write_formatted(&writer, "\nembedded");
    if (header->start_screen) {
        write_formatted(&writer, "\nstart");
        write_string(&writer, header->start_screen);
    }
    write_formatted(&writer, "\n");
    return writer.ok;
}

bool seg_recording_write_entry(seg_env *env, seg_text_buffer *buffer,
                               const seg_recording_entry *entry) {
    text_writer writer = {env, buffer, true};
    write_formatted(&writer, "%" PRIu64, entry->tick);
    if (entry->type != SEG_ENTRY_EVENT) write_string(&writer, SEG_ENTRY_KEYWORDS[entry->type]);
    switch (entry->type) {
    case SEG_ENTRY_EVENT: write_event(&writer, &entry->event); break;
    case SEG_ENTRY_DRAW:
    case SEG_ENTRY_RESIZE:
        write_formatted(&writer, " %" PRId64 " %" PRId64, entry->numbers[0], entry->numbers[1]);
        break;
    case SEG_ENTRY_INSETS:
        for (int i = 0; i < 4; i++) write_formatted(&writer, " %" PRId64, entry->numbers[i]);
        break;
    case SEG_ENTRY_FULLSCREEN:
    case SEG_ENTRY_RESTART: write_formatted(&writer, " %" PRId64, entry->numbers[0]); break;
    case SEG_ENTRY_VALUE:
        write_string(&writer, entry->name);
        write_token(&writer, entry->text, entry->text_length);
        break;
    case SEG_ENTRY_RELOAD:
    case SEG_ENTRY_HOST_COMMAND:
    case SEG_ENTRY_EVAL: write_token(&writer, entry->text, entry->text_length); break;
    case SEG_ENTRY_CHECKPOINT: write_named_hash(&writer, entry); break;
    default: break;
    }
    write_formatted(&writer, "\n");
    return writer.ok;
}

bool seg_recording_extend_checkpoint(seg_env *env, seg_text_buffer *buffer,
                                     const seg_recording_entry *entry) {
    text_writer writer = {env, buffer, true};
    buffer->count--;
    write_named_hash(&writer, entry);
    write_formatted(&writer, "\n");
    return writer.ok;
}
