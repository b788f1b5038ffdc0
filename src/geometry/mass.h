/* The volume of a solid of uniform density, and how it is spread. */
#ifndef CAROM_GEOMETRY_MASS_H
#define CAROM_GEOMETRY_MASS_H

#include "geometry/convex.h"
#include "geometry/double3.h"

/* All zero is nothing, and may be added to. */
typedef struct carom_moments {
    double volume;
    double3 center;
    double spread[3][3]; /* the integral of r r^T over the volume, with r measured from the centre */
} carom_moments;

/* Adds weight r r^T. */
void carom_add_outer_product(double spread[3][3], double3 r, double weight);

carom_moments carom_convex_moments(const carom_convex *convex);

/* The moments of a solid once it is placed in `frame`. */
carom_moments carom_moments_in_frame(const carom_moments *moments, const carom_frame *frame);

void carom_moments_add(carom_moments *total, const carom_moments *more);

/* The inertia about the centre at a density of 1. */
mat3s carom_moments_inertia(const carom_moments *moments);

#endif
