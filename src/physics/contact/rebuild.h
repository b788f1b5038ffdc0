#ifndef CAROM_PHYSICS_CONTACT_REBUILD_H
#define CAROM_PHYSICS_CONTACT_REBUILD_H

#include "physics/contact/writer.h"

/* Writes a pair's manifolds from its shapes. `old` is the first of those that it had, or NULL. */
void carom_rebuild_pair(carom_writer *writer, carom_pair *pair, const carom_manifold *old, float allowance);

/* Both write the manifolds of a pair, and return its slack. `allowance` widens the range in which points are kept. */
float carom_collide_spheres(carom_writer *writer, const carom_pair *pair, float allowance);
float carom_collide_shapes(carom_writer *writer, const carom_pair *pair, float allowance, vec3s hint);

/* Hands the forces of a pair's old manifolds on to its new ones. */
void carom_inherit_forces(carom_manifold *fresh, uint32_t fresh_count, const carom_manifold *old, uint32_t old_count,
                          const carom_collider *a, const carom_collider *b);

#endif
