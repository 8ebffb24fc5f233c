#include "runtime/files/bytes.h"

bool seg_bytes_allocate(seg_env *env, const char *path, int64_t size, seg_bytes *bytes) {
    if (size < 0)
        return seg_fail(env, "the size of file '%s' must not be negative, got %lld", path,
                        (long long)size);
    if (size > SEG_MAX_FILE_SIZE)
        return seg_fail(env, "file '%s' of %lld bytes exceeds the limit of %d MiB", path,
                        (long long)size, SEG_MAX_FILE_SIZE >> 20);
    *bytes = (seg_bytes){seg_alloc_raw(env, (size_t)size + 1), (size_t)size};
    if (bytes->data) bytes->data[size] = '\0';
    return bytes->data != nullptr;
}

bool seg_file_listing_add(seg_env *env, seg_file_listing *listing, const char *path, size_t size) {
    if (listing->count == SEG_MAX_FILES)
        return seg_fail(env, "cannot list '%s': the game exceeds the limit of %d files", path,
                        SEG_MAX_FILES);
    char *copy = SEG_ARRAY_RESERVE(env, *listing, 1) ? seg_copy_string(env, path) : nullptr;
    if (copy) listing->items[listing->count++] = (segue_file){copy, .size = size};
    return copy != nullptr;
}

void seg_file_listing_release(seg_env *env, seg_file_listing *listing) {
    for (size_t i = 0; i < listing->count; i++) seg_free(env, (char *)listing->items[i].name);
    SEG_ARRAY_RELEASE(env, *listing);
}
