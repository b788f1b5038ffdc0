/* Particles and sticks, dressed as bodies so that every query can be put to them. */
#ifndef CAROM_PHYSICS_QUERY_STRANDS_H
#define CAROM_PHYSICS_QUERY_STRANDS_H

#include <carom/query.h>

#include "physics/lookup.h"

/* As carom_world_lookup(), but it heeds no fraction. Each shape lasts only for its visit, and its `body` is no body:
 * it stands for the strand, and comes after every real one. */
void carom_strand_lookup(const carom_world *world, vec3s origin, carom_aabb box, vec3s travel,
                         carom_lookup_visitor *visit, void *user);

/* If `body` stands for a strand, clears it and returns the place on that strand which is nearest to `point`, measured
 * from `origin`. Otherwise returns no spot. */
carom_spot carom_take_spot(const carom_world *world, vec3s origin, vec3s point, carom_body *body);

#endif
