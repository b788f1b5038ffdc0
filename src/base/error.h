#ifndef CAROM_BASE_ERROR_H
#define CAROM_BASE_ERROR_H

#include <carom/base.h>

/* Fills `error`, if there is one. */
void carom_set_error(carom_error *error, carom_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fills `error` and is false, so that a check reads `return carom_fail(...)`. A macro, so that the compiler and the
 * analyser see the value. */
#define carom_fail(...) (carom_set_error(__VA_ARGS__), false)

static inline bool carom_fail_memory(carom_error *error, const char *doing) {
    return carom_fail(error, CAROM_ERROR_MEMORY, "out of memory while %s", doing);
}

#endif
