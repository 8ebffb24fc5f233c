#include "zip_writer.h"

#include "../allocation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

/* 1980-01-01, the minimum date in the zip format. */
constexpr zip_uint16_t DOS_EPOCH_DATE = 1 << 5 | 1;

/* A world-readable regular file. */
constexpr zip_uint32_t FILE_MODE = 0100644;

constexpr zip_uint32_t COMPRESSION_LEVEL = 6;

typedef struct entry_reader {
    segue_files *files;
    segue_file file;
    size_t read_offset;
} entry_reader;

/* libzip opens one source at a time, so at most one file is in memory. */
static zip_int64_t handle_source_command(void *user, void *data, zip_uint64_t size,
                                         zip_source_cmd_t command) {
    entry_reader *reader = user;
    switch (command) {
    case ZIP_SOURCE_OPEN:
        reader->read_offset = 0;
        return segue_read_file(reader->files, reader->file.name, &reader->file) == SEGUE_OK ? 0
                                                                                            : -1;
    case ZIP_SOURCE_READ:
        if (size > reader->file.size - reader->read_offset)
            size = reader->file.size - reader->read_offset;
        memcpy(data, reader->file.data + reader->read_offset, size);
        reader->read_offset += size;
        return (zip_int64_t)size;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = reader->file.size};
        return sizeof(zip_stat_t);
    /* segue_read_file has logged the cause. */
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&(zip_error_t){ZIP_ER_CANCELLED}, data, size);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_FREE: free(reader); return 0;
    default: return 0;
    }
}

static bool add_entry(zip_t *archive, segue_files *files, const segue_file *file) {
    entry_reader *reader = check_allocation(malloc(sizeof *reader));
    *reader = (entry_reader){files, *file};
    zip_source_t *source =
        check_allocation(zip_source_function(archive, handle_source_command, reader));
    zip_int64_t result = zip_file_add(archive, file->name, source, ZIP_FL_ENC_UTF_8);
    if (result < 0) {
        fprintf(stderr, "%s: invalid zip entry name; rename the file to a valid UTF-8 name\n",
                file->name);
        zip_source_free(source);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)result;
    return zip_file_set_dostime(archive, index, 0, DOS_EPOCH_DATE, 0) == 0 &&
           zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, COMPRESSION_LEVEL) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, FILE_MODE << 16) ==
               0;
}

bool write_zip(const char *path, segue_files *files, const segue_file *entries) {
    int error_code;
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, &error_code);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, error_code);
        fprintf(stderr, "segue: cannot write the pack '%s': %s\n", path,
                zip_error_strerror(&error));
        zip_error_fini(&error);
        return false;
    }
    bool ok = true;
    for (; ok && entries->name; entries++) ok = add_entry(archive, files, entries);
    if (ok && zip_close(archive) == 0) return true;
    fprintf(stderr, "segue: cannot write the pack '%s': %s\n", path, zip_strerror(archive));
    zip_discard(archive);
    return false;
}
