#include "runtime/sound/sound.h"

#include "runtime/base/memory.h"
#include "runtime/sound/truncation.h"

#include <stdio.h>

/* Short sounds are decoded on load, because opening a decoder for each playback costs more than the
 * memory does. */
constexpr double MAX_PREDECODED_SECONDS = 5;

static sf_count_t get_file_size(void *user) {
    return (sf_count_t)((seg_sound_reader *)user)->data->file.size;
}

static sf_count_t get_offset(void *user) { return ((seg_sound_reader *)user)->byte_offset; }

static sf_count_t seek_offset(sf_count_t offset, int whence, void *user) {
    sf_count_t file_size = get_file_size(user), origin = whence == SEEK_CUR ? get_offset(user) : 0;
    if (whence == SEEK_END) origin = file_size;
    if (offset < -origin) offset = -origin;
    return ((seg_sound_reader *)user)->byte_offset =
               offset > file_size - origin ? file_size : origin + offset;
}

static sf_count_t read_bytes(void *destination, sf_count_t requested_size, void *user) {
    seg_sound_reader *reader = user;
    sf_count_t remaining_size = get_file_size(user) - reader->byte_offset,
               size = requested_size < remaining_size ? requested_size : remaining_size;
    if (size <= 0) return 0;
    memcpy(destination, reader->data->file.data + reader->byte_offset, (size_t)size);
    reader->byte_offset += size;
    return size;
}

static bool open_stream(seg_sound_reader *reader, SF_INFO *info) {
    SF_VIRTUAL_IO callbacks = {get_file_size, seek_offset, read_bytes, nullptr, get_offset};
    reader->stream = sf_open_virtual(&callbacks, SFM_READ, info, reader);
    return reader->stream != nullptr;
}

static void release_sound_data(seg_env *env, seg_sound_data *data) {
    if (!data || --data->reference_count > 0) return;
    seg_free(env, data->file.data);
    seg_free(env, data->decoded_samples);
    seg_free(env, data);
}

static size_t get_decoded_size(const SF_INFO *info) {
    return (size_t)info->frames * (size_t)info->channels * sizeof(float);
}

static bool decode_samples(seg_env *env, const seg_sound_reader *reader) {
    seg_sound_data *data = reader->data;
    data->decoded_samples = seg_alloc(env, get_decoded_size(&data->info));
    if (!data->decoded_samples) return false;
    /* The buffer is zeroed, so frames that cannot be decoded are silent. */
    (void)sf_seek(reader->stream, 0, SEEK_SET);
    (void)sf_readf_float(reader->stream, data->decoded_samples, data->info.frames);
    return true;
}

static bool validate_and_decode(seg_env *env, const char *path, seg_sound_reader *reader) {
    SF_INFO *info = &reader->data->info;
    if (seg_is_truncated_ogg(&reader->data->file))
        return seg_fail(env, "cannot decode '%s': the file is truncated", path);
    if (!open_stream(reader, info))
        return seg_fail(env, "cannot decode '%s': no valid WAV, Ogg, FLAC or MP3 header", path);
    if (info->channels > SEG_CHANNEL_COUNT)
        return seg_fail(env, "sound '%s' must have 1 or 2 channels, got %d", path, info->channels);
    if (info->samplerate < SEG_MIN_SAMPLE_RATE || info->samplerate > SEG_MAX_SAMPLE_RATE)
        return seg_fail(env, "the sample rate of sound '%s' must be %d to %d Hz, got %d", path,
                        SEG_MIN_SAMPLE_RATE, SEG_MAX_SAMPLE_RATE, info->samplerate);
    if (!seg_sound_is_complete(reader))
        return seg_fail(env, "cannot decode '%s': the file is truncated", path);
    return (double)info->frames / info->samplerate > MAX_PREDECODED_SECONDS ||
           decode_samples(env, reader);
}

bool seg_sound_load(const seg_files *files, const char *path, seg_sound *sound) {
    seg_env *env = files->env;
    seg_sound_data *new_data = seg_alloc(env, sizeof *new_data);
    if (!new_data) return false;
    new_data->reference_count = 1;
    seg_sound_reader reader = {new_data};
    bool is_loaded =
        seg_files_read(files, path, &new_data->file) && validate_and_decode(env, path, &reader);
    if (reader.stream) sf_close(reader.stream);
    release_sound_data(env, is_loaded ? sound->data : new_data);
    if (!is_loaded) return false;
    if (new_data->decoded_samples) {
        seg_free(env, new_data->file.data);
        new_data->file = (seg_bytes){};
    }
    *sound = (seg_sound){new_data, new_data->info.frames, new_data->info.samplerate,
                         new_data->info.channels};
    return true;
}

void seg_sound_unload(seg_env *env, seg_sound *sound) {
    release_sound_data(env, sound->data);
    sound->data = nullptr;
}

size_t seg_sound_get_size_bytes(const seg_sound *sound) {
    const seg_sound_data *data = sound->data;
    if (!data) return 0;
    return data->decoded_samples ? get_decoded_size(&data->info) : data->file.size;
}

bool seg_sound_reader_open(seg_env *env, seg_sound_reader *reader, const seg_sound *sound,
                           const char *path) {
    *reader = (seg_sound_reader){sound->data};
    if (!sound->data->decoded_samples && !open_stream(reader, &(SF_INFO){}))
        return seg_fail(env, "cannot open a decoder for '%s': %s", path, sf_strerror(nullptr));
    sound->data->reference_count++;
    return true;
}

void seg_sound_reader_close(seg_env *env, seg_sound_reader *reader) {
    if (reader->stream) sf_close(reader->stream);
    release_sound_data(env, reader->data);
}

static size_t read_frames(seg_sound_reader *reader, float *samples, size_t frame_count) {
    const SF_INFO *info = &reader->data->info;
    size_t count = (size_t)(info->frames - reader->frame_index);
    if (count > frame_count) count = frame_count;
    if (reader->stream) {
        sf_count_t read_count = sf_readf_float(reader->stream, samples, (sf_count_t)count);
        count = read_count > 0 ? (size_t)read_count : 0;
    } else {
        memcpy(samples, reader->data->decoded_samples + reader->frame_index * info->channels,
               count * (size_t)info->channels * sizeof *samples);
    }
    for (size_t i = count; info->channels == 1 && i-- > 0;)
        samples[2 * i + 1] = samples[2 * i] = samples[i];
    reader->frame_index += (int64_t)count;
    return count;
}

size_t seg_sound_reader_read(seg_sound_reader *reader, float *samples, size_t frame_count,
                             bool is_looping) {
    size_t total_count = 0;
    while (total_count < frame_count) {
        size_t count = read_frames(reader, samples + total_count * SEG_CHANNEL_COUNT,
                                   frame_count - total_count);
        total_count += count;
        if (count > 0) continue;
        if (!is_looping || reader->frame_index == 0 ||
            (reader->stream && sf_seek(reader->stream, 0, SEEK_SET) != 0))
            break;
        reader->frame_index = 0;
    }
    return total_count;
}
