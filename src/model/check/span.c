#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "model/check/check.h"

static bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

static bool is_blank(char letter) {
    return (unsigned char)letter <= ' ';
}

carom_span carom_span_line(carom_span *rest) {
    carom_span line = {rest->at, rest->at};
    while (line.end < rest->end && !is_line_end(*line.end)) {
        line.end++;
    }
    rest->at = line.end;
    if (rest->at < rest->end && *rest->at == '\r') rest->at++;
    if (rest->at < rest->end && *rest->at == '\n') rest->at++;
    return line;
}

carom_span carom_span_word(carom_span *rest) {
    while (rest->at < rest->end && is_blank(*rest->at)) {
        rest->at++;
    }
    const char *start = rest->at;
    while (rest->at < rest->end && !is_blank(*rest->at)) {
        rest->at++;
    }
    return (carom_span){start, rest->at};
}

bool carom_span_is(carom_span span, const char *text) {
    return span_length(span) == strlen(text) && strncasecmp(span.at, text, span_length(span)) == 0;
}

bool carom_span_count(carom_span word, uint64_t *count) {
    *count = 0;
    for (const char *digit = word.at; digit < word.end; digit++) {
        if (*digit < '0' || *digit > '9' || *count > UINT32_MAX) return false;
        *count = 10 * *count + (uint64_t)(*digit - '0');
    }
    return span_length(word) > 0;
}

bool carom_fail_on_line(const carom_file *file, const char *place, carom_error *error, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    size_t line = 1;
    carom_span rest = span_of(file);
    while (carom_span_line(&rest).end < place && span_length(rest) > 0) {
        line++;
    }
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: line %zu: %s", file->path, line, cause);
}

bool carom_fail_cut_short(const carom_file *file, carom_error *error, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: byte %zu: the file is cut short: %s", file->path, file->size,
                      cause);
}

uint64_t carom_read_unsigned(const char *bytes, size_t size, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    }
    return value;
}
