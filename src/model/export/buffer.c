#include "model/export/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "model/io/number.h"

/* Room for `size` more bytes and a terminator, or NULL. */
static uint8_t *extend(carom_buffer *buffer, size_t size) {
    if (buffer->failed || !carom_reserve_more(&buffer->heap, &buffer->bytes, size + 1)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->bytes.count += size;
    return buffer->bytes.items + buffer->bytes.count - size;
}

static void store(uint8_t *place, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        place[i] = (uint8_t)(value >> 8 * i);
    }
}

void carom_buffer_add(carom_buffer *buffer, const void *bytes, size_t size) {
    uint8_t *place = extend(buffer, size);
    if (place && size > 0) memcpy(place, bytes, size);
}

void carom_buffer_repeat(carom_buffer *buffer, uint8_t byte, size_t count) {
    uint8_t *place = extend(buffer, count);
    if (place) memset(place, byte, count);
}

void carom_buffer_align(carom_buffer *buffer, uint8_t padding, size_t multiple) {
    carom_buffer_repeat(buffer, padding, (multiple - buffer->bytes.count % multiple) % multiple);
}

void carom_buffer_integer(carom_buffer *buffer, uint64_t value, size_t size) {
    uint8_t *place = extend(buffer, size);
    if (place) store(place, value, size);
}

void carom_buffer_floats(carom_buffer *buffer, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        carom_buffer_integer(buffer, bits, sizeof bits);
    }
}

void carom_buffer_double(carom_buffer *buffer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    carom_buffer_integer(buffer, bits, sizeof bits);
}

void carom_buffer_patch(carom_buffer *buffer, size_t offset, size_t value) {
    if (!buffer->failed) store(buffer->bytes.items + offset, value, 4);
}

void carom_buffer_print(carom_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *place = (char *)extend(buffer, length);
    if (!place) return;
    va_start(arguments, format);
    (void)vsnprintf(place, length + 1, format, arguments);
    va_end(arguments);
}

void carom_buffer_print_floats(carom_buffer *buffer, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const carom_number_text number = carom_format_float(values[i] + 0.0f); /* which turns -0 into 0 */
        if (i > 0) carom_buffer_add(buffer, " ", 1);
        carom_buffer_add(buffer, number.text, strlen(number.text));
    }
}

void carom_buffer_free(carom_buffer *buffer) {
    carom_free(&buffer->heap, &buffer->bytes);
    *buffer = (carom_buffer){0};
}
