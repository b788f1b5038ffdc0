/* What the pointer is on in the scene itself. */
#ifndef CAROM_EDITOR_INSPECT_SURFACE_H
#define CAROM_EDITOR_INSPECT_SURFACE_H

#include <carom/thing.h>

#include "editor/view/lens.h"

typedef struct carom_sighting {
    carom_thing thing; /* zero: nothing */
    vec3s position;
    vec3s normal; /* of a surface */
    float depth;  /* as the lens measures it; infinite for nothing */
} carom_sighting;

/* The nearest visible body or piece of scenery. */
carom_sighting carom_sight_surface(const carom_scene *scene, const carom_lens *lens, vec2s pointer);

/* The nearest model on a skin, taken as unbent. */
carom_sighting carom_sight_skin(const carom_scene *scene, const carom_lens *lens, vec2s pointer);

/* The particle or the stick that is closest to the pointer, if one is close and no deeper than `deepest`. Of particles
 * that appear at one point, it takes the one whose depth is nearest to `preferred`. */
carom_sighting carom_sight_particle(const carom_scene *scene, const carom_lens *lens, vec2s pointer, float deepest,
                                    float preferred);
carom_sighting carom_sight_stick(const carom_scene *scene, const carom_lens *lens, vec2s pointer, float deepest);

/* A depth in front of all that a view shows. */
float carom_nearest_depth(const carom_lens *lens);

#endif
