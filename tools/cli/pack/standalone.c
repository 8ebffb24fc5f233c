#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr */
#include "standalone.h"

#include "../embedded.h"
#include "../filesystem.h"
#include "contents.h"

#include <SDL.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>

/* Not bundled: the C library and the dynamic loader must match each other and the system's
 * drivers. */
static const char SYSTEM_LIBRARY_PATTERN[] =
    "@(ld-linux*|linux-vdso|linux-gate|libc|libm|libdl|librt|"
    "libpthread|libresolv|libmvec).so*";

/* Bundled only as fallbacks: the system's graphics and audio drivers also load these libraries, and
 * may require newer versions. */
static const char FALLBACK_LIBRARY_PATTERN[] =
    "@(libX*|libxcb*|libxkb*|libwayland*|libdecor*|libdrm*|libgbm|libasound|libpulse*|libdbus*|"
    "libsystemd|libstdc++|libgcc_s|libz|libzstd|liblzma|libexpat|libffi|libglib*).so*";

static const char *const EXPECTED_ENTRIES[] = {".",   "..",         "play",
                                               "lib", "README.txt", STANDALONE_ARCHIVE_NAME};

static bool copy_file(const char *source_path, const char *directory, const char *name,
                      unsigned mode) {
    size_t size;
    char path[PATH_MAX];
    void *bytes = SDL_LoadFile(source_path, &size);
    bool ok = bytes ? write_new_file(join_path(path, directory, name), bytes, size, mode)
                    : report_io_error("read", source_path);
    SDL_free(bytes);
    return ok;
}

static int collect_library_path(struct dl_phdr_info *library, size_t, void *paths) {
    const char *slash = strrchr(library->dlpi_name, '/');
    if (slash && fnmatch(SYSTEM_LIBRARY_PATTERN, slash + 1, FNM_EXTMATCH) != 0)
        string_list_append(paths, library->dlpi_name);
    return 0;
}

string_list list_required_libraries(const segue_file *contents) {
    /* The runtime loads assimp lazily, when a game first loads a model. */
    for (; contents->name && SEGUE_ASSIMP_NAME[0]; contents++)
        if (fnmatch("*.@(gltf|glb|obj)", contents->name, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            dlopen(SEGUE_ASSIMP_NAME, RTLD_LAZY);
    string_list paths = {};
    dl_iterate_phdr(collect_library_path, &paths);
    return paths;
}

static bool copy_libraries(const char *directory, const string_list *paths) {
    for (int i = 0; i < paths->count; i++) {
        const char *base_name = strrchr(paths->items[i], '/') + 1;
        bool is_fallback = fnmatch(FALLBACK_LIBRARY_PATTERN, base_name, FNM_EXTMATCH) == 0;
        char relative_path[PATH_MAX];
        join_path(relative_path, is_fallback ? "lib/spare" : "lib", base_name);
        if (!copy_file(paths->items[i], directory, relative_path, 0666)) return false;
    }
    return true;
}

bool write_standalone_files(const char *directory, const string_list *library_paths) {
    char path[PATH_MAX];
    for (const segue_file *file = standalone_files; file->name; file++) {
        unsigned mode = file->data[0] == '#' ? 0777 : 0666;
        if (!write_new_file(join_path(path, directory, file->name), file->data, file->size, mode))
            return false;
    }
    return write_new_file(join_path(path, directory, "lib/FONT-LICENSE"), font_license->data,
                          font_license->size, 0666) &&
           write_new_file(join_path(path, directory, "lib/SEGUE-LICENSE"), segue_license->data,
                          segue_license->size, 0666) &&
           copy_file("/proc/self/exe", directory, "lib/segue", 0777) &&
           copy_libraries(directory, library_paths);
}

bool is_standalone_directory(const char *directory) {
    DIR *stream = opendir(directory);
    if (!stream) return false;
    size_t entry_count = 0, match_count = 0;
    for (struct dirent *entry; (entry = readdir(stream)); entry_count++)
        for (size_t i = 0; i < SDL_arraysize(EXPECTED_ENTRIES); i++)
            match_count += strcmp(entry->d_name, EXPECTED_ENTRIES[i]) == 0;
    closedir(stream);
    return entry_count == match_count && match_count == SDL_arraysize(EXPECTED_ENTRIES);
}
