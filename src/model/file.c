#include "model/file.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "model/io/encoding.h"
#include "model/limits.h"

const char *carom_base_name(const char *path) {
    const char *name = path + carom_folder_length(path);
    const char *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

size_t carom_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Binary data, such as a glTF buffer, can start with the bytes of a byte order mark by chance. */
static bool may_be_text(const char *path) {
    static const char *const extensions[] = {".obj", ".mtl", ".gltf", ".dae", ".fbx", ".stl", ".ply",
                                             ".off", ".x3d", ".wrl",  ".dxf", ".ase", ".amf", ".ac"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        if (carom_has_extension(path, extensions[i])) return true;
    }
    return false;
}

static bool fail_to_read(const char *path, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: cannot read it: %s", path, strerror(errno));
}

static bool read_bytes(carom_file *file, carom_error *error) {
    FILE *stream = fopen(file->path, "rb");
    if (!stream) return fail_to_read(file->path, error);
    file->size = fread(file->bytes, 1, file->size, stream);
    file->bytes[file->size] = '\0';
    const bool done = !ferror(stream) || fail_to_read(file->path, error);
    (void)fclose(stream);
    return done;
}

static bool read_file(const char *path, bool is_surely_text, carom_file *file, carom_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_to_read(path, error);
    if (S_ISDIR(status.st_mode)) return carom_fail(error, CAROM_ERROR_INVALID, "%s: is a folder, not a file", path);
    if (!S_ISREG(status.st_mode)) return carom_fail(error, CAROM_ERROR_INVALID, "%s: is not a regular file", path);
    if (status.st_size > CAROM_MOST_FILE_BYTES) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: the file is too large; it may be %d MiB at most", path,
                          CAROM_MOST_FILE_BYTES >> 20);
    }

    carom_file loaded = {path, malloc((size_t)status.st_size + 1), (size_t)status.st_size};
    if (!loaded.bytes) return carom_fail(error, CAROM_ERROR_MEMORY, "%s: out of memory while reading it", path);
    const bool is_text = is_surely_text || may_be_text(path);
    if (!read_bytes(&loaded, error) || (is_text && !carom_decode_text(&loaded, is_surely_text, error))) {
        free(loaded.bytes);
        return false;
    }
    *file = loaded;
    return true;
}

bool carom_file_read(const char *path, carom_file *file, carom_error *error) {
    return read_file(path, false, file, error);
}

bool carom_file_read_text(const char *path, carom_file *file, carom_error *error) {
    return read_file(path, true, file, error);
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Follows `steps` from the model's folder and then `subfolder`, ignoring case. */
static bool follow(const char *model_path, const char *subfolder, const char *steps, char *found) {
    const size_t start = carom_folder_length(model_path);
    carom_path path;
    const int length = snprintf(path.text, sizeof path.text, "%.*s%s%s", (int)start, model_path, subfolder, steps);
    if (length < 0 || length >= CAROM_PATH_CAPACITY || !carom_path_respell(&path, start, false)) return false;
    memcpy(found, path.text, strlen(path.text) + 1);
    return is_file(found);
}

static bool search(const char *model_path, const char *name, char *found) {
    if (name[0] == '/' && is_file(name)) return snprintf(found, CAROM_PATH_CAPACITY, "%s", name) > 0;
    for (const char *tail = name; tail; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        if (follow(model_path, "", tail, found)) return true;
    }
    return follow(model_path, "textures/", carom_base_name(name), found) ||
           follow(model_path, "../textures/", carom_base_name(name), found);
}

static void decode_percent_escapes(char *name) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            const char digits[] = {from[1], from[2], '\0'};
            *to++ = (char)strtol(digits, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
}

/* Without the spaces and quotes that some exporters put around a name, and with forward slashes. */
static bool tidy_name(const char *name, char *tidy) {
    static const char padding[] = " \t\r\"";
    name += strspn(name, padding);
    size_t length = strlen(name);
    while (length > 0 && strchr(padding, name[length - 1])) {
        length--;
    }
    if (length >= CAROM_PATH_CAPACITY) return false;
    for (size_t i = 0; i < length; i++) {
        tidy[i] = name[i] == '\\' ? '/' : name[i];
    }
    tidy[length] = '\0';
    return true;
}

bool carom_find_companion(const char *model_path, const char *name, char found[CAROM_PATH_CAPACITY]) {
    char tidy[CAROM_PATH_CAPACITY];
    if (!tidy_name(name, tidy)) return false;
    if (search(model_path, tidy, found)) return true;
    if (!strchr(tidy, '%')) return false;
    decode_percent_escapes(tidy);
    return search(model_path, tidy, found);
}
