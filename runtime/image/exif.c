#include "runtime/image/exif.h"

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
    bool is_little_endian;
} byte_span;

/* Returns 0 if the integer extends past the end of `span`. */
static size_t read_unsigned(const byte_span *span, size_t offset, size_t byte_count) {
    size_t value = 0;
    for (size_t i = 0; offset < span->size && byte_count <= span->size - offset && i < byte_count;
         i++)
        value =
            value << 8 | span->bytes[offset + (span->is_little_endian ? byte_count - 1 - i : i)];
    return value;
}

/* Returns the TIFF data in a JPEG file's APP1 segment, or an empty span. */
static byte_span find_exif(const byte_span *file) {
    constexpr int MARKER_SOI = 0xFFD8;
    constexpr int MARKER_APP1 = 0xFFE1;
    constexpr int MARKER_SOS = 0xFFDA;
    constexpr int HEADER_SIZE = 10;
    size_t marker, segment_size;
    for (size_t offset = 2; read_unsigned(file, 0, 2) == MARKER_SOI; offset += segment_size) {
        marker = read_unsigned(file, offset, 2);
        segment_size = 2 + read_unsigned(file, offset + 2, 2);
        if (marker >> 8 != 0xFF || marker == MARKER_SOS || segment_size > file->size - offset)
            break;
        if (marker == MARKER_APP1 && segment_size > HEADER_SIZE &&
            memcmp(file->bytes + offset + 4, "Exif\0", 6) == 0)
            return (byte_span){file->bytes + offset + HEADER_SIZE, segment_size - HEADER_SIZE,
                               file->bytes[offset + HEADER_SIZE] == 'I'};
    }
    return (byte_span){};
}

seg_orientation seg_exif_get_orientation(const seg_bytes *file) {
    constexpr int ORIENTATION_TAG = 0x112;
    constexpr int ENTRY_SIZE = 12;
    constexpr int ENTRY_VALUE_OFFSET = 8;
    static const seg_orientation ORIENTATIONS[] = {
        [2] = {.mirrors_x = true},  [3] = {true, true, false}, [4] = {.mirrors_y = true},
        [5] = {.swaps_axes = true}, [6] = {false, true, true}, [7] = {true, true, true},
        [8] = {true, false, true}};
    byte_span tiff = find_exif(&(byte_span){(const uint8_t *)file->data, file->size});
    size_t directory_offset = read_unsigned(&tiff, 4, 4), value = 0;
    for (size_t i = read_unsigned(&tiff, directory_offset, 2); i-- > 0;) {
        size_t entry_offset = directory_offset + 2 + i * ENTRY_SIZE;
        if (read_unsigned(&tiff, entry_offset, 2) == ORIENTATION_TAG)
            value = read_unsigned(&tiff, entry_offset + ENTRY_VALUE_OFFSET, 2);
    }
    return ORIENTATIONS[value < SEG_ELEMENT_COUNT(ORIENTATIONS) ? value : 0];
}
