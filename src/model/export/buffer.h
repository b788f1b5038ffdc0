/* The contents of a file, put together in memory. Running out of memory is noted once, and checked at the end. */
#ifndef CAROM_MODEL_EXPORT_BUFFER_H
#define CAROM_MODEL_EXPORT_BUFFER_H

#include "base/memory.h"

/* All zero is empty. */
typedef struct carom_buffer {
    carom_heap heap;
    carom_bytes bytes;
    bool failed;
} carom_buffer;

void carom_buffer_add(carom_buffer *buffer, const void *bytes, size_t size);
void carom_buffer_repeat(carom_buffer *buffer, uint8_t byte, size_t count);
void carom_buffer_align(carom_buffer *buffer, uint8_t padding, size_t multiple);

/* Little-endian, as every format here is. */
void carom_buffer_integer(carom_buffer *buffer, uint64_t value, size_t size);
void carom_buffer_floats(carom_buffer *buffer, const float *values, size_t count);
void carom_buffer_double(carom_buffer *buffer, double value);

/* Fills in four bytes that were added before their value was known. */
void carom_buffer_patch(carom_buffer *buffer, size_t offset, size_t value);

/* Not for real numbers, which printf writes as the locale says. */
void carom_buffer_print(carom_buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* As text with spaces between, in the fewest digits that read back exactly. */
void carom_buffer_print_floats(carom_buffer *buffer, const float *values, size_t count);

void carom_buffer_free(carom_buffer *buffer);

#endif
