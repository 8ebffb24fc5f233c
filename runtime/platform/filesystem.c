#include "runtime/platform/filesystem.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static_assert(SEG_OS_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

bool seg_os_get_file_info(const char *path, seg_file_info *info) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    *info = (seg_file_info){.size = status.st_size,
                            .device = status.st_dev,
                            .inode = status.st_ino,
                            .change_seconds = (uint64_t)status.st_ctim.tv_sec,
                            .change_nanoseconds = (uint64_t)status.st_ctim.tv_nsec};
    if (S_ISREG(status.st_mode)) info->type = SEG_FILE_REGULAR;
    if (S_ISDIR(status.st_mode)) info->type = SEG_FILE_DIRECTORY;
    return true;
}

bool seg_os_get_stream_size(FILE *stream, int64_t *size) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0) return false;
    *size = status.st_size;
    return true;
}

bool seg_os_resolve_path(const char *path, char resolved[SEG_OS_PATH_SIZE]) {
    return realpath(path, resolved) != nullptr;
}

bool seg_os_create_directory(const char *path, bool is_private) {
    return mkdir(path, is_private ? 0700 : 0777) == 0 || errno == EEXIST;
}

bool seg_os_visit_directory(const char *path, bool (*visit)(void *user, const char *name),
                            void *user) {
    DIR *directory = opendir(path);
    if (!directory) return false;
    const struct dirent *entry = readdir(directory);
    while (entry && visit(user, entry->d_name)) entry = readdir(directory);
    closedir(directory);
    return true;
}

/* Calls fsync before the caller renames the file; otherwise a power failure could leave it
 * empty. */
static bool write_durably(int descriptor, const void *bytes, size_t size) {
    FILE *file = fdopen(descriptor, "wb");
    if (!file) close(descriptor);
    bool is_written =
        file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(descriptor) == 0;
    return file && fclose(file) == 0 && is_written;
}

static bool replace_file(const char *path, const char *temporary_path, const void *bytes,
                         size_t size) {
    (void)unlink(temporary_path); /* exists only after an interrupted write */
    int descriptor = open(temporary_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor >= 0 && write_durably(descriptor, bytes, size) &&
           rename(temporary_path, path) == 0;
}

/* Writers lock the directory, so one temporary name suffices and the temporary files that crashes
 * leave do not accumulate. */
bool seg_os_replace_file(const char *directory, const char *path, const char *temporary_path,
                         const void *bytes, size_t size) {
    int descriptor = open(directory, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    bool is_written = replace_file(path, temporary_path, bytes, size);
    int error_number = errno;
    if (is_written)
        (void)fsync(descriptor); /* best effort: the file is already replaced */
    else
        (void)unlink(temporary_path); /* the write error is the one to report */
    close(descriptor);
    errno = error_number;
    return is_written;
}

void seg_os_remove_file(const char *path) { (void)unlink(path); }
