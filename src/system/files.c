#define _GNU_SOURCE /* NOLINT: the C library's own switch, for O_TMPFILE */
#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool carom_program_path(char *path, size_t capacity) {
    const ssize_t length = readlink("/proc/self/exe", path, capacity);
    if (length < 0) return false;
    if ((size_t)length == capacity) {
        errno = ENAMETOOLONG;
        return false;
    }
    path[length] = '\0';
    return true;
}

FILE *carom_unnamed_file_open(const char *folder) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) != 0) return NULL; /* it could never be given a name */
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (descriptor >= 0 && !file) close(descriptor);
    return file;
#else
    (void)folder;
    return NULL;
#endif
}

bool carom_unnamed_file_name(FILE *file, const char *path) {
    char link[32];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(file));
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}
