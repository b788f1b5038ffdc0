/* The surface of a convex part, as flat polygons. */
#ifndef CAROM_PHYSICS_SHAPE_POLYGONS_H
#define CAROM_PHYSICS_SHAPE_POLYGONS_H

#include "physics/shape/shape.h"

enum { CAROM_POLYGON_CORNERS = 64 }; /* the most that one has */

/* The polygons are in the shape's frame. */
void carom_part_polygons(const carom_shape *shape, uint32_t part,
                         void (*visit)(const carom_polygon *polygon, void *user), void *user);

#endif
