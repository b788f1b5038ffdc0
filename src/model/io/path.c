#include "model/io/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "model/io/encoding.h"

static bool append(carom_path *path, const char *text, size_t length) {
    const size_t used = strlen(path->text);
    if (length >= sizeof path->text - used) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path->text + used, text, length);
    path->text[used + length] = '\0';
    return true;
}

static bool append_all(carom_path *path, const char *text) {
    return append(path, text, strlen(text));
}

/* Counting the final slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool carom_path_beside(const char *file, const char *name, carom_path *result) {
    result->text[0] = '\0';
    return append(result, file, name[0] == '/' ? 0 : folder_length(file)) && append_all(result, name);
}

bool carom_path_absolute(const char *path, carom_path *result) {
    if (!carom_path_beside(path, ".", result)) return false;
    char *folder = realpath(result->text, NULL);
    if (!folder) return false;
    result->text[0] = '\0';
    const bool fits = append_all(result, strcmp(folder, "/") == 0 ? "" : folder) && append_all(result, "/") &&
                      append_all(result, path + folder_length(path));
    free(folder);
    return fits;
}

bool carom_path_relative(const char *file, const char *target, carom_path *result) {
    carom_path from;
    carom_path to;
    if (!carom_path_absolute(file, &from) || !carom_path_absolute(target, &to)) return false;

    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == to.text[i]; i++) {
        if (from.text[i] == '/') shared = i + 1;
    }
    result->text[0] = '\0';
    for (const char *slash = strchr(from.text + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (!append_all(result, "../")) return false;
    }
    return append_all(result, to.text + shared);
}

/* Adds a step to a path that is empty or ends with a slash. */
static bool append_respelled(carom_path *path, const char *step, bool only_if_sure) {
    const size_t start = strlen(path->text);
    struct stat status;
    if (!append_all(path, step)) return false;
    if (!*step || stat(path->text, &status) == 0) return true;

    path->text[start] = '\0';
    DIR *folder = opendir(start > 0 ? path->text : ".");
    if (!folder) return false;
    size_t matches = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!carom_names_alike(entry->d_name, step)) continue;
        if (matches++ > 0 && strcmp(entry->d_name, path->text + start) > 0) continue;
        path->text[start] = '\0';
        append_all(path, entry->d_name);
    }
    (void)closedir(folder);
    return path->text[start] && (matches == 1 || !only_if_sure);
}

bool carom_path_respell(carom_path *path, size_t kept, bool only_if_sure) {
    carom_path given = *path;
    path->text[kept] = '\0';
    for (char *step = given.text + kept, *slash;; step = slash + 1) {
        slash = strchr(step, '/');
        if (slash) *slash = '\0';
        if (!append_respelled(path, step, only_if_sure)) return false;
        if (!slash) return true;
        if (!append_all(path, "/")) return false;
    }
}

bool carom_path_same_file(const char *a, const char *b) {
    struct stat a_status;
    struct stat b_status;
    if (stat(a, &a_status) == 0 && stat(b, &b_status) == 0) {
        return S_ISREG(a_status.st_mode) && a_status.st_dev == b_status.st_dev && a_status.st_ino == b_status.st_ino;
    }
    carom_path a_absolute;
    carom_path b_absolute;
    return carom_path_absolute(a, &a_absolute) && carom_path_absolute(b, &b_absolute) &&
           strcmp(a_absolute.text, b_absolute.text) == 0;
}

bool carom_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *carom_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
