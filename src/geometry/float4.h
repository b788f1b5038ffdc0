/* Four floats at a time, in the registers that every 64-bit CPU has. Each lane gives the bits that
 * scalar code would. */
#ifndef CAROM_GEOMETRY_FLOAT4_H
#define CAROM_GEOMETRY_FLOAT4_H

#include "geometry/vector.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16))); /* also what a comparison gives: all ones where it holds */

static inline float4 f4_all(float x) {
    return (float4){x, x, x, x};
}
static inline float4 f4_abs(float4 a) {
    return (float4)((int4)a & INT32_MAX);
}
static inline int4 i4_select(int4 where, int4 then, int4 otherwise) {
    return (where & then) | (~where & otherwise);
}
static inline float4 f4_select(int4 where, float4 then, float4 otherwise) {
    return (float4)i4_select(where, (int4)then, (int4)otherwise);
}

#ifdef __SSE2__
static inline float4 f4_min(float4 a, float4 b) {
    return _mm_min_ps(a, b);
}
static inline float4 f4_max(float4 a, float4 b) {
    return _mm_max_ps(a, b);
}
static inline float4 f4_sqrt(float4 a) {
    return _mm_sqrt_ps(a);
}
/* Bit i is set if the comparison holds in lane i. */
static inline uint32_t i4_bits(int4 where) {
    return (uint32_t)_mm_movemask_ps((float4)where);
}
#else
static inline float4 f4_min(float4 a, float4 b) {
    return f4_select(a < b, a, b);
}
static inline float4 f4_max(float4 a, float4 b) {
    return f4_select(a > b, a, b);
}
static inline float4 f4_sqrt(float4 a) {
    return (float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
static inline uint32_t i4_bits(int4 where) {
    return (uint32_t)((where[0] & 1) | (where[1] & 2) | (where[2] & 4) | (where[3] & 8));
}
#endif

static inline float4 f4_clamp(float4 a, float low, float high) {
    return f4_min(f4_max(a, f4_all(low)), f4_all(high));
}

/* The largest of the four. */
static inline float f4_largest(float4 a) {
    a = f4_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return f4_max(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}
static inline float f4_smallest(float4 a) {
    a = f4_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return f4_min(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

/* The place of the lowest bit that is set. There must be one. */
static inline uint32_t first_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

/* The first lane that holds `value`, or the last if none does. */
static inline uint32_t f4_find(float4 a, float value) {
    return first_bit(i4_bits(a == value) | 8);
}

/* How many blocks of four hold `count` items. */
static inline uint32_t blocks_for(uint32_t count) {
    return (count + 3) / 4;
}

/* Follows the largest of a series of values that come in blocks of four. */
typedef struct float4_peak {
    float4 value;
    int4 block;
} float4_peak;

static inline float4_peak peak_begin(void) {
    return (float4_peak){f4_all(-FLT_MAX), {0, 0, 0, 0}};
}
static inline void peak_offer(float4_peak *peak, float4 value, uint32_t block) {
    const int32_t i = (int32_t)block;
    peak->block = i4_select(value > peak->value, (int4){i, i, i, i}, peak->block);
    peak->value = f4_max(value, peak->value);
}
static inline float peak_value(const float4_peak *peak) {
    return f4_largest(peak->value);
}
/* A tie goes to the lower lane, so padding that repeats the first item of its block never wins. */
static inline uint32_t peak_index(const float4_peak *peak) {
    const uint32_t lane = f4_find(peak->value, peak_value(peak));
    return 4 * (uint32_t)peak->block[lane] + lane;
}

/* Four vectors. */
typedef struct vec3x4 {
    float4 x, y, z;
} vec3x4;

static inline vec3x4 v3x4_all(vec3s a) {
    return (vec3x4){f4_all(a.x), f4_all(a.y), f4_all(a.z)};
}
static inline vec3s v3x4_get(const vec3x4 *a, uint32_t lane) {
    return v3(a->x[lane], a->y[lane], a->z[lane]);
}
static inline void v3x4_set(vec3x4 *a, uint32_t lane, vec3s value) {
    a->x[lane] = value.x;
    a->y[lane] = value.y;
    a->z[lane] = value.z;
}
static inline vec3x4 v3x4_add(vec3x4 a, vec3x4 b) {
    return (vec3x4){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vec3x4 v3x4_sub(vec3x4 a, vec3x4 b) {
    return (vec3x4){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline vec3x4 v3x4_mul(vec3x4 a, vec3x4 b) {
    return (vec3x4){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline vec3x4 v3x4_scale(vec3x4 a, float4 k) {
    return (vec3x4){a.x * k, a.y * k, a.z * k};
}
static inline float4 v3x4_dot(vec3x4 a, vec3x4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline vec3x4 v3x4_select(int4 where, vec3x4 then, vec3x4 otherwise) {
    return (vec3x4){f4_select(where, then.x, otherwise.x), f4_select(where, then.y, otherwise.y),
                    f4_select(where, then.z, otherwise.z)};
}
static inline vec3x4 v3x4_cross(vec3x4 a, vec3x4 b) {
    return (vec3x4){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec3x4 frame_to_world_x4(const carom_frame *frame, vec3x4 points) {
    const vec3s *axes = frame->axes.col;
    const vec3x4 flat = v3x4_add(v3x4_scale(v3x4_all(axes[0]), points.x), v3x4_scale(v3x4_all(axes[1]), points.y));
    return v3x4_add(v3x4_add(flat, v3x4_scale(v3x4_all(axes[2]), points.z)), v3x4_all(frame->origin));
}

static inline vec3x4 frame_to_local_x4(const carom_frame *frame, vec3x4 points) {
    const vec3s *axes = frame->axes.col;
    const vec3x4 offsets = v3x4_sub(points, v3x4_all(frame->origin));
    return (vec3x4){v3x4_dot(v3x4_all(axes[0]), offsets), v3x4_dot(v3x4_all(axes[1]), offsets),
                    v3x4_dot(v3x4_all(axes[2]), offsets)};
}

#endif
