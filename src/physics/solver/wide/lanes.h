/* A float in each of LANES lanes, with C's own operators, through the compiler's vector extension. The build sets
 * LANES, and LEVEL, the name that this copy of the kernels goes by. Only the few operations that C cannot spell are
 * written out for each instruction set; all of them are exact. */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_LANES_H
#define CAROM_PHYSICS_SOLVER_WIDE_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && LANES > 4
#include <immintrin.h>
#elif defined(__x86_64__)
#include <xmmintrin.h>
#endif

#define JOIN_NAMES(name, level) name##_##level
#define JOIN_EXPANDED(name, level) JOIN_NAMES(name, level)
#define AT_LEVEL(name) JOIN_EXPANDED(name, LEVEL)

/* Kernels take their row counts as arguments, and rely on inlining to make them constants. A sanitizer would take
 * minutes to instrument every copy. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KERNEL static inline
#else
#define KERNEL static inline __attribute__((always_inline))
#endif

typedef float wide __attribute__((vector_size(4 * LANES)));
typedef int32_t wide_mask __attribute__((vector_size(4 * LANES))); /* all ones or all zeros in each lane */
typedef float quad __attribute__((vector_size(16), aligned(4), may_alias));

KERNEL wide splat(float x) {
    return x - (wide){0};
}

KERNEL wide pick(wide_mask mask, wide yes, wide no) {
#if LANES == 1
    /* GCC 12 may make a combined mask of one lane 1 instead of all ones. */
    return mask[0] ? yes : no;
#elif defined(__AVX2__) && LANES == 8
    return _mm256_blendv_ps(no, yes, (wide)mask);
#else
    return (wide)((mask & (wide_mask)yes) | (~mask & (wide_mask)no));
#endif
}

/* `value` where the mask is set, and zero elsewhere. */
KERNEL wide only(wide_mask mask, wide value) {
    return LANES == 1 ? pick(mask, value, splat(0)) : (wide)(mask & (wide_mask)value);
}

#if defined(__AVX512F__) && LANES == 16
#define X86(operation) _mm512_##operation##_ps
#elif defined(__AVX2__) && LANES == 8
#define X86(operation) _mm256_##operation##_ps
#elif defined(__x86_64__) && LANES == 4
#define X86(operation) _mm_##operation##_ps
#endif

KERNEL wide lesser(wide a, wide b) {
#ifdef X86
    return X86(min)(a, b);
#else
    return pick(a < b, a, b);
#endif
}

KERNEL wide greater(wide a, wide b) {
#ifdef X86
    return X86(max)(a, b);
#else
    return pick(a > b, a, b);
#endif
}

KERNEL wide root(wide x) {
#ifdef X86
    return X86(sqrt)(x);
#else
    for (int lane = 0; lane < LANES; lane++) {
        x[lane] = sqrtf(x[lane]);
    }
    return x;
#endif
}

/* One bit for each lane. */
KERNEL uint32_t bits_of(wide_mask mask) {
#if defined(X86) && LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask)((wide)mask);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
        bits |= (uint32_t)(mask[lane] != 0) << lane;
    }
    return bits;
#endif
}

KERNEL bool any(wide_mask mask) {
#ifdef X86
    return bits_of(mask) != 0;
#else
    int32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
        bits |= mask[lane];
    }
    return bits != 0;
#endif
}

KERNEL wide positive_part(wide x) {
    return greater(x, splat(0));
}

KERNEL wide magnitude(wide x) {
    return (wide)((wide_mask)x & INT32_MAX);
}

KERNEL wide within(wide x, wide limit) {
    return lesser(greater(x, -limit), limit);
}

/* 1 / x, or zero where x is not above zero. */
KERNEL wide inverse(wide x) {
    return only(x > 0, 1 / x);
}

#endif
