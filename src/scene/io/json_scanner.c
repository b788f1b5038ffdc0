#include "scene/io/json_scanner.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/utf8.h"

enum { LONGEST_NUMBER = 400, LONGEST_QUOTE = 24 };

/* ---- Errors ---- */

bool carom_scanner_fail(const carom_scanner *in, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    size_t line = 1, column = 1;
    for (const char *at = in->start; at < in->at; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    return carom_fail(in->error, CAROM_ERROR_INVALID, "%s:%zu:%zu: %s", in->path, line, column, cause);
}

static bool fail_syntax(const carom_scanner *in, const char *cause) {
    return carom_scanner_fail(in, "not valid JSON: %s", cause);
}

bool carom_scanner_fail_expecting(const carom_scanner *in, const char *expected) {
    if (!*in->at) {
        const char *found = in->at == in->end ? "the file ends" : "found a zero byte";
        return carom_scanner_fail(in, "not valid JSON: expected %s, but %s", expected, found);
    }
    const size_t word = strcspn(in->at, " \t\r\n,:[]{}"), length = word < LONGEST_QUOTE ? word : LONGEST_QUOTE;
    return carom_scanner_fail(in, "not valid JSON: expected %s, but found '%.*s'", expected, length ? (int)length : 1,
                              in->at);
}

bool carom_scanner_fail_memory(const carom_scanner *in) {
    return carom_fail(in->error, CAROM_ERROR_MEMORY, "%s: out of memory while reading it", in->path);
}

/* ---- Spaces ---- */

bool carom_scan_space(carom_scanner *in) {
    for (;;) {
        while (*in->at == ' ' || *in->at == '\n' || *in->at == '\r' || *in->at == '\t') {
            in->at++;
        }
        if (in->at[0] != '/' || (in->at[1] != '/' && in->at[1] != '*')) return true;
        if (in->at[1] == '/') {
            in->at += strcspn(in->at, "\r\n");
            continue;
        }
        const char *close = strstr(in->at + 2, "*/");
        if (!close) return fail_syntax(in, "this comment is never closed");
        in->at = close + 2;
    }
}

/* ---- Numbers ---- */

static const char *pass_digits(const char *at) {
    while (*at >= '0' && *at <= '9') {
        at++;
    }
    return at;
}

/* Where the decimals, or the exponent, that may begin here end. */
static const char *pass_decimals(const char *at) {
    return *at == '.' && pass_digits(at + 1) > at + 1 ? pass_digits(at + 1) : at;
}

static const char *pass_exponent(const char *at) {
    if (*at != 'e' && *at != 'E') return at;
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    return pass_digits(digits) > digits ? pass_digits(digits) : at;
}

/* strtod() is given "-125e-2" for "-1.25", since what it takes for a decimal point depends on the locale. */
static double convert(const char *start, const char *point, const char *exponent, const char *end) {
    const int decimals = exponent > point ? (int)(exponent - point) - 1 : 0;
    const double power = end > exponent ? (double)strtol(exponent + 1, NULL, 10) : 0;
    char plain[LONGEST_NUMBER + 16];
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%d", (int)(point - start), start, decimals, exponent - decimals,
                   (int)fmax(-1e5, fmin(power, 1e5)) - decimals);
    return strtod(plain, NULL);
}

bool carom_scan_number(carom_scanner *in, double *number) {
    const char *whole = in->at + (*in->at == '-'), *point = pass_digits(whole);
    const char *exponent = pass_decimals(point), *end = pass_exponent(exponent);
    if (point == whole || (*whole == '0' && point > whole + 1)) return carom_scanner_fail_expecting(in, "a value");
    if (exponent - whole > LONGEST_NUMBER) return fail_syntax(in, "this number has too many digits");
    if (number) *number = convert(in->at, point, exponent, end);
    if (number && isinf(*number)) return fail_syntax(in, "this number overflows");
    in->at = end;
    return true;
}

/* ---- Strings ---- */

/* The UTF-16 unit of a "\uXXXX", or -1 if there is none here. */
static long unit_at(const char *text) {
    char digits[5] = "";
    if (text[0] != '\\' || text[1] != 'u') return -1;
    strncat(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static void append_utf8(carom_bytes *text, uint32_t code) {
    static const uint32_t lead_bits[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    carom_append(text, (uint8_t)(lead_bits[more] | code >> 6 * more));
    while (more-- > 0) {
        carom_append(text, (uint8_t)(0x80 | (code >> 6 * more & 0x3F)));
    }
}

static bool scan_unicode_escape(carom_scanner *in, carom_bytes *text) {
    enum { LENGTH = 6, HIGH_HALF = 0xD800, LOW_HALF = 0xDC00, HALF_BITS = 0x3FF };
    const long first = unit_at(in->at), second = unit_at(in->at + LENGTH);
    const bool is_pair = (first & ~HALF_BITS) == HIGH_HALF && (second & ~HALF_BITS) == LOW_HALF;
    if (first == 0) return fail_syntax(in, "text may not have a zero in it");
    if (!is_pair && first >= HIGH_HALF && first <= LOW_HALF + HALF_BITS)
        return fail_syntax(in, "this is half a character");
    append_utf8(text, (uint32_t)(is_pair ? 0x10000 + ((first & HALF_BITS) << 10 | (second & HALF_BITS)) : first));
    in->at += is_pair ? 2 * LENGTH : LENGTH;
    return true;
}

/* A backslash that begins no escape stands for itself, as in "models\crate.obj". One that does, as in
 * "models\tree.obj", is left to carom_locate(). */
static bool scan_escape(carom_scanner *in, carom_bytes *text) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (unit_at(in->at) >= 0) return scan_unicode_escape(in, text);
    const char *letter = strchr(letters, in->at[1]);
    carom_append(text, letter ? (uint8_t)meanings[letter - letters] : '\\');
    in->at += letter ? 2 : 1;
    return true;
}

static bool scan_character(carom_scanner *in, carom_bytes *text) {
    const size_t length = carom_utf8_length(in->at);
    if (length == 0) return carom_scanner_fail(in, "not UTF-8 text: save the file as UTF-8");
    if ((unsigned char)*in->at < ' ') return fail_syntax(in, "text may not have a bare tab or control character in it");
    for (size_t i = 0; i < length; i++) {
        carom_append(text, (uint8_t)*in->at++);
    }
    return true;
}

/* NULL if the line ends first. */
static const char *find_closing_quote(const char *at) {
    for (; *at && *at != '\n' && *at != '\r'; at++) {
        if (*at == '"') return at;
        if (*at == '\\' && (at[1] == '"' || at[1] == '\\')) at++;
    }
    return NULL;
}

bool carom_scan_string(carom_scanner *in, carom_heap *heap, carom_bytes *text) {
    const char *close = find_closing_quote(in->at + 1);
    if (!close) return fail_syntax(in, "this text has no closing quote on its line");
    if (!carom_reserve_more(heap, text, (size_t)(close - in->at))) return carom_scanner_fail_memory(in);
    for (in->at++; in->at < close;) {
        if (!(*in->at == '\\' ? scan_escape(in, text) : scan_character(in, text))) return false;
    }
    carom_append(text, '\0');
    in->at++;
    return true;
}
