#ifndef CAROM_BASE_CLOCK_H
#define CAROM_BASE_CLOCK_H

#include <time.h>

/* Milliseconds since some fixed moment. For statistics only: nothing in a step may depend on it. */
static inline double carom_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

#endif
