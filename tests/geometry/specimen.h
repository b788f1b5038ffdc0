/* Random convex shapes and placings, and brute-force measurements of them that share no code with the searches. */
#ifndef CAROM_TESTS_GEOMETRY_SPECIMEN_H
#define CAROM_TESTS_GEOMETRY_SPECIMEN_H

#include "support/check.h"

#include "geometry/convex.h"

enum { SPECIMEN_KINDS = CAROM_CONVEX_TRIANGLE + 1 };

/* Points into itself, so it must not be copied. */
typedef struct specimen {
    carom_convex shape;
    carom_frame frame;
    vec3s corners[3];
    carom_hull *hull;
    carom_heap heap;
} specimen;

/* About `scale` in radius. A tidy one has round sizes and is turned by right angles or halves of them, so that faces
 * and edges line up exactly. */
void specimen_random(specimen *made, random_source *random, carom_convex_kind kind, float scale, bool tidy);
void specimen_hull(specimen *made, const vec3s *points, size_t count);
void specimen_free(specimen *made);

double specimen_separation(const specimen *a, const specimen *b, vec3s normal);

/* The widest separation over the normals of all faces, the axes across all pairs of edges, and some random ones. It is
 * the exact depth of polyhedra that overlap, and is never above the true distance. */
double specimen_best_separation(const specimen *a, const specimen *b, random_source *random);

/* Zero on the surface, negative inside and positive outside, but never further from zero than the distance. */
double specimen_height(const specimen *shape, vec3s point);

#endif
