/* Showing things where they are not. Each of these replaces one pose that carom_scene_keep_poses() has kept, which is
 * where the thing is drawn at a blend of 0. The world is left alone. */
#ifndef CAROM_SCENE_KEPT_POSES_H
#define CAROM_SCENE_KEPT_POSES_H

#include <carom/scene.h>

void carom_scene_keep_body_at(carom_scene *scene, carom_body body, carom_pose pose);
void carom_scene_keep_particle_at(carom_scene *scene, carom_particle particle, vec3s position);

#endif
