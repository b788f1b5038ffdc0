/* The search for nearest points, on specimens. */
#ifndef CAROM_TESTS_GEOMETRY_NEAREST_H
#define CAROM_TESTS_GEOMETRY_NEAREST_H

#include "geometry/distance.h"
#include "geometry/specimen.h"

static inline carom_nearest nearest_of(const specimen *a, const specimen *b) {
    return carom_convex_nearest(&a->shape, &a->frame, &b->shape, &b->frame);
}

#endif
