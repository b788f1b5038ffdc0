#include "model/io/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* ---- Text ---- */

/* NULL for UTF-8. With no mark, UTF-16 shows by the zero byte in its first character. */
static const char *wide_encoding(const carom_file *file, bool is_surely_text) {
    const char *start = file->bytes;
    if (file->size >= 4 && memcmp(start, "\xFF\xFE\0\0", 4) == 0) return "UTF-32LE";
    if (file->size >= 4 && memcmp(start, "\0\0\xFE\xFF", 4) == 0) return "UTF-32BE";
    if (file->size < 2) return NULL;
    if (memcmp(start, "\xFF\xFE", 2) == 0 || (is_surely_text && start[0] && !start[1])) return "UTF-16LE";
    if (memcmp(start, "\xFE\xFF", 2) == 0 || (is_surely_text && !start[0] && start[1])) return "UTF-16BE";
    return NULL;
}

static bool convert(carom_file *file, const char *encoding, carom_error *error) {
    const size_t capacity = file->size / 2 * 3;
    char *text = calloc(capacity + 1, 1);
    if (!text) return carom_fail(error, CAROM_ERROR_MEMORY, "%s: out of memory while reading it", file->path);

    char *from = file->bytes, *to = text;
    size_t unread = file->size, room = capacity;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &from, &unread, &to, &room);
        (void)iconv_close(converter);
    }
    const size_t place = file->size - unread;
    free(file->bytes);
    *file = (carom_file){file->path, text, capacity - room};
    return unread == 0 ||
           carom_fail(error, CAROM_ERROR_INVALID, "%s: byte %zu: the file begins as %s, but this is not valid in it",
                      file->path, place, encoding);
}

bool carom_decode_text(carom_file *file, bool is_surely_text, carom_error *error) {
    const char *encoding = wide_encoding(file, is_surely_text);
    if (encoding && !convert(file, encoding, error)) return false;
    if (strncmp(file->bytes, "\xEF\xBB\xBF", 3) == 0) {
        file->size -= 3;
        memmove(file->bytes, file->bytes + 3, file->size + 1);
    }
    return true;
}

/* ---- Names ---- */

/* The small letters from U+00E0, each as a plain letter and a combining accent. Their capitals are 0x20 below. */
static const char *const small_letters[32] = {
    "a\u0300", "a\u0301", "a\u0302", "a\u0303", "a\u0308", "a\u030A", "\u00E6",  "c\u0327",
    "e\u0300", "e\u0301", "e\u0302", "e\u0308", "i\u0300", "i\u0301", "i\u0302", "i\u0308",
    "\u00F0",  "n\u0303", "o\u0300", "o\u0301", "o\u0302", "o\u0303", "o\u0308", NULL,
    "\u00F8",  "u\u0300", "u\u0301", "u\u0302", "u\u0308", "y\u0301", "\u00FE",  "y\u0308",
};

/* Gives a name byte by byte, in small letters with their accents apart. */
typedef struct speller {
    const unsigned char *rest;
    const char *pending; /* what is left of a letter that was taken apart */
} speller;

static int next_byte(speller *name) {
    const unsigned char *at = name->rest;
    const bool is_latin_1 =
        at[0] == 0xC3 && (at[1] & 0xC0) == 0x80 && at[1] != 0x9F; /* the sharp s has no capital there */
    if (!*name->pending && is_latin_1 && small_letters[at[1] % 32]) {
        name->pending = small_letters[at[1] % 32];
        name->rest += 2;
    }
    if (*name->pending) return (unsigned char)*name->pending++;
    name->rest++;
    return *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at;
}

bool carom_names_alike(const char *a, const char *b) {
    speller first = {(const unsigned char *)a, ""}, second = {(const unsigned char *)b, ""};
    for (int byte; (byte = next_byte(&first)) == next_byte(&second);) {
        if (byte == 0) return true;
    }
    return false;
}
