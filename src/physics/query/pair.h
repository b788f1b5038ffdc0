/* Each query, put to one body. All places are measured from the origin that the body was placed from. */
#ifndef CAROM_PHYSICS_QUERY_PAIR_H
#define CAROM_PHYSICS_QUERY_PAIR_H

#include <carom/query.h>

#include "physics/lookup.h"
#include "physics/query/piece.h"

/* These three replace `best` if they find better, and say whether they did. To begin with it has no body, and its
 * fraction or distance is the furthest of interest. Rays start at the origin. */
bool carom_improve_ray_hit(vec3s travel, float skin, const carom_placed_shape *target, carom_hit *best);
bool carom_improve_shape_hit(const carom_shape *shape, const carom_frame *frame, vec3s travel, float skin,
                             const carom_placed_shape *target, carom_hit *best);
bool carom_improve_closest(const carom_shape *shape, const carom_frame *frame, const carom_placed_shape *target,
                           carom_closest *best);

/* Whether a piece of a shape in `frame` touches the target anywhere along its travel, which may be zero. */
bool carom_piece_touches(const carom_piece *piece, const carom_frame *frame, vec3s travel,
                         const carom_placed_shape *target);

#endif
