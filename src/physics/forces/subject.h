/* One body or particle of a field, so that a law can be written once for both. A particle is a ball that does not
 * turn. Arms and frames are about the centre of mass, in world axes. */
#ifndef CAROM_PHYSICS_FORCES_SUBJECT_H
#define CAROM_PHYSICS_FORCES_SUBJECT_H

#include <carom/force.h>

#include "geometry/convex.h"

static inline const carom_bulk *carom_subject_bulk(const carom_force_field *field, size_t index) {
    return index < field->body_count ? &field->bulks[index] : NULL;
}

typedef struct carom_subject_part {
    carom_convex convex;
    carom_frame frame;
    vec3s arm; /* to the centre of its volume */
} carom_subject_part;

uint32_t carom_subject_part_count(const carom_force_field *field, size_t index);
carom_subject_part carom_subject_part_at(const carom_force_field *field, size_t index, uint32_t part);

/* How much of a part is in a region, from 0 to 1, going by its bounds. A region that is all zero is everywhere. */
float carom_subject_share_in(const carom_subject_part *part, vec3s center, carom_aabb region);

vec3s carom_subject_velocity(const carom_force_field *field, size_t index, vec3s arm);

/* The acceleration of an arm's end along a unit direction, for each newton that pushes it that way. */
float carom_subject_mobility(const carom_force_field *field, size_t index, vec3s arm, vec3s direction);

/* At least the greatest of those, over all directions. */
float carom_subject_most_mobility(const carom_force_field *field, size_t index, vec3s arm);

/* Its angular momentum, if it had this spin. */
vec3s carom_bulk_momentum(const carom_bulk *bulk, vec3s spin);

void carom_subject_push(const carom_force_field *field, size_t index, vec3s arm, vec3s force, carom_loads loads);

/* An anchor, found in a field. */
typedef struct carom_hold {
    size_t index; /* the field's count for a fixed point */
    vec3s center, arm, velocity;
} carom_hold;

/* False if its body or particle is gone. */
bool carom_find_hold(const carom_force_field *field, const carom_anchor *anchor, carom_hold *hold);

/* For the checks of parameters. */
bool carom_region_is_sound(carom_aabb region);

static inline bool carom_is_positive(float value) {
    return isfinite(value) && value > 0;
}

static inline bool carom_is_not_negative(float value) {
    return isfinite(value) && value >= 0;
}

#endif
