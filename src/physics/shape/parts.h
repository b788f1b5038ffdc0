/* Builds the convex parts of a shape. On failure, what was made is left in the shape, to be freed with it. */
#ifndef CAROM_PHYSICS_SHAPE_PARTS_H
#define CAROM_PHYSICS_SHAPE_PARTS_H

#include "physics/shape/shape.h"

bool carom_shape_make_convex(carom_shape *shape, const carom_shape_desc *desc, carom_error *error);
bool carom_shape_make_compound(carom_shape *shape, const carom_shape_desc *desc, carom_error *error);
void carom_shape_free_parts(carom_shape *shape);

#endif
