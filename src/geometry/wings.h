/* Which way a mesh's surface goes on beyond each edge of each triangle. */
#ifndef CAROM_GEOMETRY_WINGS_H
#define CAROM_GEOMETRY_WINGS_H

#include "geometry/mesh.h"

/* Fills in the wings from the corners and normals. False when out of memory. */
bool carom_find_wings(carom_heap *heap, carom_triangle *triangles, uint32_t count);

/* Whether a neighbour stands further out than a triangle's edge or corner does along a normal. */
bool carom_is_hidden_by_neighbour(const carom_triangle *triangle, vec3s normal);

#endif
