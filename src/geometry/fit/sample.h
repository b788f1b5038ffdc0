/* A few outermost points that stand in for many while a fit is searched for. A fit is then checked against all the
 * points, and those that stick out join the sample, so the search costs the same for a million points as
 * for a hundred. */
#ifndef CAROM_GEOMETRY_FIT_SAMPLE_H
#define CAROM_GEOMETRY_FIT_SAMPLE_H

#include "geometry/double3.h"

enum { CAROM_SAMPLE_CAPACITY = 256 };

typedef struct carom_fit_sample {
    vec3s origin;                        /* amid the points */
    vec3s points[CAROM_SAMPLE_CAPACITY]; /* from the origin */
    size_t count;
    double3 axes[3]; /* roughly along the points' length, width and thickness */
    double length;   /* along the first */
} carom_fit_sample;

/* Needs at least one point. */
void carom_fit_sample_take(carom_fit_sample *sample, const vec3s *points, size_t count);

/* False if the sample is full or has the point already. */
bool carom_fit_sample_add(carom_fit_sample *sample, vec3s point);

/* Adds the points that lie furthest each way along `direction`. False if neither is new. */
bool carom_fit_sample_add_extremes(carom_fit_sample *sample, const vec3s *points, size_t count, double3 direction);

/* Completes a right-handed frame whose first axis is `unit`. */
static inline void axes_around(double3 unit, double3 axes[3]) {
    axes[0] = unit;
    axes[1] = d3_unit(fabs(unit.x) > 0.57 ? (double3){-unit.y, unit.x, 0} : (double3){0, unit.z, -unit.y});
    axes[2] = d3_cross(axes[0], axes[1]);
}

#endif
