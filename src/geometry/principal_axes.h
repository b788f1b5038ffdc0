#ifndef CAROM_GEOMETRY_PRINCIPAL_AXES_H
#define CAROM_GEOMETRY_PRINCIPAL_AXES_H

#include "geometry/vector.h"

/* The moments of inertia in rising order, and their axes. */
void carom_principal_axes(const mat3s *inertia, float moments[3], vec3s axes[3]);

#endif
