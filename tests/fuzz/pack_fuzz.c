/* Opens the input as a zip archive. Then uses its lines as the entry names of a valid archive, and
 * as paths to read from that archive. No resulting path may be outside the game directory. */
#include "target.h"

#include <segue/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

constexpr int MAX_NAMES = 12;
constexpr int MAX_READ_SIZE = 1 << 20;

static char temporary_directory[] = "/tmp/segue-fuzz-XXXXXX", archive_path[64];

static void remove_temporary_directory() {
    unlink(archive_path);
    rmdir(temporary_directory);
}

static void check_path_is_normalized(const char *path) {
    assert_invariant(path[1] != ':' || !path[0], "a path has a drive letter");
    for (size_t length;; path += length + 1) {
        length = strcspn(path, "/\\");
        assert_invariant(strspn(path, ".") < length || length > 2,
                         "a path has an empty, '.' or '..' component");
        assert_invariant(path[length] != '\\', "a path has a backslash");
        if (!path[length]) return;
    }
}

static void check_archive(char *const *names, size_t name_count) {
    segue_config config = create_fuzz_config(nullptr);
    config.game = archive_path;
    segue_files *files;
    segue_file file;
    if (segue_open_files(&config, &files) != SEGUE_OK) return;
    assert_invariant(segue_has_file(files, "game.lua"), "an accepted archive has no game.lua");
    for (const segue_file *entry = segue_list_files(files); entry->name; entry++) {
        check_path_is_normalized(entry->name);
        assert_invariant(segue_has_file(files, entry->name),
                         "segue_has_file returned false for a listed file");
        if (entry->size <= MAX_READ_SIZE && segue_read_file(files, entry->name, &file) == SEGUE_OK)
            assert_invariant(file.size == entry->size && !file.data[file.size],
                             "a file differs from its listed size or is not NUL-terminated");
    }
    for (size_t i = 0; i < name_count; i++) segue_read_file(files, names[i], &file);
    segue_close_files(files);
}

static void write_archive(char *const *names, size_t name_count) {
    zip_t *zip = zip_open(archive_path, ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    assert_invariant(zip, "zip_open failed");
    for (size_t i = 0; i < name_count; i++) {
        zip_source_t *source = zip_source_buffer(zip, names[i], strlen(names[i]), false);
        zip_int64_t index = zip_file_add(zip, names[i], source, 0);
        if (index < 0)
            zip_source_free(source);
        else
            zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    assert_invariant(zip_close(zip) == 0, "zip_close failed");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!archive_path[0]) {
        assert_invariant(mkdtemp(temporary_directory) && atexit(remove_temporary_directory) == 0,
                         "cannot create the temporary directory");
        snprintf(archive_path, sizeof archive_path, "%s/game.zip", temporary_directory);
    }
    unlink(archive_path);
    FILE *stream = fopen(archive_path, "wb");
    assert_invariant(stream && fwrite(data, 1, size, stream) == size && fclose(stream) == 0,
                     "cannot write the input to game.zip");
    check_archive(nullptr, 0);

    char *text = strndup((const char *)data, size), *names[MAX_NAMES], *tokenizer_state;
    size_t name_count = 0;
    for (char *line = strtok_r(text, "\n", &tokenizer_state); line && name_count < MAX_NAMES;
         line = strtok_r(nullptr, "\n", &tokenizer_state))
        names[name_count++] = line;
    unlink(archive_path);
    write_archive(names, name_count);
    check_archive(names, name_count);
    free(text);
    return 0;
}
