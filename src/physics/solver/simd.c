/* Choosing a SIMD level at run time. */
#include "base/count.h"
#include "physics/solver/kernels.h"

extern const carom_kernels carom_kernels_scalar;
extern const carom_kernels carom_kernels_sse2;
extern const carom_kernels carom_kernels_avx2;
extern const carom_kernels carom_kernels_avx512;
extern const carom_kernels carom_kernels_neon;

static const carom_kernels *widest(void) {
    static const carom_simd preferred[] = {CAROM_SIMD_AVX512, CAROM_SIMD_AVX2, CAROM_SIMD_SSE2, CAROM_SIMD_NEON};
    for (size_t i = 0; i < CAROM_COUNT(preferred); i++) {
        const carom_kernels *kernels = carom_kernels_for(preferred[i]);
        if (kernels) return kernels;
    }
    return &carom_kernels_scalar;
}

const carom_kernels *carom_kernels_for(carom_simd level) {
    switch (level) {
    case CAROM_SIMD_AUTO:
        return widest();
    case CAROM_SIMD_SCALAR:
        return &carom_kernels_scalar;
#if defined(__x86_64__)
    case CAROM_SIMD_AVX2:
        return __builtin_cpu_supports("avx2") ? &carom_kernels_avx2 : NULL;
#ifndef CAROM_ONLY_AVX2
    case CAROM_SIMD_SSE2:
        return &carom_kernels_sse2;
    case CAROM_SIMD_AVX512:
        return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") ? &carom_kernels_avx512 : NULL;
#endif
#elif defined(__aarch64__)
    case CAROM_SIMD_NEON:
        return &carom_kernels_neon;
#endif
    default:
        return NULL;
    }
}

bool carom_simd_available(carom_simd level) {
    return carom_kernels_for(level) != NULL;
}

const char *carom_simd_name(carom_simd level) {
    static const char *const names[CAROM_SIMD_COUNT] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"};
    return (unsigned)level < CAROM_SIMD_COUNT ? names[level] : "";
}
