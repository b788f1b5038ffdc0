/* What the scene keeps for each of its characters. */
#ifndef CAROM_SCENE_CHARACTER_GAIT_H
#define CAROM_SCENE_CHARACTER_GAIT_H

#include <carom/walking.h>

typedef struct carom_gait {
    uint32_t slot;             /* of its body */
    carom_posture before, now; /* either side of the last step */
    carom_pose model_pose;     /* from its feet */
} carom_gait;

/* NULL, with the cause, unless `body` is one of the scene's characters. */
carom_gait *carom_scene_find_gait(const carom_scene *scene, carom_body body, carom_error *error);

/* Puts its model, if it has one, at its feet and facing its way. */
void carom_gait_place_model(carom_scene *scene, const carom_gait *gait, const carom_physique *physique);

void carom_gaits_advance(carom_scene *scene);               /* after a step */
void carom_gaits_forget(carom_scene *scene, uint32_t slot); /* of any entity that is leaving */

#endif
