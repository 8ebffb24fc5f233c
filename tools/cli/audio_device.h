/* Audio output through the default SDL device. Without a device, the game runs without audio. */
#ifndef SEGUE_CLI_AUDIO_DEVICE_H
#define SEGUE_CLI_AUDIO_DEVICE_H

#include <SDL.h>
#include <segue/segue.h>

typedef struct audio_device {
    SDL_AudioDeviceID id;
    segue_runtime *source;
    int sample_rate;
    bool was_open_attempted; /* the device is opened lazily, when the first sound plays */
} audio_device;

/* Call once per frame. A null `runtime` outputs silence, and must be set before the current source
 * is destroyed. */
void audio_device_set_source(audio_device *device, segue_runtime *runtime);
void audio_device_close(audio_device *device);

#endif
