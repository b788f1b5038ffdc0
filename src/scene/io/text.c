#include "scene/io/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "model/io/encoding.h"
#include "scene/limits.h"

/* Reads to the end, which for a pipe is not known beforehand. Gives zero, or else an errno. */
static int read_all(FILE *stream, carom_file *file) {
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && status.st_size >= CAROM_MOST_TEXT_BYTES) return EFBIG;
    for (size_t capacity = 1 << 16; capacity <= CAROM_MOST_TEXT_BYTES; capacity *= 2) {
        char *grown = realloc(file->bytes, capacity + 1);
        if (!grown) return ENOMEM;
        file->bytes = grown;
        file->size += fread(grown + file->size, 1, capacity - file->size, stream);
        grown[file->size] = '\0';
        if (ferror(stream)) return errno;
        if (file->size < capacity) return 0;
    }
    return EFBIG;
}

static bool fail_to_read(const char *path, int cause, carom_error *error) {
    if (cause == ENOMEM) return carom_fail(error, CAROM_ERROR_MEMORY, "%s: out of memory while reading it", path);
    if (cause != EFBIG) return carom_fail(error, CAROM_ERROR_SYSTEM, "%s: cannot read it: %s", path, strerror(cause));
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: the file is too large; it must be under %d MiB", path,
                      CAROM_MOST_TEXT_BYTES >> 20);
}

char *carom_text_load(const char *path, size_t *size, carom_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        carom_set_error(error, CAROM_ERROR_SYSTEM, "%s: cannot open it: %s", path, strerror(errno));
        return NULL;
    }
    carom_file file = {.path = path};
    const int cause = read_all(stream, &file);
    (void)fclose(stream);
    const bool read = cause == 0 ? carom_decode_text(&file, true, error) : fail_to_read(path, cause, error);
    *size = file.size;
    if (read) return file.bytes;
    free(file.bytes);
    return NULL;
}
