/* Normals for meshes that come without them. */
#ifndef CAROM_MODEL_NORMALS_H
#define CAROM_MODEL_NORMALS_H

#include <carom/base.h>

/* A unit normal, or zero if the triangle has no area. Right at any size. */
vec3s carom_triangle_normal(vec3s a, vec3s b, vec3s c);

/* Gives each of the triangles' corners a unit normal: smooth across gentle edges and sharp at creases. False when out
 * of memory. */
bool carom_generate_normals(const vec3s *positions, size_t position_count, const uint32_t *corners, size_t corner_count,
                            vec3s *normals);

#endif
