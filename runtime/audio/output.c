#include "runtime/audio/output.h"

#include "runtime/base/geometry.h"

void seg_audio_output_add(seg_audio_output *output, seg_playback *playback) {
    seg_mutex_lock(&output->mutex);
    output->playbacks[output->playback_count++] = playback;
    seg_mutex_unlock(&output->mutex);
}

void seg_audio_output_remove(seg_audio_output *output, const seg_playback *playback) {
    seg_mutex_lock(&output->mutex);
    size_t index = 0;
    while (output->playbacks[index] != playback) index++;
    output->playbacks[index] = output->playbacks[--output->playback_count];
    seg_mutex_unlock(&output->mutex);
}

void seg_audio_output_read(seg_audio_output *output, float *samples, size_t frame_count,
                           int sample_rate) {
    output->has_been_read = true;
    memset(samples, 0, frame_count * SEG_CHANNEL_COUNT * sizeof *samples);
    for (size_t frame_index = 0; frame_index < frame_count; frame_index += SEG_BLOCK_FRAMES) {
        size_t block_frames = frame_count - frame_index < SEG_BLOCK_FRAMES
                                  ? frame_count - frame_index
                                  : SEG_BLOCK_FRAMES;
        seg_mutex_lock(&output->mutex);
        for (size_t i = 0; i < output->playback_count; i++)
            seg_playback_mix(output->playbacks[i], samples + frame_index * SEG_CHANNEL_COUNT,
                             block_frames, sample_rate);
        seg_mutex_unlock(&output->mutex);
    }
    for (size_t i = 0; i < frame_count * SEG_CHANNEL_COUNT; i++)
        samples[i] = isnan(samples[i]) ? 0 : seg_clamp(samples[i], -1, 1);
}
