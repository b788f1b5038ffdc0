#include "scene/io/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* Reads to the end, which for a pipe is not known beforehand. NULL on failure, with errno set. */
static char *read_all(FILE *file, size_t *size) {
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        char *grown = realloc(bytes, capacity + 1);
        if (!grown) break;
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, file);
        bytes[*size] = '\0';
        if (ferror(file)) break;
        if (*size < capacity) return bytes;
        errno = EFBIG;
        if (capacity >= CAROM_MOST_TEXT_BYTES) break;
    }
    const int cause = errno;
    free(bytes);
    errno = cause;
    return NULL;
}

static size_t encode_utf8(uint32_t code, char *out) {
    static const uint32_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = more; i > 0; i--, code >>= 6) {
        out[i] = (char)(0x80 | (code & 0x3F));
    }
    out[0] = (char)(lead_bits[more] | code);
    return more + 1;
}

static uint32_t unit_at(const unsigned char *bytes, size_t index, bool big_endian) {
    return (uint32_t)bytes[2 * index + !big_endian] << 8 | bytes[2 * index + big_endian];
}

/* Half of a surrogate pair on its own becomes U+FFFD. NULL when out of memory. */
static char *from_utf16(const unsigned char *bytes, size_t *size, bool big_endian) {
    const size_t count = *size / 2;
    char *text = malloc(3 * count + 1);
    if (!text) return NULL;
    *size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = unit_at(bytes, i, big_endian);
        if (code >> 10 == 0xD800 >> 10 && i + 1 < count && unit_at(bytes, i + 1, big_endian) >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(bytes, ++i, big_endian) & 0x3FF));
        }
        *size += encode_utf8(code >= 0xD800 && code <= 0xDFFF ? 0xFFFD : code, text + *size);
    }
    text[*size] = '\0';
    return text;
}

/* Takes over the bytes. */
static char *decode(const char *path, char *bytes, size_t *size, carom_error *error) {
    /* With no byte order mark, UTF-16 shows by the zero byte in its first character. */
    const bool big_endian = *size >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]));
    const bool little_endian = *size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1]));
    if (!big_endian && !little_endian) return bytes;
    char *text = NULL;
    if (*size % 2 != 0) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s: the file begins as UTF-16, but ends in half a character",
                        path);
    } else {
        text = from_utf16((const unsigned char *)bytes, size, big_endian);
        if (!text) carom_set_error(error, CAROM_ERROR_MEMORY, "%s: out of memory while reading it", path);
    }
    free(bytes);
    return text;
}

char *carom_text_load(const char *path, size_t *size, carom_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        carom_set_error(error, CAROM_ERROR_SYSTEM, "%s: cannot open it: %s", path, strerror(errno));
        return NULL;
    }
    char *text = read_all(file, size);
    if (!text && errno == EFBIG) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s: the file is too large; it must be under %d MiB", path,
                        CAROM_MOST_TEXT_BYTES >> 20);
    } else if (!text) {
        carom_set_error(error, CAROM_ERROR_SYSTEM, "%s: cannot read it: %s", path, strerror(errno));
    }
    (void)fclose(file);
    if (text) text = decode(path, text, size, error);
    if (text && strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        *size -= 3;
        memmove(text, text + 3, *size + 1);
    }
    return text;
}
