/* What can be seen along a line. */
#ifndef CAROM_SCENE_SIGHT_H
#define CAROM_SCENE_SIGHT_H

#include <carom/scene.h>

/* As carom_cast_ray(), but it passes through invisible bodies, and those that it starts in. */
bool carom_scene_sight(const carom_scene *scene, vec3s origin, vec3s travel, carom_query_filter filter, carom_hit *hit);

#endif
