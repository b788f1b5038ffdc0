/* Looking back along the path that a body really took. */
#ifndef CAROM_PHYSICS_CONTACT_SWEEP_SWEEP_H
#define CAROM_PHYSICS_CONTACT_SWEEP_SWEEP_H

#include "physics/step.h"

/* Values for a body's `turned`. The first marks it in the draft until it has been swept. The second says that the
 * gaps which the solver left in its manifolds are wrong, so that none is reused. */
#define CAROM_STRAYING (-1.0f)
#define CAROM_CUT_SHORT 1e9f

/* Contacts were made for the foreseen path. True if the body went so far from it that it may have met something
 * else: after a rebound, a blow, or a fast turn that contacts can only follow in part. */
static inline bool carom_strayed(const carom_collider *collider, const carom_travel *foreseen,
                                 const carom_travel *actual, bool had_contacts) {
    const float safe = 0.4f * collider->thickness;
    const bool turns_fast = max_of(actual->turned, foreseen->turn_ahead) > 0.25f * collider->reach;
    if (turns_fast && (had_contacts || v3_length2(actual->moved) > square(safe))) return true;
    const float room = safe - max_of(actual->turned - foreseen->turn_ahead, 0);
    return room < 0 || v3_length2(v3_sub(actual->moved, foreseen->ahead)) > square(room);
}

/* Where a body that strayed should end the step instead, so as not to have passed into another dynamic body:
 * against that body, as they first touched. Returns the move to add. Changes nothing. */
vec3s carom_move_back_to_touch(const carom_step *step, uint32_t slot);

/* Cuts a body's move short, in the draft, where it would sink into anything that is not dynamic. It keeps its
 * velocity, and the next step finds the contact. */
void carom_stop_at_obstacles(carom_step *step, uint32_t slot, carom_travel *travel);

/* Whether two bodies overlap in the draft, or passed right through each other on the way there. */
bool carom_overlaps_in_draft(const carom_step *step, uint32_t a, uint32_t b, bool overlapped_before);

#endif
