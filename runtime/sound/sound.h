/* A WAV, Ogg, FLAC or MP3 file, and readers of its samples as stereo floats. */
#ifndef SEG_SOUND_SOUND_H
#define SEG_SOUND_SOUND_H

#include "runtime/files/files.h"

#include <sndfile.h>

constexpr int SEG_CHANNEL_COUNT = 2;
constexpr int SEG_MIN_SAMPLE_RATE = 4000;
constexpr int SEG_MAX_SAMPLE_RATE = 384000;

/* Immutable sample data. It is reference-counted, so that open readers survive a reload. */
typedef struct seg_sound_data {
    size_t reference_count;
    SF_INFO info;
    seg_bytes file;         /* encoded contents of a long sound, which is streamed */
    float *decoded_samples; /* samples of a short sound */
} seg_sound_data;

typedef struct seg_sound {
    seg_sound_data *data; /* NULL while the sound is unloaded */
    int64_t frame_count;
    int sample_rate, channel_count;
} seg_sound;

/* Leaves `sound` unchanged on failure. */
[[nodiscard]] bool seg_sound_load(const seg_files *files, const char *path, seg_sound *sound);
void seg_sound_unload(seg_env *env, seg_sound *sound);
size_t seg_sound_get_size_bytes(const seg_sound *sound);

static inline double seg_sound_get_duration(const seg_sound *sound) {
    return (double)sound->frame_count / sound->sample_rate;
}

/* Must not be moved while open. Only seg_sound_reader_read may be called on another thread. */
typedef struct seg_sound_reader {
    seg_sound_data *data;
    SNDFILE *stream; /* NULL if the sound was decoded on load */
    int64_t byte_offset, frame_index;
} seg_sound_reader;

/* `path` identifies `sound` in the error message. */
[[nodiscard]] bool seg_sound_reader_open(seg_env *env, seg_sound_reader *reader,
                                         const seg_sound *sound, const char *path);
void seg_sound_reader_close(seg_env *env, seg_sound_reader *reader);

/* Returns the number of frames read. With `is_looping`, wraps to the first frame without a gap. */
size_t seg_sound_reader_read(seg_sound_reader *reader, float *samples, size_t frame_count,
                             bool is_looping);

#endif
