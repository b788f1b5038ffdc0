/* Between lanes and memory, where each lane has four or eight consecutive floats somewhere. */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_GATHER_H
#define CAROM_PHYSICS_SOLVER_WIDE_GATHER_H

#include "physics/solver/wide/lanes.h"

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

#if LANES > 1

/* The same shuffle within each group of four lanes. */
#define PATTERN_AT(base, a, b, c, d) (base) + (a), (base) + (b), (base) + (c), (base) + (d)
#if LANES == 4
#define PATTERN(...) PATTERN_AT(0, __VA_ARGS__)
#elif LANES == 8
#define PATTERN(...) PATTERN_AT(0, __VA_ARGS__), PATTERN_AT(4, __VA_ARGS__)
#else
#define PATTERN(...)                                                                                                   \
    PATTERN_AT(0, __VA_ARGS__), PATTERN_AT(4, __VA_ARGS__), PATTERN_AT(8, __VA_ARGS__), PATTERN_AT(12, __VA_ARGS__)
#endif

/* Transposes each 4 x 4 block. */
KERNEL wide4 transpose(wide4 in) {
    const wide low_xy = __builtin_shufflevector(in.x, in.y, PATTERN(0, LANES, 1, LANES + 1));
    const wide low_zw = __builtin_shufflevector(in.z, in.w, PATTERN(0, LANES, 1, LANES + 1));
    const wide high_xy = __builtin_shufflevector(in.x, in.y, PATTERN(2, LANES + 2, 3, LANES + 3));
    const wide high_zw = __builtin_shufflevector(in.z, in.w, PATTERN(2, LANES + 2, 3, LANES + 3));
    return (wide4){
        __builtin_shufflevector(low_xy, low_zw, PATTERN(0, 1, LANES, LANES + 1)),
        __builtin_shufflevector(low_xy, low_zw, PATTERN(2, 3, LANES + 2, LANES + 3)),
        __builtin_shufflevector(high_xy, high_zw, PATTERN(0, 1, LANES, LANES + 1)),
        __builtin_shufflevector(high_xy, high_zw, PATTERN(2, 3, LANES + 2, LANES + 3)),
    };
}

KERNEL quad *quad_at(const void *place, size_t offset) {
    return (quad *)((const char *)place + offset);
}

/* The quads at every fourth place, side by side. */
KERNEL wide join(const void *const *places, size_t offset) {
#if LANES == 4
    return *quad_at(places[0], offset);
#elif defined(__AVX2__) && LANES == 8
    return _mm256_set_m128(*quad_at(places[4], offset), *quad_at(places[0], offset));
#else
    /* In registers: a wide load of four narrow stores would wait for them to reach the cache. */
    wide whole = _mm512_castps128_ps512(*quad_at(places[0], offset));
    whole = _mm512_insertf32x4(whole, *quad_at(places[4], offset), 1);
    whole = _mm512_insertf32x4(whole, *quad_at(places[8], offset), 2);
    return _mm512_insertf32x4(whole, *quad_at(places[12], offset), 3);
#endif
}

KERNEL void part(void *const *places, size_t offset, wide value) {
    *quad_at(places[0], offset) = __builtin_shufflevector(value, value, 0, 1, 2, 3);
#if LANES > 4
    *quad_at(places[4], offset) = __builtin_shufflevector(value, value, 4, 5, 6, 7);
#endif
#if LANES > 8
    *quad_at(places[8], offset) = __builtin_shufflevector(value, value, 8, 9, 10, 11);
    *quad_at(places[12], offset) = __builtin_shufflevector(value, value, 12, 13, 14, 15);
#endif
}

#endif

/* The four floats that are `offset` bytes past each lane's place. */
KERNEL wide4 gather(const void *const places[LANES], size_t offset) {
#if LANES == 1
    const quad value = *(const quad *)((const char *)places[0] + offset);
    return (wide4){{value[0]}, {value[1]}, {value[2]}, {value[3]}};
#else
    return transpose(
        (wide4){join(places, offset), join(places + 1, offset), join(places + 2, offset), join(places + 3, offset)});
#endif
}

KERNEL void scatter(void *const places[LANES], size_t offset, wide4 value) {
#if LANES == 1
    *(quad *)((char *)places[0] + offset) = (quad){value.x[0], value.y[0], value.z[0], value.w[0]};
#else
    const wide4 rows = transpose(value);
    part(places, offset, rows.x);
    part(places + 1, offset, rows.y);
    part(places + 2, offset, rows.z);
    part(places + 3, offset, rows.w);
#endif
}

/* Eight consecutive floats for each lane. With sixteen lanes it pays to move them all in one access. */
typedef struct wide8 {
    wide4 first, second;
} wide8;

#if LANES == 16

KERNEL wide join_octets(const void *const *places, size_t offset) {
    const wide low = _mm512_castps256_ps512(_mm256_loadu_ps((const float *)quad_at(places[0], offset)));
    return _mm512_insertf32x8(low, _mm256_loadu_ps((const float *)quad_at(places[4], offset)), 1);
}

KERNEL void part_octets(void *const *places, size_t offset, wide value) {
    _mm256_storeu_ps((float *)quad_at(places[0], offset), _mm512_castps512_ps256(value));
    _mm256_storeu_ps((float *)quad_at(places[4], offset), _mm512_extractf32x8_ps(value, 1));
}

/* Numbers the quads of two vectors from 0 to 7. */
#define QUAD(index) PATTERN_AT(4 * (index), 0, 1, 2, 3)
#define SHUFFLE_QUADS(x, y, a, b, c, d) __builtin_shufflevector(x, y, QUAD(a), QUAD(b), QUAD(c), QUAD(d))

KERNEL wide8 gather_twice(const void *const places[LANES], size_t offset) {
    wide firsts[4], seconds[4];
    for (int i = 0; i < 4; i++) {
        const wide low = join_octets(places + i, offset), high = join_octets(places + i + 8, offset);
        firsts[i] = SHUFFLE_QUADS(low, high, 0, 2, 4, 6);
        seconds[i] = SHUFFLE_QUADS(low, high, 1, 3, 5, 7);
    }
    return (wide8){transpose((wide4){firsts[0], firsts[1], firsts[2], firsts[3]}),
                   transpose((wide4){seconds[0], seconds[1], seconds[2], seconds[3]})};
}

KERNEL void scatter_twice(void *const places[LANES], size_t offset, wide8 value) {
    const wide4 first = transpose(value.first), second = transpose(value.second);
    const wide firsts[4] = {first.x, first.y, first.z, first.w}, seconds[4] = {second.x, second.y, second.z, second.w};
    for (int i = 0; i < 4; i++) {
        part_octets(places + i, offset, SHUFFLE_QUADS(firsts[i], seconds[i], 0, 4, 1, 5));
        part_octets(places + i + 8, offset, SHUFFLE_QUADS(firsts[i], seconds[i], 2, 6, 3, 7));
    }
}

#else

KERNEL wide8 gather_twice(const void *const places[LANES], size_t offset) {
    return (wide8){gather(places, offset), gather(places, offset + sizeof(quad))};
}

KERNEL void scatter_twice(void *const places[LANES], size_t offset, wide8 value) {
    scatter(places, offset, value.first);
    scatter(places, offset + sizeof(quad), value.second);
}

#endif

#endif
