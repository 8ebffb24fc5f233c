#include "runtime/audio/playback.h"

#include "runtime/base/memory.h"

#include <math.h>

/* The maximum conversion ratio that libsamplerate supports. */
constexpr double MAX_RESAMPLE_RATIO = 256;

seg_playback *seg_playback_new(seg_env *env, const seg_sound *sound, const char *path,
                               bool is_looping) {
    seg_playback *playback = seg_alloc(env, sizeof *playback);
    if (!playback) return nullptr;
    playback->is_looping = is_looping;
    if (seg_sound_reader_open(env, &playback->reader, sound, path)) return playback;
    seg_free(env, playback);
    return nullptr;
}

void seg_playback_free(seg_env *env, seg_playback *playback) {
    seg_sound_reader_close(env, &playback->reader);
    src_delete(playback->resampler);
    seg_free(env, playback);
}

static long feed_resampler(void *user, float **samples) {
    seg_playback *playback = user;
    *samples = playback->resampler_input;
    return (long)seg_sound_reader_read(&playback->reader, playback->resampler_input,
                                       SEG_BLOCK_FRAMES, playback->is_looping);
}

static size_t read_block(seg_playback *playback, float *block, size_t frame_count, double ratio) {
    int error;
    if (ratio != 1 && !playback->resampler)
        playback->resampler =
            src_callback_new(feed_resampler, SRC_SINC_FASTEST, SEG_CHANNEL_COUNT, &error, playback);
    if (!playback->resampler)
        return seg_sound_reader_read(&playback->reader, block, frame_count, playback->is_looping);
    long read_count = src_callback_read(
        playback->resampler, fmin(fmax(ratio, 1 / MAX_RESAMPLE_RATIO), MAX_RESAMPLE_RATIO),
        (long)frame_count, block);
    return read_count > 0 ? (size_t)read_count : 0;
}

void seg_playback_mix(seg_playback *playback, float *mix_buffer, size_t frame_count,
                      int sample_rate) {
    if (playback->has_ended) return;
    bool is_stopping = playback->is_stopping;
    float block[SEG_BLOCK_FRAMES * SEG_CHANNEL_COUNT];
    double source_rate = playback->reader.data->info.samplerate * (double)playback->pitch;
    size_t read_count = read_block(playback, block, frame_count, sample_rate / source_rate);
    for (size_t channel = 0; channel < SEG_CHANNEL_COUNT; channel++) {
        float target_gain = is_stopping ? 0 : playback->target_gains[channel];
        float gain = playback->has_started ? playback->gains[channel] : target_gain;
        float gain_step = (target_gain - gain) / (float)frame_count;
        for (size_t i = 0; i < read_count; i++)
            mix_buffer[i * SEG_CHANNEL_COUNT + channel] +=
                block[i * SEG_CHANNEL_COUNT + channel] * (gain + gain_step * (float)(i + 1));
        playback->gains[channel] = target_gain;
    }
    playback->has_started = true;
    playback->has_ended = is_stopping || read_count < frame_count;
}
