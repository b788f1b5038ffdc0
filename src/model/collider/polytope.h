/* Small convex hulls with a limit on their vertices. A decomposition builds some hundred thousand of them, so unlike
 * the engine's hulls they allocate nothing and accept any points. Lengths are in the model's diagonal. */
#ifndef CAROM_MODEL_COLLIDER_POLYTOPE_H
#define CAROM_MODEL_COLLIDER_POLYTOPE_H

#include <carom/collider.h>

#include "geometry/aabb.h"
#include "geometry/hull.h"

enum { CAROM_POLYTOPE_FACES = 2 * CAROM_MAX_PART_VERTICES + 2 };

#define CAROM_LEAST_THICKNESS 5e-4f
#define CAROM_FAR_OFF 4.0f /* further than any two points can be apart */

typedef struct carom_polytope {
    uint32_t vertex_count, face_count;
    carom_aabb bounds;
    bool complete;  /* the limit left no point out */
    bool thickened; /* its points were too flat */
    vec3s vertices[CAROM_MAX_PART_VERTICES];
    uint32_t names[CAROM_MAX_PART_VERTICES];           /* of the seeds that they came from */
    uint8_t faces[CAROM_POLYTOPE_FACES][3];            /* anticlockwise from outside */
    carom_face_block planes[CAROM_POLYTOPE_FACES / 4]; /* padded with planes that nothing is above */
} carom_polytope;

/* A point that may become a vertex. Set the first two fields; the rest are working space. */
typedef struct carom_seed {
    vec3s point;
    uint32_t name;
    uint32_t face;
    float height;
} carom_seed;

/* Adds the furthest seed again and again, until there are `limit` vertices or no seed is further out than `slack`.
 * Needs at least one seed, and spoils them. */
void carom_polytope_build(carom_polytope *hull, carom_seed *seeds, size_t count, uint32_t limit, float slack);

float carom_polytope_volume(const carom_polytope *hull);
float carom_polytope_area(const carom_polytope *hull);

/* Whether no face has the point more than `margin` above it. */
bool carom_polytope_holds(const carom_polytope *hull, vec3s point, float margin);

/* How far a ray from inside goes before it leaves. */
float carom_polytope_exit(const carom_polytope *hull, vec3s start, vec3s direction);

/* The nearest place on a hull to some point. */
typedef struct carom_foothold {
    float distance; /* zero for a point inside, and then the rest is not set */
    uint32_t face;
    vec3s weights; /* of the face's corners */
    vec3s point;
} carom_foothold;

/* False if the hull is `limit` or further away. */
bool carom_polytope_nearest(const carom_polytope *hull, vec3s point, float limit, carom_foothold *nearest);

static inline vec3s carom_polytope_normal(const carom_polytope *hull, uint32_t face) {
    return v3x4_get(&hull->planes[face / 4].normal, face % 4);
}

static inline void carom_polytope_corners(const carom_polytope *hull, uint32_t face, vec3s corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = hull->vertices[hull->faces[face][i]];
    }
}

#endif
