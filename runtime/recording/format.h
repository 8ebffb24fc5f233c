/* Writes and parses the text format of recordings, specified in docs/recordings.md. */
#ifndef SEG_RECORDING_FORMAT_H
#define SEG_RECORDING_FORMAT_H

#include "runtime/base/memory.h"

#include <segue/input.h>

#define SEG_RECORDING_MAGIC "segue recording "

constexpr int SEG_RECORDING_VERSION = 1;
constexpr int SEG_MAX_RECORDING_SIZE = 256 << 20;

/* The initial conditions of a run. */
typedef struct seg_recording_header {
    const char *game_id, *locale;
    const char *start_screen; /* NULL for the game's default start screen */
    uint64_t seed;
    int width, height;
    bool is_embedded;
} seg_recording_header;

typedef enum seg_recording_entry_type {
    SEG_ENTRY_EVENT,
    SEG_ENTRY_RESIZE,     /* numbers: the width and height */
    SEG_ENTRY_INSETS,     /* numbers: left, top, right and bottom */
    SEG_ENTRY_FULLSCREEN, /* numbers: 0 or 1 */
    SEG_ENTRY_LOW_MEMORY,
    SEG_ENTRY_RELOAD,       /* text: the path; informational only */
    SEG_ENTRY_RESTART,      /* numbers: the index of the screen */
    SEG_ENTRY_HOST_COMMAND, /* text: a host command, in the format of scripts/core/host.lua */
    SEG_ENTRY_EVAL,         /* text */
    SEG_ENTRY_VALUE,        /* name, text: an external input that a script received */
    SEG_ENTRY_CHECKPOINT,   /* name, numbers: a hash. A checkpoint's hashes share a line */
    SEG_ENTRY_DRAW, /* numbers: the alpha in thousandths, and the number of the failed frame */
    SEG_ENTRY_END
} seg_recording_entry_type;

/* Entry types up to SEG_ENTRY_EVAL apply before their tick, SEG_ENTRY_VALUE during it, and the
 * remaining types after it. */
typedef struct seg_recording_entry {
    seg_recording_entry_type type;
    int line_number;
    uint64_t tick;
    union {
        segue_event event;
        struct {
            const char *name, *text;
            size_t text_length;
            int64_t numbers[4];
        };
    };
} seg_recording_entry;

typedef struct seg_recording {
    seg_recording_header header;
    SEG_ARRAY(seg_recording_entry) entries; /* the last entry is SEG_ENTRY_END */
    char *string_storage;                   /* owns the strings of `header` and `entries` */
} seg_recording;

typedef SEG_ARRAY(char) seg_text_buffer;

/* Flags for the fields of an event that are serialized, in this order. */
constexpr int SEG_EVENT_HAS_CODE = 1;
constexpr int SEG_EVENT_HAS_DEVICE = 2;
constexpr int SEG_EVENT_HAS_X = 4;
constexpr int SEG_EVENT_HAS_Y = 8;
constexpr int SEG_EVENT_HAS_TEXT = 16;

constexpr int SEG_EVENT_TYPE_COUNT = SEGUE_EVENT_FOCUS_LOST + 1;

/* Both arrays are NULL-terminated. The keyword of SEG_ENTRY_EVENT is empty, because such an entry
 * uses its event's keyword. */
extern const char *const SEG_EVENT_KEYWORDS[SEG_EVENT_TYPE_COUNT + 1];
extern const char *const SEG_ENTRY_KEYWORDS[SEG_ENTRY_END + 2];

/* Returns SEG_EVENT_HAS_* flags. For a button event, they depend on event->code as well as the
 * type. */
unsigned seg_get_event_fields(const segue_event *event);

[[nodiscard]] bool seg_recording_write_header(seg_env *env, seg_text_buffer *buffer,
                                              const seg_recording_header *header);
[[nodiscard]] bool seg_recording_write_entry(seg_env *env, seg_text_buffer *buffer,
                                             const seg_recording_entry *entry);

/* Appends the name and hash of `entry` to the checkpoint line that was written last. */
[[nodiscard]] bool seg_recording_extend_checkpoint(seg_env *env, seg_text_buffer *buffer,
                                                   const seg_recording_entry *entry);

/* Fails unless `text` is a complete recording of a supported version. `source_name` prefixes error
 * messages. */
[[nodiscard]] bool seg_recording_parse(seg_env *env, seg_recording *recording,
                                       const char *source_name, const char *text, size_t size);
void seg_recording_release(seg_env *env, seg_recording *recording);

#endif
