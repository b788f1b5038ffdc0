/* Checks that a file is whole before Assimp sees it. Given half a file, Assimp often returns half a model, and for
 * some formats it reads past the end or never returns. These checks also know the line or byte at fault. */
#ifndef CAROM_MODEL_CHECK_H
#define CAROM_MODEL_CHECK_H

#include "model/file.h"

/* Picks the check by the file's extension. A format with none passes. */
bool carom_check_model_file(const carom_file *file, carom_error *error);

bool carom_check_obj(const carom_file *file, carom_error *error);
bool carom_check_ply(const carom_file *file, carom_error *error);
bool carom_check_off(const carom_file *file, carom_error *error);

/* ---- For the checks themselves ---- */

/* A stretch of a file. */
typedef struct carom_span {
    const char *at, *end;
} carom_span;

static inline carom_span span_of(const carom_file *file) {
    return (carom_span){file->bytes, file->bytes + file->size};
}

static inline size_t span_length(carom_span span) {
    return (size_t)(span.end - span.at);
}

/* Enough of a span to quote, for "%.*s". */
static inline int span_quoted_length(carom_span span) {
    return span_length(span) < 40 ? (int)span_length(span) : 40;
}

/* These take from the front of `rest`, and give an empty span once there is nothing left. */
carom_span carom_span_line(carom_span *rest);
carom_span carom_span_word(carom_span *rest);

bool carom_span_is(carom_span span, const char *text); /* in either case */
bool carom_span_count(carom_span word, uint64_t *count);

/* Fails with "FILE: line N: CAUSE" for the line that holds `place`. */
bool carom_fail_on_line(const carom_file *file, const char *place, carom_error *error, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Fails with "FILE: byte N: the file is cut short: CAUSE". */
bool carom_fail_cut_short(const carom_file *file, carom_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

uint64_t carom_read_unsigned(const char *bytes, size_t size, bool big_endian);

#endif
