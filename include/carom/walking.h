/* Characters in a scene, and how they carry themselves. */
#ifndef CAROM_WALKING_H
#define CAROM_WALKING_H

#include <carom/character.h>
#include <carom/scene.h>

CAROM_BEGIN_DECLS

/* Adds a character whose body is an entity, and is removed as any other is. It is drawn as the standard figure until
 * it is dressed. `color` is sRGB; NULL takes the next from a palette. Returns the zero handle on failure. */
carom_body carom_scene_add_character(carom_scene *scene, const carom_character_desc *desc, const vec3s *color,
                                     carom_error *error);

/* Draws it as a model, which turns with it. The pose is from its feet, with -Z ahead, and `body` is ignored. With no
 * model it is the standard figure again. */
bool carom_scene_dress_character(carom_scene *scene, carom_body character, const carom_instance_desc *look,
                                 carom_error *error);

/* Turns it at once; Y is ignored. Left alone, it turns to the way that it walks. */
bool carom_scene_face_character(carom_scene *scene, carom_body character, vec3s direction, carom_error *error);

/* How a character looks. None of it affects where it goes. */
typedef struct carom_posture {
    vec3s facing;   /* unit and level */
    float phase;    /* of its legs, from 0 to 1 over two paces */
    float pace;     /* its speed over the ground, smoothed, in its own heights a second */
    float airborne; /* from 0 on the ground to 1 in the air, smoothed */
} carom_posture;

/* With `blend` as for carom_scene_body_pose(). False unless it is one of the scene's characters. */
bool carom_scene_posture(const carom_scene *scene, carom_body character, float blend, carom_posture *posture);

/* The turn about Y that takes -Z to the way that it faces. */
versors carom_posture_rotation(const carom_posture *posture);

CAROM_END_DECLS
#endif
