/* The host may have changed how its thread rounds, or made it trap. A step sets its own mode and puts the host's
 * back: round to nearest, no traps, and subnormal numbers, which are very slow on some CPUs, flushed to zero. */
#ifndef CAROM_BASE_FLOAT_MODE_H
#define CAROM_BASE_FLOAT_MODE_H

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>

static inline uint64_t carom_float_mode_swap(uint64_t mode) {
    const uint64_t before = _mm_getcsr();
    _mm_setcsr((unsigned)mode);
    return before;
}
enum { CAROM_STEP_FLOAT_MODE = _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | 0x40 /* read subnormals as zero */ };

#elif defined(__aarch64__)

static inline uint64_t carom_float_mode_swap(uint64_t mode) {
    uint64_t before;
    __asm__ volatile("mrs %0, fpcr" : "=r"(before));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    return before;
}
enum { CAROM_STEP_FLOAT_MODE = 1 << 24 /* flush to zero */ };

#else

static inline uint64_t carom_float_mode_swap(uint64_t mode) {
    return mode;
}
enum { CAROM_STEP_FLOAT_MODE = 0 };

#endif
#endif
