/* What every sweep needs: the path that a body took, and the first thing that it met there. */
#ifndef CAROM_PHYSICS_CONTACT_SWEEP_PATH_H
#define CAROM_PHYSICS_CONTACT_SWEEP_PATH_H

#include "physics/contact/meeting.h"

/* From where a body began the step to where the draft has it. */
carom_course carom_actual_course(const carom_step *step, uint32_t slot);
carom_aabb carom_swept_box(const carom_step *step, const carom_course *course);

void carom_patch_at_start(const carom_meeting *meeting, const carom_meeting_piece pieces[2], carom_touch *touch);

/* When a small ball at the heart of one piece of a body meets the other piece; 1 if it does not. A body that tumbles
 * wildly can work its way deep into a thin wall, but this keeps its centre from ever crossing. */
float carom_time_core_meets(const carom_meeting *meeting, const carom_meeting_piece pieces[2], uint32_t slot);

/* The first obstacle found so far. Begin with a time of 1. */
typedef struct carom_encounter {
    float time;
    uint32_t slot;
    vec3s relative_travel; /* of the swept body against it */
} carom_encounter;

/* Makes the other body of a meeting the first obstacle, if it is met sooner. */
void carom_offer_encounter(carom_encounter *first, const carom_meeting *meeting, uint32_t swept, float time);

/* The move that takes a body back to where it met an obstacle, which has carried it along since. */
vec3s carom_move_back_to(const carom_encounter *first);

#endif
