/* The audio-thread state of one voice: decodes and resamples its sound, and adds it to the mix. */
#ifndef SEG_AUDIO_PLAYBACK_H
#define SEG_AUDIO_PLAYBACK_H

#include "runtime/sound/sound.h"

#include <samplerate.h>

constexpr int SEG_BLOCK_FRAMES = 256;

typedef struct seg_playback {
    /* The game thread may write these fields at any time. */
    _Atomic float target_gains[SEG_CHANNEL_COUNT], pitch;
    _Atomic bool is_stopping;

    _Atomic bool has_ended;
    seg_sound_reader reader;
    bool is_looping, has_started;
    SRC_STATE *resampler;           /* NULL until the source and output rates first differ */
    float gains[SEG_CHANNEL_COUNT]; /* at the end of the last block */
    float resampler_input[SEG_BLOCK_FRAMES * SEG_CHANNEL_COUNT];
} seg_playback;

[[nodiscard]] seg_playback *seg_playback_new(seg_env *env, const seg_sound *sound, const char *path,
                                             bool is_looping);
void seg_playback_free(seg_env *env, seg_playback *playback);

/* Adds `frame_count` frames, at most SEG_BLOCK_FRAMES, to `mix_buffer`. Ramps `gains` linearly to
 * `target_gains` over the block, because a discontinuity would be audible as a click. */
void seg_playback_mix(seg_playback *playback, float *mix_buffer, size_t frame_count,
                      int sample_rate);

#endif
