#ifndef CAROM_PHYSICS_SHAPE_CHECK_H
#define CAROM_PHYSICS_SHAPE_CHECK_H

#include <carom/shape.h>

/* Checks all of a description but the points of a hull or a mesh, which are checked as it is built. */
bool carom_check_shape_desc(const carom_shape_desc *desc, carom_error *error);

/* Sizes that are each in range can still give a volume or an inertia that a float cannot hold. */
bool carom_check_shape_mass(const carom_shape *shape, carom_error *error);

#endif
