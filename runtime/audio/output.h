/* The list of playbacks that the host's audio thread mixes. Mixing never waits for a rendered
 * frame, so a slow frame causes no underrun. */
#ifndef SEG_AUDIO_OUTPUT_H
#define SEG_AUDIO_OUTPUT_H

#include "runtime/audio/playback.h"
#include "runtime/platform/mutex.h"

constexpr int SEG_MAX_VOICES = 64;

typedef struct seg_audio_output {
    seg_mutex mutex; /* guards `playbacks`; held while one block is mixed */
    seg_playback *playbacks[SEG_MAX_VOICES];
    size_t playback_count;
    _Atomic bool has_been_read; /* the host has requested samples */
} seg_audio_output;

void seg_audio_output_add(seg_audio_output *output, seg_playback *playback);
void seg_audio_output_remove(seg_audio_output *output, const seg_playback *playback);

/* Fills `samples` with interleaved stereo. May be called on any thread, but not concurrently. */
void seg_audio_output_read(seg_audio_output *output, float *samples, size_t frame_count,
                           int sample_rate);

#endif
