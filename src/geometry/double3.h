/* Vectors of doubles, for the few sums in which floats would cancel to nothing. */
#ifndef CAROM_GEOMETRY_DOUBLE3_H
#define CAROM_GEOMETRY_DOUBLE3_H

#include "geometry/vector.h"

typedef struct double3 {
    double x, y, z;
} double3;

static inline double3 d3_from(vec3s a) {
    return (double3){a.x, a.y, a.z};
}
static inline vec3s d3_round(double3 a) {
    return v3((float)a.x, (float)a.y, (float)a.z);
}
static inline double3 d3_add(double3 a, double3 b) {
    return (double3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline double3 d3_sub(double3 a, double3 b) {
    return (double3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline double3 d3_scale(double3 a, double k) {
    return (double3){a.x * k, a.y * k, a.z * k};
}
static inline double3 d3_add_scaled(double3 a, double3 b, double k) {
    return d3_add(a, d3_scale(b, k));
}
static inline double3 d3_cross(double3 a, double3 b) {
    return (double3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double d3_dot(double3 a, double3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double d3_length2(double3 a) {
    return d3_dot(a, a);
}
static inline double d3_length(double3 a) {
    return sqrt(d3_dot(a, a));
}

/* The direction of `a`; straight up if it has none. */
static inline double3 d3_unit(double3 a) {
    const double length = d3_length(a);
    return length > 0 ? d3_scale(a, 1 / length) : (double3){0, 1, 0};
}

#endif
