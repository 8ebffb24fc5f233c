#include "filesystem.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *join_path(char path[PATH_MAX], const char *directory, const char *name) {
    if (snprintf(path, PATH_MAX, "%s/%s", directory, name) >= PATH_MAX) path[0] = '\0';
    return path;
}

bool path_exists(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0;
}

bool report_io_error(const char *operation, const char *path) {
    fprintf(stderr, "segue: cannot %s '%s': %s\n", operation, path, strerror(errno));
    return false;
}

void create_parent_directories(const char *path, unsigned mode) {
    char prefix[PATH_MAX];
    snprintf(prefix, sizeof prefix, "%s", path);
    for (char *slash = prefix; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(prefix, mode);
    }
}

bool write_new_file(const char *path, const void *bytes, size_t size, unsigned mode) {
    create_parent_directories(path, 0777);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    FILE *file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (!file) return report_io_error("write", path);
    bool ok = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) == 0 && ok) return true;
    report_io_error("write", path);
    unlink(path);
    return false;
}
