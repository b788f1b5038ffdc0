/* The words of JSON, as people write it. Each function that takes one starts at it, and is false with an error. */
#ifndef CAROM_SCENE_IO_JSON_SCANNER_H
#define CAROM_SCENE_IO_JSON_SCANNER_H

#include "base/memory.h"

typedef struct carom_scanner {
    const char *path;
    const char *start, *at, *end; /* a zero follows the end */
    carom_error *error;
} carom_scanner;

/* Fails with "FILE:LINE:COLUMN: " for the present place, and the rest. */
bool carom_scanner_fail(const carom_scanner *in, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* "...: not valid JSON: expected EXPECTED, but found ..." */
bool carom_scanner_fail_expecting(const carom_scanner *in, const char *expected);
bool carom_scanner_fail_memory(const carom_scanner *in);

/* Passes spaces and comments. */
bool carom_scan_space(carom_scanner *in);

/* With NULL for `number` it only passes it, which is far quicker. */
bool carom_scan_number(carom_scanner *in, double *number);

/* Adds it to `text` as valid UTF-8, with a zero after it and none within. */
bool carom_scan_string(carom_scanner *in, carom_heap *heap, carom_bytes *text);

#endif
