#include "runtime/sound/truncation.h"

#include <stdio.h>

static bool is_complete_wav(const seg_sound_reader *reader) {
    /* An encoder that writes to a pipe cannot know the size, and writes at least this value. */
    constexpr unsigned MIN_PLACEHOLDER_SIZE = 0x7FFF0000;
    int64_t remaining_size = (int64_t)reader->data->file.size - reader->byte_offset;
    SF_CHUNK_INFO chunk_info = {"data", 4};
    const SF_CHUNK_ITERATOR *chunk = sf_get_chunk_iterator(reader->stream, &chunk_info);
    return !chunk || sf_get_chunk_size(chunk, &chunk_info) != SF_ERR_NO_ERROR ||
           chunk_info.datalen >= MIN_PLACEHOLDER_SIZE ||
           chunk_info.datalen <= remaining_size + 1; /* the padding byte may be missing */
}

/* RFC 3533: the last page of a stream has the end-of-stream flag. */
bool seg_is_truncated_ogg(const seg_bytes *file) {
    constexpr int FLAGS_OFFSET = 5;
    constexpr int END_OF_STREAM = 4;
    constexpr int SEGMENT_COUNT_OFFSET = 26;
    constexpr int HEADER_SIZE = 27;
    bool has_end_of_stream = false;
    for (size_t offset = 0;
         offset + HEADER_SIZE <= file->size && memcmp(file->data + offset, "OggS", 4) == 0;) {
        const uint8_t *page = (const uint8_t *)file->data + offset;
        offset += (size_t)HEADER_SIZE + page[SEGMENT_COUNT_OFFSET];
        for (size_t i = 0; offset <= file->size && i < page[SEGMENT_COUNT_OFFSET]; i++)
            offset += page[HEADER_SIZE + i];
        has_end_of_stream = offset <= file->size && (page[FLAGS_OFFSET] & END_OF_STREAM);
    }
    return !has_end_of_stream && strncmp(file->data, "OggS", 4) == 0;
}

/* The size is in a Xing or Info tag in the first frame, which follows any ID3 tag. */
static bool is_complete_mp3(const seg_bytes *file) {
    constexpr int ID3_HEADER_SIZE = 10;
    constexpr int MAX_TAG_OFFSET = 40;
    constexpr int TAG_SIZE = 16;
    constexpr int HAS_FRAME_COUNT = 1;
    constexpr int HAS_BYTE_COUNT = 2;
    size_t frame_offset = 0;
    if (file->size > ID3_HEADER_SIZE && memcmp(file->data, "ID3", 3) == 0) {
        for (size_t i = 6; i < ID3_HEADER_SIZE; i++)
            frame_offset = frame_offset << 7 | (file->data[i] & 0x7F);
        frame_offset += ID3_HEADER_SIZE;
    }
    for (size_t offset = frame_offset;
         offset < frame_offset + MAX_TAG_OFFSET && offset + TAG_SIZE <= file->size; offset++) {
        const uint8_t *tag = (const uint8_t *)file->data + offset;
        if ((memcmp(tag, "Xing", 4) != 0 && memcmp(tag, "Info", 4) != 0) ||
            !(tag[7] & HAS_BYTE_COUNT))
            continue;
        const uint8_t *size_field = tag + (tag[7] & HAS_FRAME_COUNT ? 12 : 8);
        size_t declared_size = 0;
        for (size_t i = 0; i < 4; i++) declared_size = declared_size << 8 | size_field[i];
        return declared_size <= file->size;
    }
    return true;
}

static bool has_last_frame(const seg_sound_reader *reader) {
    sf_count_t last_frame = reader->data->info.frames - 1;
    return sf_seek(reader->stream, last_frame, SEEK_SET) == last_frame &&
           sf_readf_float(reader->stream, (float[SEG_CHANNEL_COUNT]){}, 1) == 1;
}

bool seg_sound_is_complete(const seg_sound_reader *reader) {
    const seg_sound_data *data = reader->data;
    if (data->info.frames <= 0 || data->info.frames == SF_COUNT_MAX) return false;
    switch (data->info.format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_WAVEX: return is_complete_wav(reader);
    case SF_FORMAT_OGG: return true;
    case SF_FORMAT_MPEG: return is_complete_mp3(&data->file);
    default: return has_last_frame(reader);
    }
}
