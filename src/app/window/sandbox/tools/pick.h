/* What the user is pointing at. */
#ifndef CAROM_WINDOW_PICK_H
#define CAROM_WINDOW_PICK_H

#include <cglm/struct/vec3.h>

#include <carom/scene.h>

typedef struct carom_sightline {
    vec3s origin, direction; /* the direction is of unit length */
    float length;
} carom_sightline;

static inline vec3s carom_sightline_at(carom_sightline line, float distance) {
    return glms_vec3_muladds(line.direction, distance, line.origin);
}

/* The first body, particle or stick along the line that can be seen: invisible bodies, and one that the line starts in,
 * are passed through. A cage with a skin has faces. */
bool carom_pick(const carom_scene *scene, carom_sightline line, carom_hit *hit);

#endif
