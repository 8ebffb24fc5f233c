#include "audio_device.h"

#include <stdio.h>

constexpr int CHANNEL_COUNT = 2;
constexpr int BUFFER_FRAME_COUNT = 512;
constexpr int DEFAULT_SAMPLE_RATE = 48000;

/* Runs on SDL's audio thread, with the device locked. */
static void fill_buffer(void *user, Uint8 *buffer, int buffer_size) {
    const audio_device *device = user;
    memset(buffer, 0, (size_t)buffer_size);
    if (device->source)
        segue_read_audio(device->source, (float *)buffer,
                         (size_t)buffer_size / (CHANNEL_COUNT * sizeof(float)),
                         device->sample_rate);
}

static void open_device(audio_device *device) {
    SDL_AudioSpec requested_spec = {.freq = DEFAULT_SAMPLE_RATE,
                                    .format = AUDIO_F32SYS,
                                    .channels = CHANNEL_COUNT,
                                    .samples = BUFFER_FRAME_COUNT,
                                    .callback = fill_buffer,
                                    .userdata = device};
    SDL_AudioSpec actual_spec = {};
    device->was_open_attempted = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device->id = SDL_OpenAudioDevice(nullptr, false, &requested_spec, &actual_spec,
                                         SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
    if (!device->id) {
        fprintf(stderr, "segue: cannot open an audio device, so audio is disabled: %s\n",
                SDL_GetError());
        return;
    }
    device->sample_rate = actual_spec.freq;
    SDL_PauseAudioDevice(device->id, false);
}

void audio_device_set_source(audio_device *device, segue_runtime *runtime) {
    if (!device->was_open_attempted && segue_has_audio(runtime)) open_device(device);
    if (!device->id || device->source == runtime) return;
    SDL_LockAudioDevice(device->id);
    device->source = runtime;
    SDL_UnlockAudioDevice(device->id);
}

void audio_device_close(audio_device *device) {
    if (device->id) SDL_CloseAudioDevice(device->id);
    *device = (audio_device){};
}
