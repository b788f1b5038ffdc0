/* All that the physics library asks of the operating system beyond ISO C, POSIX threads and a monotonic clock. This
 * is the file to port. */
#ifndef CAROM_SYSTEM_MACHINE_H
#define CAROM_SYSTEM_MACHINE_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* How many cores this process may run on; at least 1. */
uint32_t carom_usable_cores(void);

/* `size` is a multiple of `alignment`, which is a power of two. NULL when out of memory. */
void *carom_system_allocate(size_t size, size_t alignment);
void carom_system_release(void *block);

/* A stream that swallows whatever is written to it. */
typedef struct carom_sink {
    FILE *stream;
    char *swallowed;
    size_t size;
} carom_sink;

/* Returns its stream, or NULL on failure. It must not move until it is closed. */
FILE *carom_sink_open(carom_sink *sink);
void carom_sink_close(carom_sink *sink);

#endif
